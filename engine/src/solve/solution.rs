use super::{
    goal::Goal,
    listing::{Answer, FleetList, Member, Variant},
    search::Search,
};
use crate::{Board, Cell, ExactError, History, Limits, Posterior, Rules, Turns, exact::Meter};

/// The play that needs the fewest shots on average, when every fleet is equally likely.
///
/// ```
/// use gunnery_engine::{Limits, Rules, Solution};
///
/// let rules = Rules::builder().board("3x3".parse()?).lengths([2]).build()?;
/// let solution = Solution::new(&rules, &Limits::default())?;
/// assert_eq!((solution.fleets(), solution.total_shots()), (12, 54));
/// assert_eq!(Solution::least_worst_case(&rules, &Limits::default())?, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    board: Board,
    fleets: usize,
    total_shots: u64,
    first: Step,
}

/// A shot, and what follows each answer that does not end the game.
#[derive(Clone, Debug)]
struct Step {
    cell: Cell,
    next: Vec<(Answer, Step)>,
}

/// Why some rules were not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The rules have Salvo turns.
    #[error("only single shots can be solved, not Salvo: use single or again-on-hit turns")]
    Salvo,
    /// The board has more than [`Solution::MAX_CELLS`] cells, or the rules more than [`Solution::MAX_FLEETS`] fleets.
    #[error(
        "these rules are too large to solve: the limits are {} cells and {} fleets",
        Solution::MAX_CELLS,
        Solution::MAX_FLEETS
    )]
    TooLarge,
    /// There is no fleet, or the search met one of its [`Limits`].
    #[error(transparent)]
    Exact(#[from] ExactError),
}

impl Solution {
    /// The largest board that a search is begun on.
    pub const MAX_CELLS: usize = 64;
    /// The most fleets that a search is begun on. Most searches meet their limits far below it.
    pub const MAX_FLEETS: usize = 5_000;

    /// Finds the play.
    ///
    /// # Errors
    /// If the rules have Salvo turns, have no fleet or are too large, or the search meets one of its limits.
    pub fn new(rules: &Rules, limits: &Limits<'_>) -> Result<Self, SolveError> {
        let fleets = list(rules, limits)?;
        let mut search = Search::new(&fleets, Goal::Total, Meter::new(limits));
        let all = fleets.all();
        let total_shots = u64::from(search.solve(&all, 0)?) + (all.len() * uncounted_shots(rules)) as u64;
        let first = plan(&fleets, &mut search, &all, 0)?;
        Ok(Self { board: rules.board(), fleets: all.len(), total_shots, first })
    }

    /// The fewest shots within which some play sinks every fleet. It need not be the play that is best on average.
    ///
    /// # Errors
    /// As [`Solution::new`].
    pub fn least_worst_case(rules: &Rules, limits: &Limits<'_>) -> Result<usize, SolveError> {
        let fleets = list(rules, limits)?;
        let counted = Search::new(&fleets, Goal::Worst, Meter::new(limits)).solve(&fleets.all(), 0)?;
        Ok(counted as usize + uncounted_shots(rules))
    }

    /// The number of legal fleets.
    pub fn fleets(&self) -> usize {
        self.fleets
    }

    /// The shots that the play takes, summed over all fleets.
    pub fn total_shots(&self) -> u64 {
        self.total_shots
    }

    /// The next shot, or `None` if the game is over or has not followed the play.
    pub fn shot(&self, history: &History) -> Option<Cell> {
        let mut step = &self.first;
        for volley in history.volleys() {
            let heard = Answer::of(volley, self.board)?;
            step = step.next.iter().find(|(answer, _)| *answer == heard).map(|(_, next)| next)?;
        }
        Some(step.cell)
    }
}

/// The hits that each fleet takes whatever the play, which the search leaves out.
fn uncounted_shots(rules: &Rules) -> usize {
    if rules.has_heads() { 0 } else { rules.ship_cells() }
}

fn list(rules: &Rules, limits: &Limits<'_>) -> Result<FleetList, SolveError> {
    if rules.turns() == Turns::Salvo {
        return Err(SolveError::Salvo);
    }
    if rules.board().area() > Solution::MAX_CELLS {
        return Err(SolveError::TooLarge);
    }
    let count = Posterior::exact(rules, &History::default(), limits)?.fleets();
    if count > Some((Solution::MAX_FLEETS as u128).into()) {
        return Err(SolveError::TooLarge);
    }
    Ok(FleetList::new(rules, &mut Meter::new(limits))?)
}

fn plan(
    fleets: &FleetList,
    search: &mut Search<'_, '_>,
    set: &[Member],
    hits: u64,
) -> Result<Step, ExactError> {
    let cell = search.best_cell(set, hits)?;
    let mut next = Vec::new();
    for (part, after) in fleets.split(set, hits, cell, Variant::Real).parts() {
        if fleets.vital(part[0]) & !after != 0 {
            next.push((fleets.answer(part[0], hits, cell), plan(fleets, search, part, after)?));
        }
    }
    Ok(Step { cell: fleets.cell(cell), next })
}
