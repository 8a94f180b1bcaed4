use super::{
    Count, ExactError, Limits, Meter, Sweep,
    count::{CellCounts, Heatmap, Wide},
    ended::for_each_ended,
    enumerate::{MOST_WORK, Plan},
    estimate::{estimate, finds_a_fleet, fixed_stream},
    evidence::Evidence,
    footing::{Plane, drop_bodies},
    search::search,
    weighted::{Budget, Weighed},
};
use crate::{Board, Cell, History, Prior, Rules, Stream, Symmetry, Volley, with_width};

/// The tries behind the estimate of [`Posterior::new`].
pub(crate) const QUICK_TRIES: usize = 2_000;

/// Up to this much work, [`Posterior::exact`] enumerates, which needs next to no memory, without trying a sweep.
pub(super) const LIGHT_WORK: u64 = 2_000_000_000;

/// The stand-in for the number of fleets under a prior: cells get shares of it.
const WHOLE: u128 = 1 << 100;

/// Where the ships may be: every legal fleet that gives the answers heard is equally likely, or as a [`Prior`] says.
///
/// ```
/// use gunnery_engine::{History, Posterior, Rules, Shot, Volley};
///
/// let rules = Rules::builder().board("1x4".parse()?).lengths([2]).build()?;
/// let mut history = History::default();
/// history.push(Volley::new(&[Shot::miss("A1".parse()?)], &[]));
///
/// let posterior = Posterior::new(&rules, &history)?;
/// assert_eq!(posterior.fleets(), Some(2.into()));
/// assert_eq!(posterior.probability("A2".parse()?), 0.5);
/// assert_eq!(posterior.likeliest(), Some("A3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Posterior {
    board: Board,
    heat: Heatmap,
    /// What turns the heat into numbers of fleets. An estimate has none, and nor has a prior.
    scale: Option<u128>,
    is_exact: bool,
    likeliest: Option<Cell>,
    work: u64,
}

impl Posterior {
    /// The exact posterior, by whichever method suits the position.
    ///
    /// # Errors
    /// [`ExactError::NoFleet`] if no fleet gives the answers, or else the limit that was met.
    pub fn exact(rules: &Rules, history: &History, limits: &Limits<'_>) -> Result<Self, ExactError> {
        with_width!(rules.board(), W => {
            let evidence = Evidence::<W>::new(rules, history)?;
            let mut meter = Meter::new(limits);
            let heat = match enumerate(&evidence, LIGHT_WORK, &mut meter) {
                Err(ExactError::Work | ExactError::Memory) => match sweep(rules, history, &evidence, &mut meter) {
                    // A sweep that ran out of memory says more than an enumeration that never began.
                    Err(error @ (ExactError::Work | ExactError::Memory)) => enumerate(&evidence, MOST_WORK, &mut meter)
                        .map_err(|last| if last == ExactError::Work { error } else { last }),
                    swept => swept,
                },
                enumerated => enumerated,
            }?;
            Self::counted(&evidence, heat, &meter)
        })
    }

    /// The exact posterior if the limits allow it, and otherwise an estimate from this many tries.
    ///
    /// # Errors
    /// As [`Posterior::new`], or [`ExactError::Stopped`].
    pub fn exact_or_estimate(
        rules: &Rules,
        history: &History,
        limits: &Limits<'_>,
        tries: usize,
    ) -> Result<Self, ExactError> {
        Self::exact(rules, history, limits)
            .or_else(|error| Self::estimate_instead(error, rules, history, tries))
    }

    /// [`Posterior::new`] under a prior.
    ///
    /// # Errors
    /// As that.
    pub fn expecting(prior: &Prior, history: &History) -> Result<Self, ExactError> {
        Self::weighed(prior, history, Budget::Quick)
    }

    /// [`Posterior::exact`] under a prior, or [`Posterior::exact_or_estimate`] if there are tries.
    ///
    /// # Errors
    /// As those.
    pub fn expecting_within(
        prior: &Prior,
        history: &History,
        limits: &Limits<'_>,
        tries: Option<usize>,
    ) -> Result<Self, ExactError> {
        Self::weighed(prior, history, Budget::Within(limits, tries))
    }

