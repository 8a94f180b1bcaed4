//! Any one game of a result: from its transcript if it has one, and otherwise played again.

use std::{ops::Range, path::Path};

use gunnery_engine::Fault;
use gunnery_strategies::Registry;

use super::Stored;
use crate::{
    Bots, Complaint, Error, Experiment, Plan, Record, Resources, Results, Study, StudyResults, bot,
    studies::Played, tally::Ledger,
};

/// The games of a single experiment, finished or not. Opening it starts no player.
pub struct Replays {
    /// What errors call it.
    name: String,
    experiment: Experiment,
    /// An unfinished one may have stopped at a fault in a later game than it saved, so it has all of them.
    games: Range<u64>,
    results: Results,
    complaints: Vec<Complaint>,
}

impl Replays {
    /// Opens the folder of a single experiment.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not such a result, or is damaged.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let stored = Stored::read(path).map_err(Error::into_refusal)?;
        Self::new(format!("{path:?}"), &stored.study, stored.trials(), stored.is_finished)
    }

    /// The games behind some results.
    ///
    /// # Errors
    /// [`Error::BadInput`] unless they are those of a single experiment.
    pub fn of(results: &StudyResults) -> Result<Self, Error> {
        Self::new("this result".to_owned(), results.study(), &results.trials, results.is_final())
    }

    fn new(name: String, study: &Study, trials: &[Played], is_finished: bool) -> Result<Self, Error> {
        let (command, experiment) = (study.command(), study.experiment.clone());
        if !study.is_single() {
            return Err(bad_input!(
                "{name} is for {command}, which is many runs and not one: play the setting of interest with run"
            ));
        }
        let ledger = trials.first().map_or_else(|| Ledger::new(&experiment), |only| only.ledger.clone());
        let games = if is_finished { ledger.games() } else { experiment.range() };
        let results = Results::new(&experiment, &ledger);
        Ok(Self { name, experiment, games, complaints: results.complaints(), results })
    }

    /// Its settings.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// Who plays a game, by their places in the experiment, the first mover first.
    /// Names may be left out as long as only one choice remains.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder has no such game, or several.
    pub fn players(&self, names: &[String], game: u64, registry: &Registry) -> Result<Vec<usize>, Error> {
        let whom = if self.experiment.is_tournament() { "two players" } else { "one strategy" };
        match &self.choices(names, game, registry)?[..] {
            [players] => Ok(players.clone()),
            _ => Err(bad_input!(
                "name {whom} of ",
                &*self.name,
                ": it has ",
                self.experiment.labels().join(", ")
            )),
        }
    }

    /// Each strategy or pairing that has all these players in it, as [`Self::players`] gives one.
    ///
    /// # Errors
    /// [`Error::BadInput`] if there is no such game.
    pub fn choices(
        &self,
        names: &[String],
        game: u64,
        registry: &Registry,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let (Self { name: source, experiment, games, .. }, labels) = (self, self.experiment.labels());
        if !games.contains(&game) {
            let held =
                games.clone().last().map_or("none".to_owned(), |last| format!("{} to {last}", games.start));
            return Err(Error::input(format!("{source} has no game {game}: it has {held}")));
        }
        let mut named = Vec::new();
        for name in names {
            named.push(self.place_of(name, &named, registry)?);
        }
        for &place in &named {
            if let Some((label, reason)) =
                experiment.disqualified().find(|(label, _)| **label == labels[place])
            {
                let words = self.standard_error(|it| it.player == place);
                return Err(Error::failed(format!("{label} was disqualified: it {reason}{words}")));
            }
        }
        let mut choices: Vec<Vec<usize>> = match experiment.is_tournament() {
            true => experiment.pairings().into_iter().map(Vec::from).collect(),
            false => (0..labels.len()).map(|place| vec![place]).collect(),
        };
        match experiment.is_tournament() || named.is_empty() {
            true => choices.retain(|choice| named.iter().all(|place| choice.contains(place))),
            false => choices.retain(|choice| named.contains(&choice[0])),
        }
        if choices.is_empty() {
            return Err(Error::input(format!("{source} has no game of {}", names.join(" against "))));
        }
        Ok(choices.iter().map(|players| self.in_order_of_play(players, game)).collect())
    }

    /// A player by its label in the tables, or as it might have been typed.
    fn place_of(&self, name: &str, taken: &[usize], registry: &Registry) -> Result<usize, Error> {
        let (experiment, labels) = (&self.experiment, self.experiment.labels());
        let built = Plan::new(&experiment.with_only(vec![name.to_owned()]), registry).ok();
        let spellings = [Some(name.trim()), built.as_ref().map(|plan| plan.players[0].name.as_str())];
        let among = |texts: &[String]| {
            let is_meant = |text: &String| spellings.iter().flatten().any(|it| it.eq_ignore_ascii_case(text));
            (0..texts.len()).find(|place| !taken.contains(place) && is_meant(&texts[*place]))
        };
        among(&labels).or_else(|| among(&experiment.players)).ok_or_else(|| {
            let advice = gunnery_engine::suggest(name, labels.iter().map(String::as_str));
            let other = if taken.is_empty() { "" } else { " other" };
            Error::input(format!("no{other} player of {} is named {name:?}: {advice}", self.name))
        })
    }

    fn in_order_of_play(&self, players: &[usize], game: u64) -> Vec<usize> {
        let &[player, opponent] = players else { return players.to_vec() };
        let names = [player, opponent].map(|place| self.experiment.players[place].as_str());
        let first = Record::first_mover(&self.experiment.conditions(), names, game);
        vec![players[first], players[1 - first]]
    }

    /// The game as it was played, if it was stored.
    ///
    /// # Errors
    /// [`Error::Failed`] with the fault, if all that is stored is one that came before any shot.
    pub fn stored(&self, players: &[usize], game: u64) -> Result<Option<Record>, Error> {
        let is_theirs = |pairing: &[usize; 2]| pairing.iter().all(|place| players.contains(place));
        let transcripts = self
            .experiment
            .pairings()
            .iter()
            .position(is_theirs)
            .and_then(|at| self.results.transcripts().nth(at));
        let transcript = transcripts.into_iter().flatten().find(|it| it.game == game);
        let is_of_game = |it: &Complaint| {
            it.error.game == Some(game) && it.opponent.is_some_and(|other| is_theirs(&[it.player, other]))
        };
        let words = self.standard_error(is_of_game);
        let mut record = transcript.and_then(|it| it.record(&self.experiment.rules));
        match (&mut record, self.complaints.iter().find(|it| is_of_game(it))) {
            (Some(Record { fault: Some(fault), .. }), _) => {
                fault.fault = Fault::Failed(format!("{}{words}", fault.fault))
            }
            (None, Some(Complaint { player, error, .. })) => {
                let label = &self.experiment.labels()[*player];
                return Err(Error::failed(format!("in game {game}, {label} {}{words}", error.fault)));
            }
            _ => {}
        }
        Ok(record)
    }

    /// The lines to put below a fault.
    fn standard_error(&self, is_wanted: impl Fn(&Complaint) -> bool) -> String {
        self.complaints
            .iter()
            .find(|it| is_wanted(it))
            .map(|it| bot::below_a_fault(&it.error.text))
            .unwrap_or_default()
    }

    /// The plan that plays some players' games again. `bots` and `distrusted` are as in [`Study::with_bots`].
    ///
    /// # Errors
    /// As that, and as [`Plan::new`].
    pub fn plan(
        &self,
        players: &[usize],
        bots: Bots,
        distrusted: Option<&Path>,
        resources: Resources,
        registry: &Registry,
    ) -> Result<Plan, Error> {
        let of_players = |all: &[String]| players.iter().map(|&place| all[place].clone()).collect();
        let study = Study::from(self.experiment.with_only(of_players(&self.experiment.players)));
        let experiment = Experiment { resources, ..study.with_bots(bots, distrusted)?.experiment };
        Ok(Plan::new(&experiment, registry)?.labelled(of_players(&self.experiment.labels())))
    }
}
