//! `density`'s counts for the classic fleet and a ship of six, or a part of those, in one walk along each line.
//!
//! Each ship that can start at a cell covers it and the next, those longer than two cover the one after, and so on.
//! The lengths so share their partial sums, and the walk carries what is owed to the cells ahead, in registers
//! (a convolution in transposed form).
//!
//! ```text
//!   cell        here  +1  +2  +3  +4  +5
//!   length 6      x    x   x   x   x   x
//!   length 5      x    x   x   x   x
//!   length 4      x    x   x   x
//!   length 3      x    x   x            two ships, checked once unless hits are named
//!   length 2      x    x
//! ```

use gunnery_engine::{Board, Kind, Rules};

use super::{
    bits::Bits,
    flags::Conditions,
    grid::Grid,
    known::Known,
    number::{Binary, Unary},
};

const LONGEST: usize = 6;
/// The ships for which the sums here have digits.
const LENGTHS: [usize; SHIPS] = [2, 3, 3, 4, 5, 6];
const SHIPS: usize = 6;
/// The digits of a cell's count.
pub(super) const DIGITS: usize = 6;

pub(super) struct ShortFleet {
    board: Board,
    /// For each of [`LENGTHS`], its kind if it is in the fleet. It is afloat while more than so many of those are.
    ships: [Option<(Kind, usize)>; SHIPS],
}

/// What a place is held to, and what it is worth.
struct Weights<B> {
    none_needed: B,
    one_needed: B,
    /// Where each ship is afloat, and by length how many are.
    is_afloat: [B; SHIPS],
    afloat: [Binary<B, 2>; LONGEST + 1],
}

/// The places met so far over the next cell, and over the four after it.
struct PendingCounts<B>(Binary<B, 5>, Binary<B, 4>, Binary<B, 3>, Binary<B, 2>, Binary<B, 1>);

impl<B: Bits> PendingCounts<B> {
    /// Without a ship of six, each has a digit fewer. Saying so lets the compiler drop the work on those.
    #[inline(always)]
    fn without_six(self) -> Self {
        let Self(a, b, c, d, e) = self;
        let (a, b, c, d) = (a.resize::<4>(), b.resize::<3>(), c.resize::<2>(), d.resize::<1>());
        Self(a.resize(), b.resize(), c.resize(), d.resize(), Binary::zero(e.0[0]))
    }
}

impl ShortFleet {
    /// `None` unless the fleet is such a one, and the board has space for its [reach](Self::has_six) either way.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let (board, mut ships) = (rules.board(), [None; SHIPS]);
        for &kind in rules.kinds() {
            for rank in 0..kind.count() {
                let free =
                    (0..SHIPS).find(|&ship| LENGTHS[ship] == kind.length() && ships[ship].is_none())?;
                ships[free] = Some((kind, rank));
            }
        }
        let fleet = Self { board, ships };
        let reach = 5 + usize::from(fleet.has_six());
        (board.rows().min(board.columns()) >= reach && !rules.has_shapes()).then_some(fleet)
    }

    /// Whether a walk must look six cells ahead, and not five.
    pub(super) fn has_six(&self) -> bool {
        self.ships[SHIPS - 1].is_some()
    }

    /// Writes the places over each cell, laid out as a [`Grid`]'s cells are. `NAMED` is whether hits are.
    #[inline(always)]
    pub(super) fn count<B: Bits, const NAMED: bool, const SIX: bool>(
        &self,
        known: &Known<B>,
        room: &Grid<B>,
        conditions: &Conditions<B>,
        counts: &mut [[B; DIGITS]],
    ) {
        let weights = self.weights(&known.afloat, conditions);
        let (span, stride) = (room.span(), room.stride());
        let (room, open, counts) = (room.cells(span), known.open.cells(span), &mut counts[..span]);
        let mut allowed = [room; SHIPS];
        for (allowed, ship) in allowed.iter_mut().zip(self.ships) {
            if NAMED && let Some((kind, _)) = ship {
                *allowed = known.allowed[kind.index()].cells(span);
            }
        }
        let line = |first, step, length| Line::<B, NAMED, SIX> { room, allowed, open, first, step, length };
        for row in 0..self.board.rows() {
            line(row * stride, 1, self.board.columns()).walk::<false>(&weights, counts);
        }
        for column in 0..self.board.columns() {
            line(column, stride, self.board.rows()).walk::<true>(&weights, counts);
        }
    }

    #[inline(always)]
    fn weights<B: Bits>(&self, kinds_afloat: &[Unary<B>], conditions: &Conditions<B>) -> Weights<B> {
        let (none_needed, one_needed) = (conditions.none_needed(), conditions.one_needed());
        let mut is_afloat = [none_needed.zeros(); SHIPS];
        let mut afloat = [Binary::zero(none_needed); LONGEST + 1];
        for ship in 0..SHIPS {
            if let Some((kind, rank)) = self.ships[ship] {
                is_afloat[ship] = kinds_afloat[kind.index()].0[rank];
            }
            afloat[LENGTHS[ship]].add_at(0, is_afloat[ship]);
        }
        Weights { none_needed, one_needed, is_afloat, afloat }
    }
}