    /// The posterior of a player who is to fire again, and so knows that the game is not over, unless it must be.
    /// That is news only if the rules [hide the end](Rules::hides_the_end). `work_out` is one of the constructors.
    ///
    /// # Errors
    /// As `work_out`.
    pub fn in_play(
        rules: &Rules,
        history: &History,
        work_out: impl FnMut(&History) -> Result<Self, ExactError>,
    ) -> Result<Self, ExactError> {
        in_play(rules, history, work_out)
    }

    /// What follows a count that failed: an estimate, unless the failure is a proof or the user's wish.
    pub(super) fn estimate_instead(
        error: ExactError,
        rules: &Rules,
        history: &History,
        tries: usize,
    ) -> Result<Self, ExactError> {
        match error {
            ExactError::NoFleet | ExactError::Stopped => Err(error),
            ExactError::Work | ExactError::Memory => {
                Self::estimate(rules, history, tries, &mut fixed_stream())
            }
        }
    }

    /// An estimate from this many tries at a random fleet, each of about a microsecond.
    ///
    /// # Errors
    /// [`ExactError::Work`] if no try gives the answers heard, and [`ExactError::NoFleet`] if no referee could give them.
    pub fn estimate(
        rules: &Rules,
        history: &History,
        tries: usize,
        stream: &mut Stream,
    ) -> Result<Self, ExactError> {
        with_width!(rules.board(), W => Self::estimated(&Evidence::<W>::new(rules, history)?, tries, stream))
    }

    /// The fewest volleys of the history that no fleet explains, or `None` if some fleet explains them all.
    ///
    /// `Some(3)` blames the third volley, and `Some(0)` means that the fleet cannot be placed at all.
    ///
    /// # Errors
    /// The limit that was met.
    pub fn first_unexplained(
        rules: &Rules,
        history: &History,
        limits: &Limits<'_>,
    ) -> Result<Option<usize>, ExactError> {
        if is_explained(rules, history, limits)? {
            return Ok(None);
        }
        let (mut low, mut high) = (0, history.volleys().len());
        while low < high {
            let (middle, mut start) = (low.midpoint(high), history.clone());
            start.truncate(middle);
            if is_explained(rules, &start, limits)? { low = middle + 1 } else { high = middle }
        }
        Ok(Some(high))
    }

    pub(super) fn counted<const W: usize>(
        evidence: &Evidence<W>,
        heat: Heatmap,
        meter: &Meter<'_>,
    ) -> Result<Self, ExactError> {
        if heat.fleets.is_zero() {
            return Err(ExactError::NoFleet);
        }
        Ok(Self::with(evidence, heat, Some(evidence.namings), meter.spent()))
    }

    fn estimated<const W: usize>(
        evidence: &Evidence<W>,
        tries: usize,
        stream: &mut Stream,
    ) -> Result<Self, ExactError> {
        let heat = estimate(evidence, tries, stream).ok_or(ExactError::Work)?;
        Ok(Self::with(evidence, heat, None, 1000 * tries as u64))
    }

    fn with<const W: usize>(evidence: &Evidence<W>, heat: Heatmap, scale: Option<u128>, work: u64) -> Self {
        let board = evidence.board;
        let likeliest = heat.cells.highest(board, evidence.untried.into_iter());
        Self { board, heat, scale, is_exact: scale.is_some(), likeliest, work }
    }

    /// The posterior of some evidence, from that of its mirror image in a frame.
    pub(super) fn upright<const W: usize>(&self, frame: Symmetry, evidence: &Evidence<W>) -> Self {
        let heat = Heatmap { fleets: self.heat.fleets, cells: self.heat.cells.upright(self.board, frame) };
        Self::with(evidence, heat, self.scale, self.work)
    }

    fn weighed(prior: &Prior, history: &History, budget: Budget<'_>) -> Result<Self, ExactError> {
        let Weighed { cells, untried, is_exact, work, .. } = Weighed::new(prior, history, budget)?;
        let cells = CellCounts::Narrow(cells.iter().map(|share| (share * WHOLE as f64) as u128).collect());
        let board = prior.rules().board();
        let likeliest = cells.highest(board, untried.into_iter());
        let heat = Heatmap { fleets: Wide::from(WHOLE), cells };
        Ok(Self { board, heat, scale: None, is_exact, likeliest, work })
    }

