//! `equilibrium`: solves the game between a hider and a shooter, or fits both by self-play where it is too large.

mod found;
mod self_play;

use std::{
    cell::RefCell,
    path::PathBuf,
    time::{Duration, Instant},
};

pub use found::FoundEquilibrium;
use gunnery_engine::{Cancel, ExactError, Limits, Rules, SampleError, Solution, SolveError};
use gunnery_strategies::DoubleOracle;
use self_play::SelfPlay;

use crate::{
    Error, Experiment,
    experiment::within,
    input::{EQUILIBRIUM, rules_flags},
    message::setting,
    shell_line,
    store::LooseTables,
    within_time,
};

/// A board is too large to prove if one search of it takes more work than this, which is some seconds.
const FIRST_ROUND_WORK: u64 = 5_000_000_000;
/// Or more than this share of the time, the rest of which self-play then needs.
const FIRST_ROUND_TIME: f64 = 0.3;

/// A request for the best ways to hide and to shoot, against an opponent who knows them.
///
/// ```
/// use gunnery_experiments::{EquilibriumSearch, Rules};
///
/// let rules = Rules::builder().board("3x3".parse()?).lengths([2]).build()?;
/// let found = EquilibriumSearch::new(rules).run(|_| true)?;
/// assert!(found.is_proven && (found.value.unwrap() - 4.5).abs() < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct EquilibriumSearch {
    /// The rules of the game.
    pub rules: Rules,
    /// The budget of self-play, tests included. A proof plays no game.
    pub games: u64,
    /// The seed of self-play.
    pub seed: u64,
    /// When to stop with what has been found.
    pub max_time: Option<Duration>,
    /// By default, one for each core. It changes no figure.
    pub threads: Option<usize>,
    /// A folder for the tables, and for what `robust:from=DIR` plays.
    pub out: Option<PathBuf>,
    /// Whether they may replace files there.
    pub force: bool,
}

/// How far the search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum EquilibriumProgress {
    /// A proof has these bounds, once its first round is over.
    Proving(Option<(f64, f64)>),
    /// Self-play has played so many of its games.
    Playing(u64),
}

type Watch<'a> = &'a dyn Fn(EquilibriumProgress);

impl EquilibriumSearch {
    /// The usual [`Self::games`].
    pub const GAMES: u64 = 100_000;
    /// The fewest.
    pub const MIN_GAMES: u64 = 5_000;
    /// The most.
    pub const MAX_GAMES: u64 = 1_000_000_000;

    /// A search with the usual settings.
    pub fn new(rules: Rules) -> Self {
        Self { rules, games: Self::GAMES, seed: 1, max_time: None, threads: None, out: None, force: false }
    }

    /// Searches, and saves what it finds if there is a folder for that.
    ///
    /// `watch` is called on this thread some times a second. If it returns `false`, the search ends with what it has.
    ///
    /// # Errors
    /// [`Error::BadInput`] if a setting is wrong, and [`Error::Interrupted`] if it is stopped before it has anything.
    pub fn run(&self, watch: impl FnMut(EquilibriumProgress) -> bool) -> Result<FoundEquilibrium, Error> {
        within(setting("games"), self.games, Self::MIN_GAMES, Self::MAX_GAMES)?;
        within(setting("threads"), self.threads.unwrap_or(1) as u64, 1, Experiment::MAX_THREADS)?;
        let files = [FoundEquilibrium::FILES[0], FoundEquilibrium::FILES[1], EQUILIBRIUM];
        let folder =
            self.out.as_deref().map(|out| LooseTables::prepare(out, &files, self.force)).transpose()?;
        let (asked, watch) = (Cancel::new(), RefCell::new(watch));
        let watch = &|progress| {
            if !watch.borrow_mut()(progress) {
                asked.request();
            }
        };
        let (stop, began) = (&asked.child(), Instant::now());
        let found = within_time(self.max_time, stop, || match self.prove(stop, watch)? {
            Some(found) => Ok(found),
            None => SelfPlay::new(self, stop, watch)?.run(began),
        });
        let found = match found {
            Err(Error::Interrupted) if !asked.is_requested() => {
                return Err(bad_input!(
                    "the time was up before the first round ended: raise ",
                    setting("max_time")
                ));
            }
            found => found?,
        };
        if let Some(folder) = folder {
            folder.write_text(EQUILIBRIUM, &found.equilibrium.to_text(&self.command(&found)))?;
            found.tables().iter().try_for_each(|(name, table)| folder.write(name, table))?;
        }
        Ok(found)
    }

    /// `None` if the board is too large.
    fn prove(&self, stop: &Cancel, watch: Watch<'_>) -> Result<Option<FoundEquilibrium>, Error> {
        let goes_on = |bounds| {
            watch(EquilibriumProgress::Proving(bounds));
            !stop.is_requested()
        };
        let began = Instant::now();
        let first_round = |_| goes_on(None) && began.elapsed() < self.share_of_time(FIRST_ROUND_TIME);
        let limits = Limits::default().work(FIRST_ROUND_WORK).watch(&first_round);
        let mut oracle = match DoubleOracle::new(&self.rules, Solution::MAX_FLEETS, &limits) {
            Ok(oracle) => oracle,
            Err(_) if stop.is_requested() => return Err(Error::Interrupted),
            Err(SolveError::Exact(ExactError::NoFleet)) => return Err(Error::input(SampleError::Impossible)),
            Err(_) => return Ok(None),
        };
        while let bounds = Some(oracle.bounds())
            && !oracle.is_settled()
            && goes_on(bounds)
            && oracle.play_round(&Limits::default().watch(&|_| goes_on(bounds))).is_ok()
        {}
        Ok(Some(FoundEquilibrium::proven(&oracle)))
    }

    fn share_of_time(&self, share: f64) -> Duration {
        self.max_time.map_or(Duration::MAX, |time| time.mul_f64(share))
    }

    /// The command that finds the same again.
    fn command(&self, found: &FoundEquilibrium) -> String {
        let rules = rules_flags(&self.rules).unwrap_or_else(|| vec!["--rules".to_owned(), "FILE".to_owned()]);
        let budget =
            ["--games".to_owned(), self.games.to_string(), "--seed".to_owned(), self.seed.to_string()];
        let budget = budget.into_iter().filter(|_| !found.is_proven);
        let line =
            shell_line(["gunnery", "equilibrium"].map(String::from).into_iter().chain(rules).chain(budget));
        if found.is_finished { line } else { line + " # stopped early" }
    }
}
