//! Any one game of a result folder: from its transcript if it has one, and otherwise played again.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use gunnery_engine::Fault;
use gunnery_strategies::Registry;

use super::{Complaint, Manifest, checkpoint};
use crate::{
    Error, Experiment, Mode, Plan,
    arena::{Record, Transcript},
    bot,
    tally::Ledger,
};

/// The games of a folder, finished or not. Opening it starts no player.
pub struct Replays {
    path: PathBuf,
    experiment: Experiment,
    /// An unfinished folder may have stopped at a fault in a later game than it saved, so it has all of them.
    games: Range<u64>,
    /// For each pairing.
    transcripts: Vec<Vec<Transcript>>,
    complaints: Vec<Complaint>,
}

impl Replays {
    /// # Errors
    /// [`Error::BadInput`] if the folder is not a result, or is damaged.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let experiment = Manifest::in_folder(path)?.experiment;
        let checkpoint = checkpoint::read(path, &experiment).map_err(Error::input)?;
        let ledger = checkpoint.map_or_else(|| Ledger::new(&experiment), |it| it.ledger);
        let games = if ledger.is_finished(&experiment) { ledger.games() } else { experiment.range() };
        let transcripts = ledger.total(&experiment).duels.into_iter().map(|it| it.transcripts).collect();
        let complaints = Complaint::all(&experiment, &ledger);
        Ok(Self { path: path.to_owned(), experiment, games, transcripts, complaints })
    }

    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// Who plays a game, by their places in the experiment, the first mover first.
    /// Names may be left out as long as only one choice remains.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder has no such game, or several.
    pub fn players(&self, names: &[String], game: u64, registry: &Registry) -> Result<Vec<usize>, Error> {
        let (Self { path, experiment, games, .. }, labels) = (self, self.experiment.labels());
        if !games.contains(&game) {
            let held =
                games.clone().last().map_or("none".to_owned(), |last| format!("{} to {last}", games.start));
            return Err(Error::input(format!("{path:?} has no game {game}: it has {held}")));
        }
        let mut named = Vec::new();
        for name in names {
            named.push(self.place_of(name, &named, registry)?);
        }
        if let Some(&out) = named.iter().find(|&&place| experiment.disqualified.contains_key(&labels[place]))
        {
            let (label, words) = (&labels[out], self.standard_error(|it| it.player == out));
            return Err(Error::failed(format!(
                "{label} was disqualified: it {}{words}",
                experiment.disqualified[label]
            )));
        }
        let (mut choices, whom): (Vec<Vec<usize>>, _) = match experiment.mode {
            Mode::Tournament => (experiment.pairings().into_iter().map(Vec::from).collect(), "two players"),
            _ => ((0..labels.len()).map(|place| vec![place]).collect(), "one strategy"),
        };
        choices.retain(|choice| named.iter().all(|place| choice.contains(place)));
        match &choices[..] {
            [players] => Ok(self.in_order_of_play(players, game)),
            [] => Err(Error::input(format!("{path:?} has no game of {}", names.join(" against ")))),
            _ => Err(Error::input(format!("name {whom} of {path:?}: it has {}", labels.join(", ")))),
        }
    }

    /// A player by its label in the tables, or as it might have been typed.
    fn place_of(&self, name: &str, taken: &[usize], registry: &Registry) -> Result<usize, Error> {
        let (experiment, labels) = (&self.experiment, self.experiment.labels());
        let built = Plan::new(&self.of_only(vec![name.to_owned()]), registry).ok();
        let spellings = [Some(name.trim()), built.as_ref().map(|plan| plan.players[0].name.as_str())];
        let among = |texts: &[String]| {
            let is_meant = |text: &String| spellings.iter().flatten().any(|it| it.eq_ignore_ascii_case(text));
            (0..texts.len()).find(|place| !taken.contains(place) && is_meant(&texts[*place]))
        };
        among(&labels).or_else(|| among(&experiment.players)).ok_or_else(|| {
            let advice = gunnery_engine::suggest(name, labels.iter().map(String::as_str));
            Error::input(format!("no other player of {:?} is named {name:?}: {advice}", self.path))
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
        let transcripts =
            self.experiment.pairings().iter().position(is_theirs).map(|at| &self.transcripts[at]);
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

    /// The settings with only some of the players, and only the bots that they need.
    pub fn settings_of(&self, players: &[usize]) -> Experiment {
        self.of_only(players.iter().map(|&place| self.experiment.players[place].clone()).collect())
    }

    fn of_only(&self, mut players: Vec<String>) -> Experiment {
        let stored = &self.experiment;
        let mode = if stored.mode == Mode::Tournament { Mode::Tournament } else { Mode::Run };
        if let (Mode::Tournament, [only]) = (mode, &players[..]) {
            players.push(only.clone());
        }
        let mut experiment = Experiment::new(mode, players)
            .rules(stored.rules.clone())
            .placement(&stored.placement)
            .seed(stored.seed)
            .match_length(stored.match_length);
        (experiment.bots, experiment.entrants) = (stored.bots.clone(), stored.entrants.clone());
        (experiment.dealing, experiment.order) = (stored.dealing, Some(stored.usual_order()));
        (experiment.fleets, experiment.redealt) = (stored.fleets.clone(), stored.redealt.clone());
        experiment
    }
}
