//! The quick posterior that a strategy asks for: of one position, or of one after another in a game.

use super::{
    ExactError, Limits, Meter, Posterior,
    count::Heatmap,
    enumerate::{Plan, Tail},
    evidence::Evidence,
    posterior::{QUICK_TRIES, sweep},
};
use crate::{Bitboard, History, InstructionSet, Rules, Turns, with_width};

/// The work that [`Posterior::new`] allows before the first hit. Games share those positions, so a cache repays it.
const OPENING_WORK: u64 = 40_000_000;
/// The work that it allows after.
const QUICK_WORK: u64 = 5_000_000;
/// The work that it allows for a few lines on a usual board. The rare position that needs much is worth the wait.
const FEW_SHIPS_WORK: u64 = 1_000_000_000;
/// With more cells in doubt than this, a sweep seldom ends within that work.
const QUICK_SWEEP_CELLS: usize = 64;

impl Posterior {
    /// The exact posterior if that is quick, as it is on `classic`, and otherwise an estimate.
    ///
    /// The result depends on the arguments alone.
    ///
    /// # Errors
    /// [`ExactError::NoFleet`] if it is proven that no fleet gives the answers, and [`ExactError::Work`] if the
    /// estimate merely found none.
    pub fn new(rules: &Rules, history: &History) -> Result<Self, ExactError> {
        Self::with_instructions(rules, history, InstructionSet::best())
    }

    /// [`Posterior::new`], with no wider vector instructions than these.
    ///
    /// # Errors
    /// As [`Posterior::new`].
    pub fn with_instructions(
        rules: &Rules,
        history: &History,
        instructions: InstructionSet,
    ) -> Result<Self, ExactError> {
        Tracker::new(instructions).posterior(rules, history)
    }
}

/// Gives the posteriors of [`Posterior::new`] for the games of one set of rules, and keeps what the next can use.
/// It is not part of the supported interface.
///
/// Most shots miss. A miss only rules out explanations and so lessens the work: where the last position
/// was enumerated the next would be too, and the explanations need not be listed again. Where a count is costly,
/// it is quicker still to count the fleets that the miss rules out, and take those away. With heads a miss also
/// says that the game went on, so those positions are counted afresh.
#[doc(hidden)]
pub struct Tracker {
    instructions: InstructionSet,
    /// It is made for the first position, whose rules give its width.
    state: Option<Box<dyn Track>>,
    spare: Option<Tail>,
}

impl Tracker {
    /// A tracker that uses no wider vector instructions than these.
    pub fn new(instructions: InstructionSet) -> Self {
        Self { instructions, state: None, spare: None }
    }

    /// Allows the next history to be one that does not go on from the last.
    pub fn begin_game(&mut self) {
        self.state.iter_mut().for_each(|state| state.begin_game());
    }

    /// The posterior after a history that goes on from the last one.
    ///
    /// # Errors
    /// As [`Posterior::new`].
    pub fn posterior(&mut self, rules: &Rules, history: &History) -> Result<Posterior, ExactError> {
        let new_state =
            || -> Box<dyn Track> { with_width!(rules.board(), W => Box::new(State::<W>::default())) };
        let limits = Limits::default().instructions(self.instructions);
        self.state.get_or_insert_with(new_state).posterior(rules, history, limits, &mut self.spare)
    }

    /// Swaps its working space for another, so that many trackers can share one that stays in the CPU's cache.
    pub(crate) fn swap_space(&mut self, space: &mut Option<Tail>) {
        std::mem::swap(&mut self.spare, space);
    }
}

/// What is kept changes only speed, so a clone starts without it.
impl Clone for Tracker {
    fn clone(&self) -> Self {
        Self::new(self.instructions)
    }
}

/// Hides the width, so that the counting is compiled in this crate alone.
trait Track: Send + Sync {
    fn begin_game(&mut self);
    fn posterior(
        &mut self,
        rules: &Rules,
        history: &History,
        limits: Limits<'_>,
        spare: &mut Option<Tail>,
    ) -> Result<Posterior, ExactError>;
}

#[derive(Default)]
struct State<const W: usize> {
    last: Option<Enumerated<W>>,
}

struct Enumerated<const W: usize> {
    evidence: Evidence<W>,
    plan: Plan<W>,
    /// The shots and the sinkings of its history.
    heard: (usize, usize),
    /// Its count, if the plan is [heavy](Plan::is_heavy).
    heat: Option<Heatmap>,
}

