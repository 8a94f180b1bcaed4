//! Studies: procedures that ask for one experiment after another, and draw a conclusion from their tallies.
//!
//! Each such experiment is a *trial*. A run is a study of one trial. A sweep's trials follow from its settings, and
//! a search chooses each from the tallies of the earlier ones. The results follow from the trials alone.

mod exploit;
mod held_out;
mod identity;
mod options;
mod plan;
mod results;
mod sweep;
pub(crate) mod train;
mod trials;
mod tune;
mod vary;

pub(crate) use exploit::Breeder;
pub use exploit::{ExploitResults, ExploitRound, HardFleet};
pub use plan::StudyPlan;
pub use results::{Findings, StudyResults};
pub use sweep::{Grid, SweepPoint};
pub use train::{Start, TrainResults, TrainingPoint};
pub(crate) use trials::{Choice, Played, Trial, Trials, search_stream};
pub use tune::{Candidate, Effect, TuneResults, TuneTest};
use vary::Key;
pub use vary::Vary;

use crate::{Command, Error, Experiment};

/// What a command plays: an experiment, once or with variations. It gives the figures of that command.
///
/// ```
/// use gunnery_experiments::{Experiment, Findings, Registry, Study};
///
/// let study = Study::sweep(Experiment::run(["parity"]).games(100)).vary("board=8x8,12x12".parse()?);
/// let results = study.play(&Registry::new())?;
/// let Findings::Sweep(points) = results.findings() else { unreachable!() };
/// assert!(points[0].results.summaries()[0].mean < points[1].results.summaries()[0].mean);
/// # Ok::<(), gunnery_experiments::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Study {
    /// What its trials vary. The games are for each point of a sweep, and the whole budget of a search.
    pub experiment: Experiment,
    /// How they vary it.
    pub procedure: Procedure,
}

/// How a study chooses its trials.
#[derive(Clone, Debug)]
pub enum Procedure {
    /// The experiment is the only one.
    Once,
    /// There is one for each combination of some values.
    Sweep(Grid),
    /// It searches these options of a strategy. If there are none, it searches all that the strategy declares.
    Tune(Vec<Vary>),
    /// It searches for the fleets that a strategy is slowest to sink.
    Exploit,
    /// It fits the weights of `admiral2`.
    Train(Start),
}

impl From<Experiment> for Study {
    fn from(experiment: Experiment) -> Self {
        Self { experiment, procedure: Procedure::Once }
    }
}

impl Study {
    /// Plays a run once for each combination of the [varied](Self::vary) values.
    pub fn sweep(run: Experiment) -> Self {
        Self { experiment: run, procedure: Procedure::Sweep(Grid::default()) }
    }

    /// Searches for the best options of a run's one strategy, within its games. Luck is taken out where it can be.
    pub fn tune(run: Experiment) -> Self {
        Self { experiment: run.luck_adjusted(), procedure: Procedure::Tune(Vec::new()) }
    }

    /// Searches for the fleets that a run's one strategy is slowest to sink, within its games.
    pub fn exploit(run: Experiment) -> Self {
        Self { experiment: run, procedure: Procedure::Exploit }
    }

    /// Fits `admiral2` to the rules and the placement of a run, with its games. The run's strategies are ignored.
    pub fn train(run: Experiment, start: Start) -> Self {
        let experiment = Experiment { players: vec![train::PUPIL.to_owned()], ..run.luck_adjusted() };
        Self { experiment, procedure: Procedure::Train(start) }
    }

    /// Varies a key, in place of any values that it had. A study that is not a tuning becomes a sweep.
    pub fn vary(self, vary: Vary) -> Self {
        let all = Vary::over(vec![vary], self.varied().to_vec());
        let procedure = match self.procedure {
            Procedure::Tune(_) => Procedure::Tune(all),
            Procedure::Sweep(grid) => Procedure::Sweep(Grid { vary: all, ..grid }),
            _ => Procedure::Sweep(Grid { vary: all, ..Grid::default() }),
        };
        Self { procedure, ..self }
    }

    /// What it varies.
    pub fn varied(&self) -> &[Vary] {
        match &self.procedure {
            Procedure::Sweep(Grid { vary, .. }) | Procedure::Tune(vary) => vary,
            Procedure::Once | Procedure::Exploit | Procedure::Train(_) => &[],
        }
    }

    /// The command that plays it.
    pub fn command(&self) -> Command {
        match self.procedure {
            Procedure::Once => self.experiment.command(),
            Procedure::Sweep(_) => Command::Sweep,
            Procedure::Tune(_) => Command::Tune,
            Procedure::Exploit => Command::Exploit,
            Procedure::Train(_) => Command::Train,
        }
    }

    /// Whether its experiment is its only trial.
    pub fn is_single(&self) -> bool {
        matches!(self.procedure, Procedure::Once)
    }

    /// Whether it chooses its trials as it goes.
    pub(crate) fn is_search(&self) -> bool {
        matches!(self.procedure, Procedure::Tune(_) | Procedure::Exploit | Procedure::Train(_))
    }

    /// The trials that its settings fix, in order. A search has none.
    pub(crate) fn fixed_trials(&self) -> Result<Vec<Trial>, Error> {
        match &self.procedure {
            Procedure::Once => Ok(vec![Trial::new(self.command().to_string(), self.experiment.clone())]),
            Procedure::Sweep(grid) => grid.trials(&self.experiment),
            Procedure::Tune(_) | Procedure::Exploit | Procedure::Train(_) => Ok(Vec::new()),
        }
    }

    /// Has all its trials played, in order.
    pub(crate) fn ask_for_trials(&self, trials: &mut dyn Trials) -> Result<(), Error> {
        match &self.procedure {
            Procedure::Tune(options) => tune::search(&self.experiment, options, trials),
            Procedure::Exploit => exploit::search(&self.experiment, trials),
            Procedure::Train(start) => train::search(&self.experiment, *start, trials),
            _ => self.fixed_trials()?.into_iter().try_for_each(|trial| trials.play(trial).map(drop)),
        }
    }

    /// The games that some of a trial's count for: each strategy's in a single experiment, and otherwise all together.
    pub(crate) fn counted_games(&self, trial: &Experiment, games: u64) -> u64 {
        if self.is_single() { games } else { games.saturating_mul(trial.players.len() as u64) }
    }

    /// The games of some of its trials, [counted](Self::counted_games) so.
    pub(crate) fn games_in(&self, trials: &[Played]) -> u64 {
        let training = |it: &Played| it.trained().map_or(0, |_| self.experiment.games);
        trials
            .iter()
            .map(|it| training(it) + self.counted_games(&it.trial.experiment, it.ledger.count()))
            .sum()
    }

    /// The most games that it plays, [counted](Self::counted_games) so.
    pub(crate) fn most_games(&self) -> u64 {
        let run = &self.experiment;
        let games = match &self.procedure {
            Procedure::Sweep(grid) => run.games.saturating_mul(grid.own_points(run).count() as u64),
            Procedure::Train(_) => train::all_games(run),
            _ => run.range().end - run.range().start,
        };
        self.counted_games(run, games)
    }

    /// Its experiment, with each varied placement listed among the players, so that it names all who take part.
    pub fn with_every_name(&self) -> Experiment {
        let mut experiment = self.experiment.clone();
        let placements = self.varied().iter().filter(|vary| vary.key == Key::Placement);
        experiment.players.extend(placements.flat_map(|vary| vary.values().to_vec()));
        experiment
    }
}
