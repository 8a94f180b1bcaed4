//! Counting for few ships on any board: list the explanations, then count the hidden ships for each.

mod hidden;
mod last_ships;
mod planes;
mod shapes;
mod single_case;

use hidden::{Counter, Hidden};
pub(crate) use last_ships::Tail;
pub(super) use single_case::CaseCounter;

use super::{
    ExactError, Meter,
    count::{CellCounts, Heatmap, Wide},
    evidence::Evidence,
    explain::{Explanation, Laid, walk},
    footing::{Footing, heatmap_size},
};
use crate::{Bitboard, Cell};

/// The work of one step towards an explanation.
pub(super) const STEP_WORK: u64 = 250;

/// Cases that take this much work each are worth listing again, to count fewer of them.
const HEAVY_CASE_WORK: u64 = 20_000;

/// Most positions have no more cases than this, and then no list has to grow.
const USUAL_CASES: usize = 8;

/// The most work that is ever taken on, some ten minutes. It also keeps every sum within its word:
/// a step counts under 2²⁰ ways, before the one-cell ships multiply them by under 2³².
pub(super) const MOST_WORK: u64 = 600_000_000_000;

/// A count whose cost is known before the costly part begins.
pub(super) struct Plan<const W: usize> {
    cases: Vec<Case<W>>,
    work: u64,
    /// On an empty board the cases stand for their mirror images too, and meet each fleet this many times.
    mirrored: Option<u128>,
}

struct Case<const W: usize> {
    covered: Footing<W>,
    hidden: Hidden<W>,
    copies: u8,
}

impl<const W: usize> Case<W> {
    fn likeness(&self) -> impl Ord {
        (self.hidden.likeness(), self.copies)
    }
}

impl<const W: usize> Plan<W> {
    /// Lists the cases, and fails as soon as they are seen to need more than `most_work`.
    pub(super) fn new(
        evidence: &Evidence<W>,
        most_work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        Self::by(false, evidence, most_work, meter)
    }