impl<const W: usize> Track for State<W> {
    fn begin_game(&mut self) {
        self.last = None;
    }

    fn posterior(
        &mut self,
        rules: &Rules,
        history: &History,
        limits: Limits<'_>,
        spare: &mut Option<Tail>,
    ) -> Result<Posterior, ExactError> {
        if let Some(last) = &mut self.last
            && !rules.has_heads()
            && let Some(misses) = last.misses_since(history)
            && last.plan.avoid(misses, &last.evidence)
        {
            let mut meter = Meter::new(&limits);
            last.heard = heard(history);
            let heat = last.count_after(misses, spare, &mut meter)?;
            return Posterior::counted(&last.evidence, heat, &meter);
        }
        self.last = None;
        let evidence = Evidence::<W>::new(rules, history)?;
        let work = allowance(rules, &evidence);
        let mut meter = Meter::new(&limits.work(work));
        let enumerated = Plan::new(&evidence, work, &mut meter)
            .and_then(|mut plan| Ok((plan.count(&evidence, spare, &mut meter)?, plan)));
        let swept = match enumerated {
            Ok((heat, plan)) => {
                let kept = plan.is_heavy().then(|| heat.clone());
                let posterior = Posterior::counted(&evidence, heat, &meter);
                self.last = Some(Enumerated { evidence, plan, heard: heard(history), heat: kept });
                return posterior;
            }
            Err(_) if may_sweep(&evidence) => sweep(rules, history, &evidence, &mut meter),
            Err(error) => Err(error),
        };
        match swept {
            Ok(heat) => Posterior::counted(&evidence, heat, &meter),
            Err(error) => Posterior::estimate_instead(error, rules, history, QUICK_TRIES),
        }
    }
}

impl<const W: usize> Enumerated<W> {
    /// The later shots of a history, if they all missed.
    fn misses_since(&self, history: &History) -> Option<Bitboard<W>> {
        let later = &history.shots()[self.heard.0..];
        let misses: Bitboard<W> =
            later.iter().filter(|shot| !shot.is_hit()).map(|shot| shot.cell()).collect();
        let all_missed = (misses & self.evidence.untried).count() == later.len();
        (all_missed && history.sunk().len() <= self.heard.1).then_some(misses)
    }

    /// Counts what is left after some misses, which the plan already avoids.
    fn count_after(
        &mut self,
        misses: Bitboard<W>,
        spare: &mut Option<Tail>,
        meter: &mut Meter<'_>,
    ) -> Result<Heatmap, ExactError> {
        let before = self.heat.take().zip(misses.first()).filter(|_| misses.count() == 1);
        let ruled_out = before
            .and_then(|(heat, miss)| Some((heat, Plan::through(miss, &self.evidence, meter).ok()?)))
            .filter(|(_, ruled_out)| ruled_out.work() < self.plan.work());
        self.evidence.untried -= misses;
        let heat = match ruled_out {
            Some((heat, mut ruled_out)) => heat.less(&ruled_out.count(&self.evidence, spare, meter)?),
            None => self.plan.count(&self.evidence, spare, meter)?,
        };
        self.heat = self.plan.is_heavy().then(|| heat.clone());
        Ok(heat)
    }
}

fn heard(history: &History) -> (usize, usize) {
    (history.shots().len(), history.sunk().len())
}

/// Whether the rules have so few lines, on so small a board, that their positions are all worth counting.
pub(crate) fn is_light(rules: &Rules) -> bool {
    let is_small = rules.ships().len() <= 5 && rules.board().area() <= 100 && rules.turns() != Turns::Salvo;
    is_small && !rules.has_shapes() && rules.answers().announces_sinkings()
}

/// Whether a sweep is worth trying within the [`allowance`].
pub(super) fn may_sweep<const W: usize>(evidence: &Evidence<W>) -> bool {
    (evidence.untried - evidence.hits.berth(evidence.touching)).count() <= QUICK_SWEEP_CELLS
}

/// The work that a quick answer may take.
pub(super) fn allowance<const W: usize>(rules: &Rules, evidence: &Evidence<W>) -> u64 {
    match (is_light(rules), evidence.hits.is_empty()) {
        (true, _) => FEW_SHIPS_WORK,
        (false, true) => OPENING_WORK,
        (false, false) => QUICK_WORK,
    }
}
