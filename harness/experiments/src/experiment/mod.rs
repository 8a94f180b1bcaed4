//! What an experiment is to play, and how its games fall into units and shards.

mod dealing;
mod identity;
mod limits;
mod mode;
mod naming;
mod resources;
mod schedule;
mod shard;

use std::{collections::BTreeMap, sync::Arc};

pub use dealing::Dealing;
pub(crate) use dealing::secret_seed;
use gunnery_engine::Rules;
use gunnery_strategies::{Order, Simd};
pub(crate) use identity::{Identity, first_difference};
pub(crate) use limits::within;
pub use mode::{Contest, Mode, SoloExtras};
pub(crate) use naming::without_folders;
pub use resources::Resources;
pub use shard::Shard;

use crate::{Attachment, Device, bot::Entrant, input::StoredFleets};

/// A run, a comparison, an analysis or a tournament. It gives the same figures as the command of that name.
///
/// ```
/// use gunnery_experiments::{Experiment, Registry, Rules};
///
/// let experiment = Experiment::run(["random", "parity"]).rules(Rules::preset("paper").unwrap()).games(500);
/// let results = experiment.play(&Registry::new())?;
/// let [random, parity] = results.summaries() else { unreachable!() };
/// assert!(parity.mean < random.mean);
/// # Ok::<(), gunnery_experiments::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Experiment {
    /// What it measures.
    pub mode: Mode,
    /// The rules of every game.
    pub rules: Rules,
    /// Strategies, which in a tournament may each be followed by `@PLACEMENT`.
    pub players: Vec<String>,
    /// How fleets are hidden, unless a player names its own way.
    pub placement: String,
    /// For each strategy or pairing.
    pub games: u64,
    /// With a game's number, it fixes that game.
    pub seed: u64,
    /// Whether the seed was drawn at random. It then stays out of a folder's name, and gives way to a stored one.
    pub(crate) seed_is_secret: bool,
    /// How a file's fleets are taken where its placement does not say. By default duels and sequential tests shuffle.
    pub order: Option<Order>,
    /// The games within which players may remember the earlier ones. They make a [`Self::unit`], which is played on
    /// one thread and counts as one sample.
    pub match_length: u64,
    /// Whether a fault loses the game, where otherwise it ends the experiment.
    pub forfeit: bool,
    /// Whether there is a row for each game.
    pub per_game: bool,
    /// The part of the games to play, if not all.
    pub shard: Option<Shard>,
    /// The command of each bot, by name. Playing starts those that take part, with the caller's rights.
    pub bots: BTreeMap<String, String>,
    /// Those of the bots that have folders of their own.
    pub entrants: BTreeMap<String, Entrant>,
    /// Those that had their names before a built-in player did, and so stand in its place.
    pub(crate) shadowed: Vec<String>,
    /// The fleets of each `file` placement, by path. A path that is not here is read from the disk.
    pub fleets: Arc<StoredFleets>,
    /// What was made of the other files that players name, such as priors. One that is not here is read from the disk.
    pub attachments: Arc<Vec<Attachment>>,
    /// What plays it.
    pub resources: Resources,
}

impl Experiment {
    /// Shots to sink a fleet, each strategy on the same fleets. It starts at a million games.
    pub fn run(strategies: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::new(Mode::Run(SoloExtras::default()), strategies)
    }

    /// Paired differences against the first strategy. It starts at 100,000 games.
    ///
    /// ```
    /// use gunnery_experiments::{Experiment, Registry, Verdict};
    ///
    /// let results = Experiment::compare(["random", "parity"]).until_decided(0.1).play(&Registry::new())?;
    /// assert_eq!(results.comparisons()[0].verdict, Verdict::Better);
    /// assert_eq!(results.games(), 1000, "the first look decides it");
    /// # Ok::<(), gunnery_experiments::Error>(())
    /// ```
    pub fn compare(strategies: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::new(Mode::Compare { extras: SoloExtras::default(), margin: None }, strategies)
    }

