//! Counts the ways to lay the ships that no shot has found.

use arrayvec::ArrayVec;

use super::{
    last_ships::{Tail, tail_size, tail_work},
    shapes::ShapePlaces,
};
use crate::{
    Axis, Bitboard, FormSet, PlaceSet, Rules, Touching,
    exact::{ExactError, Meter, count::choose, evidence::Evidence, explain::Explanation},
};

/// The work of trying one place of a shape.
const PLACE_WORK: u64 = 2;

/// The ships that an explanation leaves over.
pub(super) struct Hidden<const W: usize> {
    room: Bitboard<W>,
    /// The lengths of the lines, longest first and without the [`Singles`], and then the class of each other ship.
    ships: ArrayVec<u8, { Rules::MAX_SHIPS }>,
    lines: u8,
    /// How many of the lines are tried place by place: after the other ships, and before the tail.
    tried: u8,
    /// The orders of like lines, in each of which a fleet is met again.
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
    pub(super) fn new(
        evidence: &Evidence<W>,
        explanation: &Explanation<W>,
        any_method: bool,
    ) -> Result<Self, ExactError> {
        let left = || {
            let classes =
                evidence.classes.iter().zip(explanation.ships).filter(|(class, _)| class.kind.is_line());
            classes.map(|(class, count)| (class.kind.length(), usize::from(count)))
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

        let (lines, tried) =
            (lengths.len() as u8, (lengths.len() - tail_size(&lengths, evidence.touching, any_method)) as u8);
        let (mut taken, mut ships): (usize, _) =
            (lengths.iter().map(|&length| usize::from(length)).sum(), lengths);
        for (index, class) in evidence.classes.iter().enumerate().filter(|(_, class)| !class.kind.is_line()) {
            let count = usize::from(explanation.ships[index]);
            ships.extend(std::iter::repeat_n(index as u8, count));
            taken += count * class.kind.length();
        }
        let spare = explanation.room.count().saturating_sub(taken);
        let (mut singles, mut laid) = (Singles::NONE, 0);
        for (_, count) in left().filter(|&(length, count)| is_single(length) && count > 0) {
            let ways = choose(spare.saturating_sub(laid), count)
                .and_then(|ways| ways.checked_mul(singles.ways.into()));
            singles.ways = ways.and_then(|ways| ways.try_into().ok()).ok_or(ExactError::Work)?;
            laid += count;
            singles.ways_on_cell = (u64::from(singles.ways) * laid as u64 / spare.max(1) as u64) as u32;
        }
        Ok(Self { room: explanation.room, ships, lines, tried, orders, singles })
    }

    fn lengths(&self) -> &[u8] {
        &self.ships[..self.lines.into()]
    }

    fn shapes(&self) -> &[u8] {
        &self.ships[self.lines.into()..]
    }

    /// Takes a miss out of the room. It fails if there are [`Singles`], whose ways depend on the room.
    pub(super) fn avoid(&mut self, miss: Bitboard<W>) -> bool {
        self.room -= miss;
        self.singles == Singles::NONE
    }

    /// The ships that are counted at once.
    pub(super) fn tail(&self) -> &[u8] {
        &self.lengths()[self.tried.into()..]
    }

    /// At least the work of [`Hidden::count`].
    pub(super) fn work(&self, evidence: &Evidence<W>) -> u64 {
        let places = |length| PlaceSet::within(self.room, length).count() as u64;
        let tail = tail_work(evidence.board, self.tail().len(), evidence.touching);
        let lines = self.lengths()[..self.tried.into()]
            .iter()
            .fold(tail, |work, &length| work.saturating_mul(places(length.into())));
        self.shapes().chunk_by(u8::eq).fold(lines, |work, like| {
            let places = FormSet::within(self.room, evidence.forms(like[0].into())).count();
            let ways = choose(places, like.len()).and_then(|ways| ways.try_into().ok());
            work.max(PLACE_WORK).saturating_mul(ways.unwrap_or(u64::MAX))
        })
    }

    /// Those that share this can be counted one after another, and [drained](Self::drain) once.
    pub(super) fn likeness(&self) -> (&[u8], u64, Singles) {
        (self.lengths(), self.orders, self.singles)
    }

    /// Counts the ways, and leaves in the counter the cells that they cover. It calls `add` with each cell's index
    /// and the ways in which a one-cell ship would be on it, if the others were not.
    pub(super) fn count(
        &self,
        counter: &mut Counter<'_, '_, W>,
        mut add: impl FnMut(usize, u128),
    ) -> Result<u128, ExactError> {
        let ways = u128::from(counter.lay_shapes(self.room, self.shapes(), 0, self)? / self.orders);
        if self.singles.ways_on_cell > 0 {
            let board = counter.evidence.board;
            self.room
                .into_iter()
                .for_each(|cell| add(board.index(cell), ways * u128::from(self.singles.ways_on_cell)));
        }
        Ok(ways * u128::from(self.singles.ways))
    }

    /// Counts the ways, and calls `add` with each cell's index and those that have a ship of some classes on it.
    /// The classes, a bit each, are all those of one shape.
    pub(super) fn cover_of(
        &self,
        classes: u32,
        counter: &mut Counter<'_, '_, W>,
        mut add: impl FnMut(usize, f64),
    ) -> Result<f64, ExactError> {
        let Evidence { board, touching, .. } = *counter.evidence;
        let kind = counter.evidence.classes[classes.trailing_zeros() as usize].kind;
        // Singles are not laid, so their cover is what all the other ships leave.
        let is_single = kind.is_line() && kind.length() == 1 && touching == Touching::Any;
        counter.tail.only_length =
            (!is_single).then_some(if kind.is_line() { kind.length() as u8 } else { 0 });
        let ways = counter.lay_shapes(self.room, self.shapes(), 0, self)? / self.orders;
        counter.tail.drain(self.tail());
        for (class, places) in counter.shapes.iter_mut().enumerate() {
            match is_single || classes >> class & 1 == 1 {
                true => places.drain(board, &mut counter.tail.cover),
                false => places.uses.fill(0),
            }
        }
        for index in self.room.into_iter().map(|cell| board.index(cell)) {
            let cover = counter.tail.cover[index] / self.orders;
            let (cover, times) = if is_single {
                (ways - cover, self.singles.ways_on_cell)
            } else {
                (cover, self.singles.ways)
            };
            add(index, cover as f64 * f64::from(times));
        }
        counter.tail.cover.fill(0);
        Ok(ways as f64 * f64::from(self.singles.ways))
    }

    /// Empties the counter, and adds to each cell `copies` times the rest of the ways that cover it.
    pub(super) fn drain(&self, counter: &mut Counter<'_, '_, W>, copies: u8, cells: &mut [u128]) {
        let board = counter.evidence.board;
        counter.tail.drain(self.tail());
        counter.shapes.iter_mut().for_each(|places| places.drain(board, &mut counter.tail.cover));
        // The orders are nearly always 1 or 2, and a shift is much quicker than a division.
        let twos = self.orders.trailing_zeros();
        if self.orders >> twos > 1 {
            counter.tail.cover.iter_mut().for_each(|cover| *cover /= self.orders >> twos);
        }
        // Only the first plane was given the ways with a one-cell ship on each cell.
        let mut ways = self.singles.ways - self.singles.ways_on_cell;
        for (cells, cover) in cells.chunks_mut(board.area()).zip(counter.tail.cover.chunks_mut(board.area()))
        {
            let weight = u64::from(copies) * u64::from(std::mem::replace(&mut ways, self.singles.ways));
            for (cell, cover) in cells.iter_mut().zip(cover) {
                *cell += u128::from(std::mem::take(cover) >> twos) * u128::from(weight);
            }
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
    shapes: Vec<ShapePlaces<W>>,
}

impl<'a, 'limits, const W: usize> Counter<'a, 'limits, W> {
    pub(super) fn new(
        evidence: &'a Evidence<W>,
        meter: &'a mut Meter<'limits>,
        tail: &'a mut Tail,
        work: u64,
    ) -> Self {
        let has_shapes = evidence.classes.iter().any(|class| !class.kind.is_line());
        let shapes = if has_shapes { ShapePlaces::by_class(evidence) } else { Vec::new() };
        Self { evidence, span: (meter.spent(), work), meter, tail, shapes }
    }

    /// Lays these shapes and then the lines. Like shapes take their places in order, from the `first`.
    fn lay_shapes(
        &mut self,
        room: Bitboard<W>,
        shapes: &[u8],
        first: usize,
        hidden: &Hidden<W>,
    ) -> Result<u64, ExactError> {
        let Some((&class, later)) = shapes.split_first() else {
            return self.lay(room, hidden.lengths(), hidden.tried.into());
        };
        let (is_repeated, class) = (later.first() == Some(&class), usize::from(class));
        let places = self.shapes[class].cells.len();
        self.meter.spend(PLACE_WORK * (places - first) as u64)?;
        if later.is_empty() && hidden.lines == 0 {
            return Ok(self.shapes[class].count_within(room, first));
        }
        self.report();
        let mut total = 0;
        for index in first..places {
            let ship = self.shapes[class].cells[index];
            if (ship - room).is_empty() {
                let room = room - ship.berth(self.evidence.touching);
                let ways = self.lay_shapes(room, later, if is_repeated { index + 1 } else { 0 }, hidden)?;
                self.shapes[class].uses[index] += ways;
                total += ways;
            }
        }
        Ok(total)
    }

    fn report(&mut self) {
        let done = (self.meter.spent() - self.span.0) as f64 / self.span.1 as f64;
        self.meter.report("counting fleets", done.min(1.0));
    }

    fn lay(&mut self, room: Bitboard<W>, lengths: &[u8], tried: usize) -> Result<u64, ExactError> {
        let Evidence { board, touching, .. } = *self.evidence;
        if tried == 0 {
            self.meter.spend(tail_work(board, lengths.len(), touching))?;
            return Ok(if lengths.is_empty() { 1 } else { self.tail.count(room, lengths) });
        }
        self.report();
        let (length, mut total) = (usize::from(lengths[0]), 0);
        for &axis in Axis::for_length(length) {
            for start in room.starts(length, axis) {
                let ship = Bitboard::<W>::from(start).covered(length, axis);
                let ways = self.lay(room - ship.berth(touching), &lengths[1..], tried - 1)?;
                if self.tail.covers_with(lengths[0]) {
                    ship.into_iter().for_each(|cell| self.tail.cover[board.index(cell)] += ways);
                }
                total += ways;
            }
        }
        Ok(total)
    }
}