    /// Whether the fleets were counted, and not sampled.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The number of fleets that give the answers, unless this is an estimate or has a prior.
    pub fn fleets(&self) -> Option<Count> {
        self.scale.map(|scale| Count(self.heat.fleets * Wide::from(scale)))
    }

    /// How many of those fleets have a ship on the cell, if they were counted.
    pub fn covering(&self, cell: Cell) -> Option<Count> {
        self.scale.map(|scale| Count(self.weight(cell) * Wide::from(scale)))
    }

    /// The chance that a ship is on the cell: 1 for a hit, and 0 for a miss or a cell off the board.
    pub fn probability(&self, cell: Cell) -> f64 {
        self.share(self.weight(cell))
    }

    /// The chance that a ship's head is on the cell.
    pub fn head_probability(&self, cell: Cell) -> f64 {
        self.share(self.heat.cells.in_plane(Plane::Heads, self.board, cell))
    }

    /// The chance that the cell is [vital](crate::Place::is_vital) to a ship: a head, or a cell of a ship with none.
    pub fn vital_probability(&self, cell: Cell) -> f64 {
        self.share(self.heat.cells.vital(self.board, cell))
    }

    /// The untried cell that is likeliest to be vital, and the first of them, row by row, in a tie.
    pub fn likeliest(&self) -> Option<Cell> {
        self.likeliest
    }

    /// The [work](Limits::work) that it took, which tells a cache what is worth keeping.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Every [`Self::probability`], row by row, and then every [`Self::head_probability`] if ships have heads.
    pub(crate) fn probabilities(&self) -> Vec<f64> {
        let (area, fleets) = (self.board.area(), Count(self.heat.fleets).to_f64());
        let mut shares = self.heat.cells.to_f64();
        drop_bodies(&mut shares, area);
        shares.iter_mut().for_each(|share| *share /= fleets);
        shares
    }

    fn weight(&self, cell: Cell) -> Wide {
        self.heat.cells.in_plane(Plane::Cells, self.board, cell)
    }

    fn share(&self, fleets: Wide) -> f64 {
        Count(fleets).to_f64() / Count(self.heat.fleets).to_f64()
    }
}

/// See [`Posterior::in_play`].
pub(crate) fn in_play<T>(
    rules: &Rules,
    history: &History,
    mut work_out: impl FnMut(&History) -> Result<T, ExactError>,
) -> Result<T, ExactError> {
    if !rules.hides_the_end() {
        return work_out(history);
    }
    let mut going_on = history.clone();
    going_on.push(Volley::new(&[], &[]));
    work_out(&going_on)
        .or_else(|error| if error == ExactError::NoFleet { work_out(history) } else { Err(error) })
}

/// Whether some fleet gives the answers, by the cheapest way that can tell.
fn is_explained(rules: &Rules, history: &History, limits: &Limits<'_>) -> Result<bool, ExactError> {
    let known = with_width!(rules.board(), W => match &Evidence::<W>::new(rules, history) {
        Ok(evidence) => search(evidence)
            .or_else(|| finds_a_fleet(evidence, 10 * QUICK_TRIES, &mut fixed_stream()).then_some(true)),
        Err(_) => Some(false),
    });
    known.map(Ok).unwrap_or_else(|| match Posterior::exact(rules, history, limits) {
        Err(ExactError::NoFleet) => Ok(false),
        counted => counted.map(|_| true),
    })
}

fn enumerate<const W: usize>(
    evidence: &Evidence<W>,
    most_work: u64,
    meter: &mut Meter<'_>,
) -> Result<Heatmap, ExactError> {
    Plan::by(!meter.limits_work(), evidence, most_work, meter)?.count(evidence, &mut None, meter)
}

pub(super) fn sweep<const W: usize>(
    rules: &Rules,
    history: &History,
    evidence: &Evidence<W>,
    meter: &mut Meter<'_>,
) -> Result<Heatmap, ExactError> {
    let mut heat = Sweep::new(rules, history, meter)?.heat(meter)?;
    for_each_ended(evidence, meter, |fleet, _| {
        heat.fleets -= Wide::ONE;
        if let CellCounts::Wide(counts) = &mut heat.cells {
            fleet.covered.for_each_index(evidence.board, |index| counts[index] -= Wide::ONE);
        }
    })?;
    Ok(heat)
}
