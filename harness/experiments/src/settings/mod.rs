//! What an experiment is to play, and how its games fall into units and shards.

mod check;
mod dealing;
mod identity;
mod naming;
mod schedule;
mod shard;
mod study_kind;

use std::{collections::BTreeMap, fmt, sync::Arc};

pub use dealing::Dealing;
use gunnery_engine::Rules;
use gunnery_strategies::{Order, Simd};
pub(crate) use naming::without_folders;
pub use naming::{REPLAY_LEAD, shell_line};
pub use shard::Shard;
pub use study_kind::StudyKind;

use crate::{
    Device,
    bot::{BotOptions, Entrant},
    input::StoredFleets,
};

/// The version of a new result folder's layout. A program opens every version up to its own.
pub(crate) const FORMAT: u32 = 3;

/// The settings of a run, a comparison or a tournament. It gives the same figures as the command of that name.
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
    /// Its command.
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
    /// Which pairings of a tournament have fleets and seeds of their own. By default those with a bot do.
    pub dealing: Option<Dealing>,
    /// How often each player's pairings have been replaced under a secret seed. They are dealt anew each time.
    pub(crate) redealt: BTreeMap<String, u32>,
    /// How a file's fleets are taken where its placement does not say. By default duels and sequential tests shuffle.
    pub order: Option<Order>,
    /// The games within which players may remember the earlier ones.
    pub match_length: u64,
    /// Whether a fault loses the game, where otherwise it ends the experiment.
    pub forfeit: bool,
    /// Present if a sequential test may end the experiment early: a difference too small to matter.
    pub margin: Option<f64>,
    /// Whether there is a row for each game.
    pub per_game: bool,
    /// Whether there is a row for each shot.
    pub per_shot: bool,
    /// Whether there are figures with the luck taken out. A sequential test then decides by them.
    pub luck_adjusted: bool,
    /// The part of the games to play, if not all.
    pub shard: Option<Shard>,
    /// The command of each bot, by name. Playing starts those that take part, with the caller's rights.
    pub bots: BTreeMap<String, String>,
    /// Those of the bots that have folders of their own.
    pub entrants: BTreeMap<String, Entrant>,
    /// Whether a tournament's first player meets each of the others, who do not meet.
    pub gauntlet: bool,
    /// If there are any, only their pairings are played. They are joined to a tournament that lacks them.
    pub(crate) newcomers: Vec<String>,
    /// The players that could not start, with the reason. They have no pairings.
    pub(crate) disqualified: BTreeMap<String, String>,
    /// The end of what they wrote to standard error, if anything.
    pub(crate) standard_errors: BTreeMap<String, String>,
    /// The bots' time limits and log.
    pub bot_options: BotOptions,
    /// The fleets of each `file` placement, by path. A path that is not here is read from the disk.
    pub fleets: Arc<StoredFleets>,
    /// By default, one for each core.
    pub threads: Option<usize>,
    /// The instruction set.
    pub simd: Simd,
    /// What plays the games.
    pub device: Device,
    /// The version of its folder's layout, which decides what is tallied and which columns there are.
    pub(crate) format: u32,
}

/// Which command an experiment belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Shots to sink a fleet.
    Run,
    /// Those, and each strategy's difference from the first.
    Compare,
    /// Duels.
    Tournament,
    /// Where the first of two strategies loses its shots.
    Analyse,
}

impl Mode {
    pub(crate) const ALL: [Self; 4] = [Self::Run, Self::Compare, Self::Tournament, Self::Analyse];

    /// The name of the command.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Compare => "compare",
            Self::Tournament => "tournament",
            Self::Analyse => "analyse",
        }
    }

    /// The margin of a sequential test where none is given: in Elo for a tournament, and otherwise in shots.
    pub fn default_margin(self) -> f64 {
        if self == Self::Tournament { 10.0 } else { 0.1 }
    }

    /// The games where no number is given.
    pub fn default_games(self, until_decided: bool) -> u64 {
        match self {
            Self::Tournament if until_decided => 1_000_000,
            Self::Run => 1_000_000,
            Self::Compare => 100_000,
            Self::Tournament => 10_000,
            Self::Analyse => 2_000,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Experiment {
    /// Shots to sink a fleet, each strategy on the same fleets. It starts at a million games.
    pub fn run(strategies: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::new(Mode::Run, strategies)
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
        Self::new(Mode::Compare, strategies)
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
        Self::new(Mode::Tournament, players)
    }

    /// Where a strategy loses its shots against another. It starts at 2,000 games, luck-adjusted where that is valid.
    pub fn analyse(strategy: &str, against: &str) -> Self {
        Self::new(Mode::Analyse, [strategy, against])
    }

    /// The default settings of a command.
    pub fn new(mode: Mode, players: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            mode,
            rules: Rules::classic(),
            players: players.into_iter().map(Into::into).collect(),
            placement: "uniform".to_owned(),
            games: mode.default_games(false),
            seed: 1,
            seed_is_secret: false,
            dealing: None,
            redealt: BTreeMap::new(),
            order: None,
            match_length: 1,
            forfeit: false,
            margin: None,
            per_game: false,
            per_shot: false,
            luck_adjusted: mode == Mode::Analyse,
            shard: None,
            bots: BTreeMap::new(),
            entrants: BTreeMap::new(),
            gauntlet: false,
            newcomers: Vec::new(),
            disqualified: BTreeMap::new(),
            standard_errors: BTreeMap::new(),
            bot_options: BotOptions::default(),
            fleets: Arc::default(),
            format: FORMAT,
            threads: None,
            simd: Simd::best(),
            device: Device::CPU,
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

    /// Sets which pairings of a tournament have fleets and seeds of their own.
    pub fn dealing(self, dealing: Dealing) -> Self {
        Self { dealing: Some(dealing), ..self }
    }

    /// Groups the games into matches of up to 100,000, within which players may remember the earlier games.
    pub fn match_length(self, match_length: u64) -> Self {
        Self { match_length, ..self }
    }

    /// Makes a fault lose the game, where otherwise it ends the experiment with an error.
    pub fn forfeit_faults(self) -> Self {
        Self { forfeit: true, ..self }
    }

    /// Ends a comparison once every difference has a verdict or lies within `margin` shots of zero, or a
    /// tournament once every pairing has a verdict or lies within `margin` Elo.
    pub fn until_decided(self, margin: f64) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Keeps a row for each game.
    pub fn per_game(self) -> Self {
        Self { per_game: true, ..self }
    }

    /// Adds figures with the luck taken out, which need far fewer games. Fleets must be uniform.
    pub fn luck_adjusted(self) -> Self {
        Self { luck_adjusted: true, ..self }
    }

    /// Makes a program usable as the strategy or placement of this name.
    pub fn bot(mut self, name: &str, command: &str) -> Self {
        self.bots.insert(name.to_owned(), command.to_owned());
        self
    }

    /// Sets the threads, which start as one for each core. It changes speed only.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets the instruction set, which starts as the best of this CPU. It changes speed only.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Sets what plays the games, which starts as the CPU. It changes speed only.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }
}
