use std::{hint::select_unpredictable, ops::BitOr};

use crate::{Axis, Bitboard, Board, Cover, Place};

/// A set of places for a ship of one length, held as the cells where they start.
///
/// ```
/// use gunnery_engine::{Bitboard, PlaceSet, SMALL};
///
/// let room = Bitboard::<SMALL>::drawn("
///     x x x x
///     x . . .
///     x . . .
/// ");
/// let places = PlaceSet::within(room, 3);
/// assert_eq!(places.count(), 3);
/// assert_eq!(places.through(Bitboard::drawn(". . . x"), 1).nth(0), Some("A2-A4".parse()?));
/// assert_eq!(places.cover().at("A1".parse()?), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaceSet<const W: usize> {
    length: usize,
    across: Bitboard<W>,
    down: Bitboard<W>,
}

impl<const W: usize> PlaceSet<W> {
    /// The places of this length that lie wholly inside `room`. A ship of one cell counts as horizontal.
    #[inline]
    pub fn within(room: Bitboard<W>, length: usize) -> Self {
        if !(1..=Board::MAX_SIDE).contains(&length) {
            return Self { length: 1, across: Bitboard::EMPTY, down: Bitboard::EMPTY };
        }
        let (mut across, mut down) = (room, if length > 1 { room } else { Bitboard::EMPTY });
        for _ in 1..length {
            across = room & across.shifted_back(Axis::Horizontal);
            down = room & down.shifted_back(Axis::Vertical);
        }
        Self { length, across, down }
    }

    /// Where a ship that has just sunk may lie: wholly on `hits`, with one of the last volley's `fresh` hits.
    ///
    /// ```text
    ///   x x * x     If * sinks a ship of three, it lay on columns 1 to 3 or 2 to 4.
    /// ```
    #[inline]
    pub fn wrecks(hits: Bitboard<W>, fresh: Bitboard<W>, length: usize) -> Self {
        Self::within(hits, length).through(fresh, 1)
    }

    /// Those that cover at least this many of the `marked` cells.
    #[inline(always)]
    pub fn through(self, marked: Bitboard<W>, at_least: usize) -> Self {
        let Self { length, across, down } = self;
        let (across, down) = match at_least {
            0 => (across, down),
            1 => {
                // A mark that wraps round an edge reaches only starts whose ship would too.
                let (mut left, mut above) = (marked, marked);
                for _ in 1..length {
                    left = marked | left.shifted_back(Axis::Horizontal);
                    above = marked | above.shifted_back(Axis::Vertical);
                }
                (across & left, down & above)
            }
            2 => self.through_several::<2>(marked, 2),
            _ => self.through_many(marked, at_least),
        };
        Self { length, across, down }
    }

    /// It is seldom needed, and inlined it would slow the usual cases.
    #[inline(never)]
    fn through_many(self, marked: Bitboard<W>, at_least: usize) -> (Bitboard<W>, Bitboard<W>) {
        match at_least {
            _ if at_least > self.length => Default::default(),
            ..=4 => self.through_several::<4>(marked, at_least),
            _ => self.through_several::<{ Board::MAX_SIDE }>(marked, at_least),
        }
    }

    /// Slides the marks back along the ship, and counts them at each start in unary.
    #[inline]
    fn through_several<const MOST: usize>(
        self,
        marked: Bitboard<W>,
        at_least: usize,
    ) -> (Bitboard<W>, Bitboard<W>) {
        let along = |axis| {
            let (mut more_than, mut marked) = ([Bitboard::EMPTY; MOST], marked);
            for _ in 0..self.length {
                for count in (1..MOST).rev() {
                    more_than[count] |= more_than[count - 1] & marked;
                }
                more_than[0] |= marked;
                marked = marked.shifted_back(axis);
            }
            more_than[at_least - 1]
        };
        (self.across & along(Axis::Horizontal), self.down & along(Axis::Vertical))
    }

    /// The cells where the places along an axis start.
    #[inline]
    pub fn starts(self, axis: Axis) -> Bitboard<W> {
        if axis == Axis::Horizontal { self.across } else { self.down }
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        (self.across | self.down).is_empty()
    }

    /// The number of places.
    #[inline]
    pub fn count(self) -> usize {
        self.across.count() + self.down.count()
    }

    /// The place with `index` places before it in [`PlaceSet::iter`].
    #[inline]
    pub fn nth(self, index: usize) -> Option<Place> {
        let across = self.across.count();
        let (starts, axis, skipped) = select_unpredictable(
            index < across,
            (self.across, Axis::Horizontal, 0),
            (self.down, Axis::Vertical, across),
        );
        Some(Place::new(starts.nth(index - skipped)?, axis, self.length))
    }

    /// Every place: the horizontal ones first, each set row by row.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Place> + Clone + use<W> {
        let along =
            |axis| self.starts(axis).into_iter().map(move |start| Place::new(start, axis, self.length));
        along(Axis::Horizontal).chain(along(Axis::Vertical))
    }

    /// For each cell, how many of the places cover it.
    #[inline]
    pub fn cover(self) -> Cover<W> {
        let (mut across, mut down) = (self.across, self.down);
        let mut cover = Cover::default();
        cover.add_pair(across, down);
        for _ in 1..self.length {
            (across, down) = (across.shifted_forward(Axis::Horizontal), down.shifted_forward(Axis::Vertical));
            cover.add_pair(across, down);
        }
        cover
    }
}

impl<const W: usize> BitOr for PlaceSet<W> {
    type Output = Self;

    /// The places in either set.
    ///
    /// # Panics
    /// If their lengths differ.
    #[inline]
    fn bitor(self, other: Self) -> Self {
        assert_eq!(self.length, other.length, "the places have one length");
        Self { across: self.across | other.across, down: self.down | other.down, ..self }
    }
}