    /// The same, and with `any_method` by the quickest, on whose work no seeded game may depend.
    pub(super) fn by(
        any_method: bool,
        evidence: &Evidence<W>,
        most_work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        let mut plan = Self { cases: Vec::with_capacity(USUAL_CASES), work: 0, mirrored: None };
        let deadline = meter.spent() + most_work.min(meter.work_left());
        let add = |plan: &mut Self, explanation: Option<(Explanation<W>, u8)>, meter: &mut Meter<'_>| {
            if let Some((explanation, copies)) = explanation {
                plan.push(evidence, (&explanation, copies), any_method)?;
                meter.hold(plan.cases.len() * size_of::<Case<W>>())?;
            }
            meter.spend(STEP_WORK)?;
            if plan.work.saturating_add(meter.spent()) > deadline { Err(ExactError::Work) } else { Ok(()) }
        };
        meter.report("explaining the hits", 0.0);
        let empty = Explanation::empty(evidence);
        if !evidence.symmetries.is_empty() && empty.explains_every_sinking(evidence) {
            let class =
                (0..evidence.classes.len()).max_by_key(|&class| evidence.classes[class].kind.length());
            let class = class.expect("a fleet has a ship");
            plan.mirrored = Some(evidence.classes[class].count as u128);
            for opening in openings(evidence, class) {
                add(&mut plan, Some(opening), meter)?;
            }
            return Ok(plan);
        }
        let mut stack = Vec::with_capacity(USUAL_CASES);
        stack.push(empty);
        while let Some(explanation) = stack.pop() {
            explanation.extend(evidence, &mut stack);
            add(&mut plan, explanation.is_whole(evidence).then_some((explanation, 1)), meter)?;
        }
        Ok(plan)
    }

    /// The plan for those fleets that have a ship on an untried cell. Each case has one ship fewer to hide.
    pub(super) fn through(
        cell: Cell,
        evidence: &Evidence<W>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        let mut cases = Vec::new();
        walk(evidence, meter, |explanation, _| {
            if explanation.is_whole(evidence) && explanation.covered.cells().contains(cell) {
                cases.push(*explanation);
            } else if explanation.is_whole(evidence) && explanation.room.contains(cell) {
                for class in (0..evidence.classes.len()).filter(|&class| explanation.ships[class] > 0) {
                    let places = evidence.places(class, explanation.room).into_iter();
                    let places = places.filter(|place| place.contains(cell));
                    cases
                        .extend(places.map(|place| explanation.with_hidden(evidence, Laid { class, place })));
                }
            }
            true
        })?;
        let mut plan = Self { cases: Vec::with_capacity(cases.len()), work: 0, mirrored: None };
        cases.iter().try_for_each(|case| plan.push(evidence, (case, 1), false))?;
        Ok(plan)
    }

    #[inline]
    fn push(
        &mut self,
        evidence: &Evidence<W>,
        (explanation, copies): (&Explanation<W>, u8),
        any_method: bool,
    ) -> Result<(), ExactError> {
        let hidden = Hidden::new(evidence, explanation, any_method)?;
        self.work = self.work.saturating_add(hidden.work(evidence));
        self.cases.push(Case { covered: explanation.covered, hidden, copies });
        Ok(())
    }

    /// Whether listing the cases costs little beside counting them.
    pub(super) fn is_heavy(&self) -> bool {
        self.work > HEAVY_CASE_WORK * self.cases.len() as u64
    }

    /// The work that counting will take.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Becomes the plan for the same answers and some more misses, and says whether it could.
    pub(super) fn avoid(&mut self, misses: Bitboard<W>, evidence: &Evidence<W>) -> bool {
        let is_heavy = self.is_heavy();
        self.cases.retain(|case| !case.covered.cells().intersects(misses));
        let could = self.mirrored.is_none() && self.cases.iter_mut().all(|case| case.hidden.avoid(misses));
        // For light cases the old bound serves, and is far cheaper.
        self.work = match is_heavy {
            true => self.cases.iter().map(|case| case.hidden.work(evidence)).sum(),
            false => self.work.min(HEAVY_CASE_WORK * self.cases.len() as u64),
        };
        could
    }

    /// `spare` may hold the working space of an earlier count under the same rules, and is left holding this one's.
    pub(super) fn count(
        &mut self,
        evidence: &Evidence<W>,
        spare: &mut Option<Tail>,
        meter: &mut Meter<'_>,
    ) -> Result<Heatmap, ExactError> {
        let Evidence { board, touching, has_heads, .. } = *evidence;
        let tails = || self.cases.iter().map(|case| case.hidden.tail());
        let ships = tails().map(<[u8]>::len).max().unwrap_or(0);
        let longest = tails().filter_map(<[u8]>::first).max().map_or(0, |&length| length.into());
        // A count that fails leaves its sums behind, so the space is handed back only at the end.
        let mut tail = spare
            .take()
            .filter(|tail| ships <= tail.capacity.0 && longest <= tail.capacity.1)
            .unwrap_or_else(|| Tail::new((board, has_heads), touching, ships, longest, meter.instructions()));
        let mut counter = Counter::new(evidence, meter, &mut tail, self.work);

        let (mut fleets, mut cells) = (0, vec![0u128; heatmap_size(board, has_heads)]);
        // Turning places into cells costs more than counting a small case, so like cases share it.
        self.cases.sort_unstable_by(|one, other| one.likeness().cmp(&other.likeness()));
        for like in self.cases.chunk_by(|one, other| one.likeness() == other.likeness()) {
            let copies = u128::from(like[0].copies);
            for case in like {
                let ways =
                    copies * case.hidden.count(&mut counter, |cell, ways| cells[cell] += copies * ways)?;
                case.covered.for_each_index(board, |index| cells[index] += ways);
                fleets += ways;
            }
            like[0].hidden.drain(&mut counter, like[0].copies, &mut cells);
        }
        *spare = Some(tail);
        if let Some(repeats) = self.mirrored {
            let mean = |plane: &[u128], cell| {
                let images =
                    evidence.symmetries.iter().map(|symmetry| plane[board.index(symmetry.apply(cell))]);
                images.sum::<u128>() / evidence.symmetries.len() as u128 / repeats
            };
            let planes = cells.chunks(board.area());
            cells = planes.flat_map(|plane| board.cells().map(move |cell| mean(plane, cell))).collect();
            fleets /= repeats;
        }
        Ok(Heatmap { fleets: Wide::from(fleets), cells: CellCounts::Narrow(cells) })
    }
}

/// One place from each set of mirror images for a ship on the empty board, with the size of the set.
fn openings<const W: usize>(
    evidence: &Evidence<W>,
    class: usize,
) -> impl Iterator<Item = (Explanation<W>, u8)> {
    let roles = evidence.roles.iter().filter(move |role| role.class == class);
    let places = roles.flat_map(|role| role.starts.into_iter().map(|start| role.form.at(start)));
    places.filter_map(move |place| {
        let images = evidence.symmetries.iter().map(|symmetry| place.moved(|cell| symmetry.apply(cell)));
        images.clone().all(|image| place <= image).then(|| {
            let copies = images.len() / images.filter(|&image| image == place).count();
            (Explanation::empty(evidence).with_hidden(evidence, Laid { class, place }), copies as u8)
        })
    })
}
