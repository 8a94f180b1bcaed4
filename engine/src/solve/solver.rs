use super::{Solution, SolveError, goal::Goal, listing::FleetList, search::Search, solution::list};
use crate::{Cell, ExactError, Fleet, Limits, Rules, exact::Meter};

/// Finds the best play against one mixture of fleets after another, on a small board.
///
/// ```
/// use gunnery_engine::{Limits, Rules, Solver};
///
/// let rules = Rules::builder().board("1x3".parse()?).lengths([2]).build()?;
/// let mut solver = Solver::new(&rules, &Limits::default())?;
/// assert_eq!(solver.best_reply(&[1, 9], &Limits::default())?.shots_by_fleet(), [3, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    fleets: FleetList,
    work: u64,
}

impl Solver {
    /// The most that the weights of a mixture may add up to.
    pub const MOST_WEIGHT: u32 = 1 << 24;

    /// Lists the fleets of some rules.
    ///
    /// # Errors
    /// As [`Solution::new`].
    pub fn new(rules: &Rules, limits: &Limits<'_>) -> Result<Self, SolveError> {
        Ok(Self { fleets: list(rules, limits)?, work: 0 })
    }

    /// Every legal fleet once.
    pub fn fleets(&self) -> &[Fleet] {
        self.fleets.layouts()
    }

    /// The [work](Limits::work) of all its searches so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The play with the fewest shots, when each of [`Self::fleets`] counts as often as its weight says.
    ///
    /// # Errors
    /// The limit that was met.
    ///
    /// # Panics
    /// Unless each fleet has a weight of 1 or more, and they add up to [`Self::MOST_WEIGHT`] or less.
    pub fn best_reply(&mut self, weights: &[u32], limits: &Limits<'_>) -> Result<Solution, ExactError> {
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        assert!(
            weights.len() == self.fleets.len() && !weights.contains(&0) && total <= Self::MOST_WEIGHT.into()
        );
        self.fleets.reweigh(weights);
        let mut search = Search::new(&self.fleets, Goal::Total, Meter::new(limits));
        let play = Solution::choosing(&self.fleets, |set, hits, _| search.best_cell(set, hits));
        self.work += search.work();
        play
    }

    /// The play whose [list of shots](Solution::listed) this is, unless it is no such list.
    pub fn read_play(&self, listed: &[Cell]) -> Option<Solution> {
        let (board, mut cells) = (self.fleets.rules().board(), listed.iter().copied());
        let is_open = |&cell: &Cell| board.contains(cell) && !self.fleets.rules().is_blocked(cell);
        let play = Solution::choosing(&self.fleets, |_, _, tried| {
            let cell = cells.next().filter(is_open).map(|cell| board.index(cell));
            cell.filter(|cell| tried >> cell & 1 == 0).ok_or(())
        });
        play.ok().filter(|_| cells.next().is_none())
    }
}
