use super::{
    Solver,
    goal::Goal,
    listing::{Answer, FleetList, Member, Variant},
    search::Search,
};
use crate::{Board, Cell, ExactError, History, Limits, Posterior, Rules, exact::Meter};

/// The play that needs the fewest shots on average, when every fleet is equally likely, or against a [`Solver`]'s mixture.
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
    /// For each fleet.
    shots: Vec<u8>,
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
    /// The rules have volleys of several shots.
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
    /// If the rules have volleys, have no fleet or are too large, or the search meets one of its limits.
    pub fn new(rules: &Rules, limits: &Limits<'_>) -> Result<Self, SolveError> {
        let mut solver = Solver::new(rules, limits)?;
        Ok(solver.best_reply(&vec![1; solver.fleets().len()], limits)?)
    }

    /// The play whose shots a function chooses, from a set of fleets, its hits and the cells tried.
    pub(super) fn choosing<E>(
        fleets: &FleetList,
        mut choose: impl FnMut(&[Member], u64, u64) -> Result<usize, E>,
    ) -> Result<Self, E> {
        let mut shots = vec![0; fleets.len()];
        let first = plan(fleets, (&fleets.all(), 0, 0), &mut choose, &mut shots)?;
        Ok(Self { board: fleets.board(), shots, first })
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
        self.shots.len()
    }

    /// The shots that the play takes, summed over all fleets.
    pub fn total_shots(&self) -> u64 {
        self.shots.iter().copied().map(u64::from).sum()
    }

    /// The shots that the play takes for each of [`Solver::fleets`].
    pub fn shots_by_fleet(&self) -> &[u8] {
        &self.shots
    }

    /// Every shot of the play, depth first: after a shot come the plays for its sinkings, its hits and its miss.
    pub fn listed(&self) -> Vec<Cell> {
        let (mut cells, mut steps) = (Vec::new(), vec![&self.first]);
        while let Some(step) = steps.pop() {
            cells.push(step.cell);
            steps.extend(step.next.iter().rev().map(|(_, next)| next));
        }
        cells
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

pub(super) fn list(rules: &Rules, limits: &Limits<'_>) -> Result<FleetList, SolveError> {
    if rules.full_volley() > 1 {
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

/// The steps for a set, after these hits among these tried cells. It writes down the shots that each fleet takes.
fn plan<E>(
    fleets: &FleetList,
    (set, hits, tried): (&[Member], u64, u64),
    choose: &mut impl FnMut(&[Member], u64, u64) -> Result<usize, E>,
    shots: &mut [u8],
) -> Result<Step, E> {
    let cell = choose(set, hits, tried)?;
    let (tried, mut next) = (tried | 1 << cell, Vec::new());
    for (part, after) in fleets.split(set, hits, cell, Variant::Real).parts() {
        part.iter().for_each(|member| shots[member.fleet()] = tried.count_ones() as u8);
        if fleets.vital(part[0]) & !after != 0 {
            next.push((
                fleets.answer(part[0], hits, cell),
                plan(fleets, (part, after, tried), choose, shots)?,
            ));
        }
    }
    Ok(Step { cell: fleets.cell(cell), next })
}
