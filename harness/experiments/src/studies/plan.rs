//! Checks a study, and settles all that its procedure would otherwise need a registry for.

use std::collections::HashSet;

use gunnery_strategies::{Options, Registry};

use super::{Procedure, Study, exploit, train, tune};
use crate::{
    Device, Error, Experiment, Mode, Plan, RowFile, bot::Extension, execute::Digests, message::setting,
};

/// A study whose settings have been checked. No bot is running yet.
#[derive(Clone)]
pub struct StudyPlan {
    pub(crate) study: Study,
    /// What a user should hear of how the input was read.
    pub(crate) notes: Vec<String>,
    registry: Registry,
    /// The players of a single experiment, who may have taken long to build.
    players: Option<Plan>,
}

impl StudyPlan {
    /// Checks every name, key and value, and for a sweep every combination.
    ///
    /// # Errors
    /// [`Error::BadInput`] for an unknown name or key, a combination that cannot be played or too small a budget.
    /// [`Error::Interrupted`] if the token in scope stops a player's set-up.
    pub fn new(study: &Study, registry: &Registry) -> Result<Self, Error> {
        study.check()?;
        let (mut study, mut players) = (study.clone(), None);
        if !study.is_single() {
            let names =
                study.experiment.players.iter().map(|text| respelt(text, &study.experiment, registry));
            study.experiment.players = names.collect::<Result<_, _>>()?;
        }
        let Study { experiment, procedure } = &mut study;
        let notes = match procedure {
            Procedure::Once => {
                let plan = players.insert(Plan::new(experiment, registry)?);
                experiment.clone_from(&plan.experiment);
                plan.notes.clone()
            }
            Procedure::Sweep(grid) => grid.check(experiment, registry)?,
            Procedure::Tune(options) => tune::check(experiment, options, registry)?,
            Procedure::Exploit => exploit::check(experiment, registry)?,
            Procedure::Train(_) => train::check(experiment, registry)?,
        };
        let named = study.with_every_name();
        study.experiment.bots.retain(|name, _| named.names(name));
        Ok(Self { study, notes, registry: registry.clone(), players })
    }

    /// The settings, with every name and value in its one spelling.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The players of one of its trials, with this study's resources.
    ///
    /// # Errors
    /// As [`Plan::new`].
    pub fn trial(&self, experiment: &Experiment) -> Result<Plan, Error> {
        let experiment =
            Experiment { resources: self.study.experiment.resources.clone(), ..experiment.clone() };
        match &self.players {
            Some(plan) => Ok(plan.recast(experiment)),
            None => Plan::new(&experiment, &self.registry),
        }
    }

    /// The same players in another schedule of games.
    pub(crate) fn rescheduled(&self, experiment: Experiment) -> Self {
        Self { study: Study { experiment, ..self.study.clone() }, ..self.clone() }
    }

    /// Where a tournament forfeits faults, leaves out each player that cannot start.
    pub(crate) fn disqualify(&mut self) -> Result<(), Error> {
        match &self.players {
            Some(plan) => plan.disqualify(&mut self.study.experiment, &mut self.notes),
            None => Ok(()),
        }
    }

    /// Takes over what a stored experiment settled as it began, and its names for the same players, to go on with it.
    pub(crate) fn adopt(&mut self, stored: &Experiment) {
        let own = &mut self.study.experiment;
        own.adopt_dealing(stored);
        if self.players.as_ref().is_some_and(|plan| plan.is_named_by(&stored.players)) {
            own.players.clone_from(&stored.players);
        }
        match (&mut own.mode, &stored.mode) {
            (Mode::Tournament(own), Mode::Tournament(stored)) => {
                own.disqualified.clone_from(&stored.disqualified);
                own.standard_errors.clone_from(&stored.standard_errors);
            }
            (Mode::Analyse { trusts_handovers: own, .. }, Mode::Analyse { trusts_handovers, .. }) => {
                *own = *trusts_handovers;
            }
            _ => {}
        }
    }

    /// The digests of the outside players that this plan has for a study.
    pub(crate) fn digests(&self, study: &Study) -> Result<Digests, Error> {
        let mut digests = Digests::default();
        // Where two trials have a player in common, the first one's digest stands.
        for experiment in study.experiments_for_digests()?.iter().rev() {
            digests.add(Digests::of(&self.trial(experiment)?)?);
        }
        Ok(digests)
    }
}

impl Study {
    /// The checks that need no registry. A stored study passes them too.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let (command, experiment, vary) = (self.command(), &self.experiment, self.varied());
        if self.is_single() {
            return experiment.check();
        }
        let is_repeated = |at: &usize| vary[..*at].iter().any(|other| other.key == vary[*at].key);
        if let Some(at) = (0..vary.len()).find(is_repeated) {
            Err(vary[at].refuse("the key is given twice: list all its values once"))
        } else if !matches!(experiment.mode, Mode::Run(_)) {
            Err(bad_input!("{command} starts from a run, not from ", experiment.command().name()))
        } else if self.is_search() && experiment.resources.device.adapter().is_some() {
            Err(Device::unfit_for(command))
        } else if self.is_search() && experiment.players.len() != 1 {
            Err(bad_input!("{command} takes one strategy"))
        } else if self.is_search() && experiment.shard.is_some() {
            Err(bad_input!(
                "{command} cannot be sharded, since each round depends on the last: use ",
                setting("threads")
            ))
        } else if RowFile::of(experiment).next().is_some() {
            Err(bad_input!(
                "{command} keeps no row for each game: turn off ",
                setting(if experiment.per_game { "per_game" } else { "per_shot" }),
                ", and play the setting of interest with run"
            ))
        } else {
            // Each procedure has its own answer where luck cannot be taken out.
            let mut plain = experiment.clone();
            plain.set_luck_adjusted(false);
            plain.check()
        }
    }

    /// The experiments by which its outside players are known. Every shard has the same ones.
    ///
    /// Rules for which a bot must offer more are among them, so that it is refused before any game.
    pub(crate) fn experiments_for_digests(&self) -> Result<Vec<Experiment>, Error> {
        let Procedure::Sweep(grid) = &self.procedure else { return Ok(vec![self.experiment.clone()]) };
        let (mut seen, whole) = (HashSet::new(), Experiment { shard: None, ..self.experiment.clone() });
        let all = grid.trials(&whole)?.into_iter().map(|trial| trial.experiment);
        Ok(all
            .filter(|it| {
                seen.insert((it.placement.clone(), Extension::needed_by(&it.rules).collect::<Vec<_>>()))
            })
            .collect())
    }
}

/// A strategy's text as a run would label it, without building it.
fn respelt(text: &str, experiment: &Experiment, registry: &Registry) -> Result<String, Error> {
    let options = Options::parse(text).map_err(Error::input)?;
    let mut names =
        registry.strategies().map(|(name, _)| name).chain(experiment.bots.keys().map(String::as_str));
    let name = names.find(|name| name.eq_ignore_ascii_case(options.name())).unwrap_or(options.name());
    Ok(format!("{name}{}", &options.to_string()[options.name().len()..]))
}