/// A row or a column.
struct Line<'a, B, const NAMED: bool, const SIX: bool> {
    room: &'a [B],
    /// The cells that names on hits leave to each ship.
    allowed: [&'a [B]; SHIPS],
    open: &'a [B],
    first: usize,
    step: usize,
    length: usize,
}

impl<B: Bits, const NAMED: bool, const SIX: bool> Line<'_, B, NAMED, SIX> {
    /// Writes the places along the line over each of its cells, or `ADDS` them to those along the other axis.
    #[inline(always)]
    fn walk<const ADDS: bool>(&self, weights: &Weights<B>, counts: &mut [[B; DIGITS]]) {
        let none = Binary::<B, 1>::zero(weights.none_needed);
        let mut owed = PendingCounts(none.resize(), none.resize(), none.resize(), none.resize(), none);
        if SIX {
            for position in 0..=self.length - 6 {
                self.visit::<ADDS, 6>(position, weights, &mut owed, counts);
            }
            self.visit::<ADDS, 5>(self.length - 5, weights, &mut owed, counts);
        } else {
            for position in 0..=self.length - 5 {
                self.visit::<ADDS, 5>(position, weights, &mut owed, counts);
            }
        }
        self.visit::<ADDS, 4>(self.length - 4, weights, &mut owed, counts);
        self.visit::<ADDS, 3>(self.length - 3, weights, &mut owed, counts);
        self.visit::<ADDS, 2>(self.length - 2, weights, &mut owed, counts);
        self.visit::<ADDS, 1>(self.length - 1, weights, &mut owed, counts);
    }

    /// Settles the count of a cell where ships up to `REACH` long can start.
    #[inline(always)]
    fn visit<const ADDS: bool, const REACH: usize>(
        &self,
        position: usize,
        weights: &Weights<B>,
        owed: &mut PendingCounts<B>,
        counts: &mut [[B; DIGITS]],
    ) {
        let cell = self.first + position * self.step;
        let [_, _, two, three, four, five, six] = self.starts::<REACH>(cell, weights);
        let over_five: Binary<B, 1> = six.resize();
        let over_four: Binary<B, 2> = over_five.plus(five.resize::<1>());
        let over_three: Binary<B, 2> = over_four.plus(four.resize::<1>());
        let over_two: Binary<B, 3> = over_three.plus(three);
        let all: Binary<B, 3> = over_two.plus(two.resize::<1>());
        let here: Binary<B, 5> = owed.0.plus(all);
        let later = PendingCounts(
            owed.1.plus(all),
            owed.2.plus(over_two),
            owed.3.plus(over_three),
            owed.4.plus(over_four),
            over_five,
        );
        *owed = if SIX { later } else { later.without_six() };
        counts[cell] = if ADDS { here.plus(Binary(counts[cell]).resize::<5>()) } else { here.resize() }.0;
    }

    /// By length, the ships that can start at a cell.
    #[inline(always)]
    fn starts<const REACH: usize>(&self, cell: usize, weights: &Weights<B>) -> [Binary<B, 2>; LONGEST + 1] {
        let mut ships = [Binary::zero(weights.none_needed); LONGEST + 1];
        let reach = (REACH - 1) * self.step + 1;
        let (room, open) = (&self.room[cell..][..reach], &self.open[cell..][..reach]);
        let (mut nearly_enough, mut enough, mut fits) = (weights.one_needed, weights.none_needed, room[0]);
        let mut counts_at_length = [fits.zeros(); LONGEST + 1];
        for along in 0..REACH {
            let open = open[along * self.step];
            fits &= room[along * self.step];
            enough |= nearly_enough & open;
            nearly_enough |= open;
            counts_at_length[along + 1] = fits & enough;
        }
        for (ship, &length) in LENGTHS.iter().enumerate() {
            if !NAMED {
                ships[length] = weights.afloat[length].within(counts_at_length[length]);
            } else if length <= REACH {
                let allowed = &self.allowed[ship][cell..][..reach];
                let mut lanes = counts_at_length[length] & weights.is_afloat[ship];
                for along in 0..length {
                    lanes &= allowed[along * self.step];
                }
                ships[length].add_at(0, lanes);
            }
        }
        ships
    }
}