    /// Round-robin duels between players, each `STRATEGY` or `STRATEGY@PLACEMENT`.
    /// It starts at 10,000 games for each pairing.
    ///
    /// ```
    /// use gunnery_experiments::{Experiment, Registry};
    ///
    /// let results = Experiment::tournament(["random", "parity@uniform"]).games(100).play(&Registry::new())?;
    /// assert_eq!(results.standings()[0].player, "parity@uniform");
    /// # Ok::<(), gunnery_experiments::Error>(())
    /// ```
    pub fn tournament(players: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::new(Mode::Tournament(Contest::default()), players)
    }

    /// Where a strategy loses its shots against another. It starts at 2,000 games, luck-adjusted where that is valid.
    pub fn analyse(strategy: &str, against: &str) -> Self {
        let extras = SoloExtras { luck_adjusted: true, per_shot: false };
        Self::new(Mode::Analyse { extras, trusts_handovers: false }, [strategy, against])
    }

    /// The default settings of a mode.
    pub fn new(mode: Mode, players: impl IntoIterator<Item: Into<String>>) -> Self {
        let games = match mode {
            Mode::Run(_) | Mode::Tournament(Contest { margin_elo: Some(_), .. }) => 1_000_000,
            Mode::Compare { .. } => 100_000,
            Mode::Tournament(_) => 10_000,
            Mode::Analyse { .. } => 2_000,
        };
        Self {
            mode,
            rules: Rules::classic(),
            players: players.into_iter().map(Into::into).collect(),
            placement: "uniform".to_owned(),
            games,
            seed: 1,
            seed_is_secret: false,
            order: None,
            match_length: 1,
            forfeit: false,
            per_game: false,
            shard: None,
            bots: BTreeMap::new(),
            entrants: BTreeMap::new(),
            shadowed: Vec::new(),
            fleets: Arc::default(),
            attachments: Arc::default(),
            resources: Resources::default(),
        }
    }

    /// Sets the rules, which start as `classic`.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets how fleets are hidden, which starts as `uniform`. A tournament's players may name their own.
    pub fn placement(self, placement: impl Into<String>) -> Self {
        Self { placement: placement.into(), ..self }
    }

    /// Sets the games for each strategy or pairing, up to 10^13.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the seed, which starts as 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, seed_is_secret: false, ..self }
    }

    /// Groups the games into matches of up to 100,000, within which players may remember the earlier games.
    pub fn match_length(self, match_length: u64) -> Self {
        Self { match_length, ..self }
    }

    /// Makes a fault lose the game, where otherwise it ends the experiment with an error.
    pub fn forfeit_faults(self) -> Self {
        Self { forfeit: true, ..self }
    }

    /// Ends a tournament once every pairing has a verdict or lies within `margin` Elo. Any other experiment becomes
    /// a comparison, which ends once every difference has a verdict or lies within `margin` shots of zero.
    pub fn until_decided(self, margin: f64) -> Self {
        let (extras, margin) = (self.extras(), Some(margin));
        let mode = match self.mode {
            Mode::Tournament(contest) => Mode::Tournament(Contest { margin_elo: margin, ..contest }),
            _ => Mode::Compare { extras, margin },
        };
        Self { mode, ..self }
    }

    /// Keeps a row for each game.
    pub fn per_game(self) -> Self {
        Self { per_game: true, ..self }
    }

    /// Adds figures of solo games with the luck taken out, which need far fewer games. Fleets must be uniform.
    pub fn luck_adjusted(mut self) -> Self {
        self.set_luck_adjusted(true);
        self
    }

    /// Makes a program usable as the strategy or placement of this name.
    pub fn bot(mut self, name: &str, command: &str) -> Self {
        self.bots.insert(name.to_owned(), command.to_owned());
        self
    }

    /// Sets the threads, which start as one for each core. It changes speed only.
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.threads = Some(threads);
        self
    }

    /// Sets the instruction set, which starts as the best of this CPU. It changes speed only.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.resources.simd = simd;
        self
    }

    /// Sets what plays the games, which starts as the CPU. It changes speed only.
    pub fn device(mut self, device: Device) -> Self {
        self.resources.device = device;
        self
    }
}
