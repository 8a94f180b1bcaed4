//! A study's experiments, and the seam between its procedure and whatever plays them.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use gunnery_engine::{Keys, Purpose, Stream};
use serde::{Deserialize, Serialize};

use super::train::{Start, Trained};
use crate::{Error, Experiment, Ledger, Mode, Results, input::StoredFleets};

/// The path under which the fleets that a search has bred are stored with their trial. No such file is ever read.
const BRED_FLEETS: &str = "candidates";

/// An experiment that a study asks for.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// Its place in the study, such as `board=8x8` or `round 3`.
    pub(crate) name: String,
    pub(crate) experiment: Experiment,
    /// What a search chose for it.
    pub(crate) choice: Option<Choice>,
    /// It takes a while for a million fleets.
    fingerprint: OnceLock<u32>,
}

/// A trial, and its games so far.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) trial: Trial,
    pub(crate) ledger: Ledger,
}

/// How a search's trial differs from the study's own run. A folder keeps it, so that reading one needs no search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub(crate) stage: Stage,
    pub(super) players: Vec<String>,
    pub(super) games: u64,
    pub(super) seed: u64,
    /// The fleets to play in turn. With none, the run's placement hides them.
    pub(super) fleets: Vec<String>,
    /// The shots and the games that each of the first few fleets brings from earlier rounds.
    pub(super) carried: Vec<[u64; 2]>,
    /// What a training made, for its test.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) trained: Option<Trained>,
}

impl Choice {
    /// Games against the run's own placement.
    pub(super) fn new(stage: Stage, players: Vec<String>, games: u64, seed: u64) -> Self {
        Self { stage, players, games, seed, fleets: Vec::new(), carried: Vec::new(), trained: None }
    }
}

/// What a search's trial is for. They are played in this order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// The games against uniform fleets that hard ones are held against.
    Uniform,
    /// A round of the search or of its race, from 1.
    Round(u32),
    /// The test of a hard fleet, from 1.
    FleetTest(u32),
    /// The best options, or the trained weights, against the starting point.
    OptionsTest,
}

/// Where a procedure gets its tallies.
pub(crate) trait Trials {
    /// All the trial's games. [`Error::Interrupted`] means that the study goes no further for now.
    fn play(&mut self, trial: Trial) -> Result<&Played, Error>;

    /// All the games of the study's training. It may be interrupted in the same way.
    fn train(&mut self, start: Start) -> Result<Trained, Error>;

    /// Hears of the best that a search has found so far.
    fn leader(&mut self, _: String) {}
}

impl Trial {
    pub(crate) fn new(name: String, experiment: Experiment) -> Self {
        Self { name, experiment, choice: None, fingerprint: OnceLock::new() }
    }

    /// The trial that a search has made of a run.
    pub(crate) fn chosen(run: &Experiment, choice: Choice) -> Self {
        let Choice { games, seed, .. } = choice;
        let mut experiment = Experiment { players: choice.players.clone(), games, seed, ..run.clone() };
        if choice.stage == Stage::OptionsTest {
            experiment.mode = Mode::Compare { extras: run.extras(), margin: None };
        }
        if let Some(trained) = &choice.trained {
            let own = trained.attachments(&run.rules);
            experiment.attachments = Arc::new(run.attachments.iter().cloned().chain(own).collect());
        }
        if !choice.fleets.is_empty() {
            let path = run.fleets.keys().next().cloned().unwrap_or_else(|| {
                experiment.placement = format!("file:path={BRED_FLEETS}");
                BRED_FLEETS.to_owned()
            });
            experiment.fleets = Arc::new(StoredFleets::from([(path, choice.fleets.clone())]));
        }
        Self {
            name: choice.stage.to_string(),
            experiment,
            choice: Some(choice),
            fingerprint: OnceLock::new(),
        }
    }

    /// Its name and the fingerprint of its settings, by which its games are found again.
    pub(crate) fn key(&self) -> (u32, &str) {
        (*self.fingerprint.get_or_init(|| self.experiment.fingerprint()), &self.name)
    }
}

impl Played {
    pub(crate) fn parts(&self) -> (&Trial, &Ledger) {
        (&self.trial, &self.ledger)
    }

    /// What a training made, if this is its test.
    pub(crate) fn trained(&self) -> Option<&Trained> {
        self.trial.choice.as_ref()?.trained.as_ref()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.ledger.is_finished(&self.trial.experiment)
    }

    pub(super) fn results(&self) -> Results {
        Results::new(&self.trial.experiment, &self.ledger)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uniform => f.write_str("uniform fleets"),
            Self::Round(number) => write!(f, "round {number}"),
            Self::FleetTest(number) => write!(f, "test {number}"),
            Self::OptionsTest => f.write_str("the test"),
        }
    }
}

/// The random numbers of a search, apart from those of any game.
pub(crate) fn search_stream(seed: u64) -> Stream {
    const SEAT_OF_NO_PLAYER: u8 = u8::MAX;
    Stream::new(Keys::new(seed, Purpose::Fleet(SEAT_OF_NO_PLAYER), 0).next_key())
}

/// Fisher and Yates's shuffle. That of `rand` may change from one version to the next.
pub(super) fn shuffle<T>(items: &mut [T], stream: &mut Stream) {
    (1..items.len()).for_each(|at| items.swap(at, stream.below(at + 1)));
}
