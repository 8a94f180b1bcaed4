//! Checks a study, and settles all that its procedure would otherwise need a registry for.

use gunnery_strategies::{Options, Registry};

use super::{Study, StudyKind, exploit, sweep, tune};
use crate::{Device, Error, Experiment, Mode, Plan, studies::config};

/// A study whose settings have been checked. No bot is running yet.
#[derive(Clone)]
pub struct StudyPlan {
    pub(crate) study: Study,
    /// What a user should hear of how the input was read.
    pub(crate) notes: Vec<String>,
    registry: Registry,
}

impl StudyPlan {
    /// Checks every key and value, and for a sweep every combination.
    ///
    /// # Errors
    /// [`Error::BadInput`] for an unknown name or key, a combination that cannot be played or too small a budget.
    pub fn new(study: &Study, registry: &Registry) -> Result<Self, Error> {
        let mut study = study.clone();
        check_settings(&study)?;
        let players = study.experiment.players.iter().map(|text| respelt(text, &study.experiment, registry));
        study.experiment.players = players.collect::<Result<_, _>>()?;
        let notes = match study.kind {
            StudyKind::Sweep => sweep::check(&mut study, registry),
            StudyKind::Tune => tune::check(&mut study, registry),
            StudyKind::Exploit => exploit::check(&mut study, registry),
        }?;
        let named = study.with_every_name();
        study.experiment.bots.retain(|name, _| named.names(name));
        Ok(Self { study, notes, registry: registry.clone() })
    }

    /// The settings, with every name and value in its one spelling.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The text of its `run.toml`.
    pub fn manifest(&self) -> String {
        config::write(&self.study)
    }

    /// Builds the players of one trial, at this study's speed and with its bots' limits.
    pub(crate) fn trial(&self, experiment: &Experiment) -> Result<Plan, Error> {
        let Experiment { threads, simd, device, bot_options, .. } = &self.study.experiment;
        let experiment = Experiment {
            threads: *threads,
            simd: *simd,
            device: device.clone(),
            bot_options: bot_options.clone(),
            ..experiment.clone()
        };
        Plan::new(&experiment, &self.registry)
    }
}

/// The checks that need no registry. A stored study passes them before its procedure is run.
pub(super) fn check_settings(study: &Study) -> Result<(), Error> {
    let Study { kind, experiment, vary, .. } = study;
    let is_search = *kind != StudyKind::Sweep;
    let twice =
        vary.iter().enumerate().find(|&(at, own)| vary[..at].iter().any(|other| other.key == own.key));
    let refusal = match twice {
        Some((_, twice)) => return Err(twice.refuse("the key is given twice: list all its values once")),
        _ if experiment.mode != Mode::Run => {
            format!("{kind} starts from a run, not from {}", experiment.mode)
        }
        _ if is_search && experiment.device.adapter().is_some() => return Err(Device::unfit_for(kind)),
        _ if is_search && experiment.players.len() != 1 => format!("{kind} takes one strategy"),
        _ if is_search && experiment.shard.is_some() => {
            format!("{kind} cannot be sharded, since each round depends on the last: use --threads")
        }
        _ if crate::RowFile::of(experiment).next().is_some() => {
            format!("{kind} keeps no row for each game: play the setting of interest with run --per-game")
        }
        // Each kind of study has its own answer where luck cannot be taken out.
        _ => return Experiment { luck_adjusted: false, ..experiment.clone() }.check(),
    };
    Err(Error::input(refusal))
}

/// A strategy's text as a run would label it, without building it.
fn respelt(text: &str, experiment: &Experiment, registry: &Registry) -> Result<String, Error> {
    let options = Options::parse(text).map_err(Error::input)?;
    let mut names =
        registry.strategies().map(|(name, _)| name).chain(experiment.bots.keys().map(String::as_str));
    let name = names.find(|name| name.eq_ignore_ascii_case(options.name())).unwrap_or(options.name());
    Ok(format!("{name}{}", &options.to_string()[options.name().len()..]))
}
