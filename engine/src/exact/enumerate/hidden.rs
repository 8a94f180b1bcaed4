//! Counts the ways to lay the ships that no shot has found.

use arrayvec::ArrayVec;

use super::last_ships::{Tail, tail_size, tail_work};
use crate::{
    Axis, Bitboard, PlaceSet, Rules, Touching,
    exact::{ExactError, Meter, count::choose, evidence::Evidence, explain::Explanation},
};

/// The ships that an explanation leaves over.
pub(super) struct Hidden<const W: usize> {
    room: Bitboard<W>,
    /// Longest first, and without the [`Singles`].
    lengths: ArrayVec<u8, { Rules::MAX_SHIPS }>,
    /// How many of them are tried place by place, before the tail.
    tried: usize,
    /// The orders of like ships, in each of which a fleet is met again.
    orders: u64,
    singles: Singles,
}

/// One-cell ships that may touch. They lie on any of the spare cells, which are as many wherever the others lie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Singles {
    ways: u32,
    /// The ways that use one given spare cell.
    ways_on_cell: u32,
}

impl Singles {
    const NONE: Self = Self { ways: 1, ways_on_cell: 0 };
}

impl<const W: usize> Hidden<W> {
    /// Fails if the numbers would not fit the words that this method uses.
    pub(super) fn new(evidence: &Evidence<W>, explanation: &Explanation<W>) -> Result<Self, ExactError> {
        let left = || {
            evidence.classes.iter().zip(explanation.ships).map(|(class, n)| (class.length, usize::from(n)))
        };
        let is_single = |length| length == 1 && evidence.touching == Touching::Any;
        let (mut lengths, mut orders) = (ArrayVec::<u8, _>::new(), 1u64);
        for (length, count) in left().filter(|&(length, _)| !is_single(length)) {
            for ship in 1..=count {
                // `insert` would call `memmove`, for what is seldom more than a byte.
                lengths.push(length as u8);
                for at in (1..lengths.len()).rev() {
                    (lengths[at - 1], lengths[at]) =
                        (lengths[at].max(lengths[at - 1]), lengths[at].min(lengths[at - 1]));
                }
                orders = orders.checked_mul(ship as u64).ok_or(ExactError::Work)?;
            }
        }

        let taken = lengths.iter().map(|&length| usize::from(length)).sum();
        let spare = explanation.room.count().saturating_sub(taken);
        let (mut singles, mut laid) = (Singles::NONE, 0);
        for (_, count) in left().filter(|&(length, count)| is_single(length) && count > 0) {
            let ways = choose(spare.saturating_sub(laid), count)
                .and_then(|ways| ways.checked_mul(singles.ways.into()));
            singles.ways = ways.and_then(|ways| ways.try_into().ok()).ok_or(ExactError::Work)?;
            laid += count;
            singles.ways_on_cell = (u64::from(singles.ways) * laid as u64 / spare.max(1) as u64) as u32;
        }
        let tried = lengths.len() - tail_size(&lengths, evidence.touching);
        Ok(Self { room: explanation.room, lengths, tried, orders, singles })
    }

    /// Takes a miss out of the room. It fails if there are [`Singles`], whose ways depend on the room.
    pub(super) fn avoid(&mut self, miss: Bitboard<W>) -> bool {
        self.room -= miss;
        self.singles == Singles::NONE
    }

    /// The ships that are counted at once.
    pub(super) fn tail(&self) -> &[u8] {
        &self.lengths[self.tried..]
    }

    /// At least the work of [`Hidden::count`].
    pub(super) fn work(&self, evidence: &Evidence<W>) -> u64 {
        let places = |length| PlaceSet::within(self.room, length).count() as u64;
        let tail = tail_work(evidence.board, self.tail().len(), evidence.touching);
        self.lengths[..self.tried]
            .iter()
            .fold(tail, |work, &length| work.saturating_mul(places(length.into())))
    }

    /// Those that share this can be counted one after another, and [drained](Self::drain) once.
    pub(super) fn likeness(&self) -> (&[u8], u64, Singles) {
        (&self.lengths, self.orders, self.singles)
    }

    /// Counts the ways, and leaves in the counter the cells that they cover. It calls `add` with each cell's index
    /// and the ways in which a one-cell ship would be on it, if the others were not.
    pub(super) fn count(
        &self,
        counter: &mut Counter<'_, '_, W>,
        mut add: impl FnMut(usize, u128),
    ) -> Result<u128, ExactError> {
        let ways = u128::from(counter.lay(self.room, &self.lengths, self.tried)? / self.orders);
        if self.singles.ways_on_cell > 0 {
            let board = counter.evidence.board;
            self.room
                .into_iter()
                .for_each(|cell| add(board.index(cell), ways * u128::from(self.singles.ways_on_cell)));
        }
        Ok(ways * u128::from(self.singles.ways))
    }

    /// Empties the counter, and adds to each cell `copies` times the rest of the ways that cover it.
    pub(super) fn drain(&self, counter: &mut Counter<'_, '_, W>, copies: u8, cells: &mut [u128]) {
        counter.tail.drain(self.tail());
        let weight = u64::from(copies) * u64::from(self.singles.ways - self.singles.ways_on_cell);
        // The orders are nearly always 1 or 2, and a shift is much quicker than a division.
        let twos = self.orders.trailing_zeros();
        if self.orders >> twos > 1 {
            counter.tail.cover.iter_mut().for_each(|cover| *cover /= self.orders >> twos);
        }
        for (cell, cover) in cells.iter_mut().zip(&mut counter.tail.cover) {
            *cell += u128::from(std::mem::take(cover) >> twos) * u128::from(weight);
        }
    }
}

/// The working space of [`Hidden::count`].
pub(super) struct Counter<'a, 'limits, const W: usize> {
    evidence: &'a Evidence<W>,
    meter: &'a mut Meter<'limits>,
    /// The meter's reading at the start, and the work expected.
    span: (u64, u64),
    tail: &'a mut Tail,
}

impl<'a, 'limits, const W: usize> Counter<'a, 'limits, W> {
    pub(super) fn new(
        evidence: &'a Evidence<W>,
        meter: &'a mut Meter<'limits>,
        tail: &'a mut Tail,
        work: u64,
    ) -> Self {
        Self { evidence, span: (meter.spent(), work), meter, tail }
    }

    fn lay(&mut self, room: Bitboard<W>, lengths: &[u8], tried: usize) -> Result<u64, ExactError> {
        let Evidence { board, touching, .. } = *self.evidence;
        if tried == 0 {
            self.meter.spend(tail_work(board, lengths.len(), touching))?;
            return Ok(if lengths.is_empty() { 1 } else { self.tail.count(room, lengths) });
        }
        self.meter.report("counting fleets", (self.meter.spent() - self.span.0) as f64 / self.span.1 as f64);
        let (length, mut total) = (usize::from(lengths[0]), 0);
        for &axis in Axis::for_length(length) {
            for start in room.starts(length, axis) {
                let ship = Bitboard::<W>::from(start).covered(length, axis);
                let ways = self.lay(room - ship.berth(touching), &lengths[1..], tried - 1)?;
                ship.into_iter().for_each(|cell| self.tail.cover[board.index(cell)] += ways);
                total += ways;
            }
        }
        Ok(total)
    }
}
