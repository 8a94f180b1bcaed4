//! A number for every cell, bit-sliced: one bitboard for each binary digit.
//!
//! ```text
//!   numbers     digit 0    digit 1
//!   0 1 2 3     . x . x    . . x x
//! ```
//!
//! One pass of a ripple-carry adder over the digits then adds to all the cells at once.

use crate::{Bitboard, Cell};

/// A cell lies under at most 13 places of one length along each axis, so five digits never overflow.
const COVER_DIGITS: usize = 5;
const SCORE_DIGITS: usize = 32;

/// For each cell, how many places of one ship cover it. [`View::cover`](crate::View::cover) makes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cover<const W: usize>(pub(crate) [Bitboard<W>; COVER_DIGITS]);

impl<const W: usize> Cover<W> {
    /// Adds 1 on the cells of each set.
    #[inline(always)]
    pub(crate) fn add_pair(&mut self, one: Bitboard<W>, other: Bitboard<W>) {
        let mut carry;
        (self.0[0], carry) = full_adder(self.0[0], one, other);
        for digit in &mut self.0[1..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// The places that cover a cell.
    pub fn at(&self, cell: Cell) -> u32 {
        number_at(&self.0, cell)
    }

    /// The cells under at least one place.
    #[inline(always)]
    pub fn cells(&self) -> Bitboard<W> {
        self.0.iter().fold(Bitboard::EMPTY, |cells, &digit| cells | digit)
    }
}

/// A weighted sum of [`Cover`]s, from which to take the best cells.
///
/// ```
/// use gunnery_engine::{CellScores, Rules, SMALL, View};
///
/// let view = View::<SMALL>::new(&Rules::classic());
/// let mut scores = CellScores::new();
/// for (kind, ships) in view.afloat() {
///     scores.add(view.cover(kind, 0), ships);
/// }
/// assert_eq!(scores.at("A1".parse()?), 10);
/// assert_eq!(format!("{:?}", scores.best(view.untried())), "{E5, E6, F5, F6}");
/// # Ok::<(), gunnery_engine::ParseCellError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CellScores<const W: usize> {
    digits: [Bitboard<W>; SCORE_DIGITS],
    /// The digits from this one up are all 0.
    used: usize,
}

impl<const W: usize> CellScores<W> {
    /// 0 for every cell.
    #[inline(always)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `weight` times the cover to each cell.
    ///
    /// # Panics
    /// If the weight is 2²⁷ or more, or a score reaches 2³².
    #[inline(always)]
    pub fn add(&mut self, cover: Cover<W>, mut weight: usize) {
        assert!(weight >> (SCORE_DIGITS - COVER_DIGITS) == 0, "a weight is below 2^27");
        if cover.cells().is_empty() {
            return;
        }
        // Long multiplication: one shifted addition for each set bit of the weight.
        while weight != 0 {
            let (shift, mut carry) = (weight.trailing_zeros() as usize, Bitboard::EMPTY);
            weight &= weight - 1;
            let mut next = shift + COVER_DIGITS;
            for (digit, added) in self.digits[shift..next].iter_mut().zip(cover.0) {
                (*digit, carry) = full_adder(*digit, added, carry);
            }
            while !carry.is_empty() {
                let digit = self.digits.get_mut(next).expect("a score is below 2^32");
                (*digit, carry) = (*digit ^ carry, *digit & carry);
                next += 1;
            }
            self.used = self.used.max(next);
        }
    }

    /// The score of a cell.
    pub fn at(&self, cell: Cell) -> u32 {
        number_at(&self.digits[..self.used], cell)
    }

    /// Those cells of `among` that have its highest score.
    #[inline]
    pub fn best(&self, among: Bitboard<W>) -> Bitboard<W> {
        self.digits[..self.used].iter().rev().fold(among, |best, &digit| (best & digit).or(best))
    }
}

/// The sum and the carry of three bits, for each cell.
#[inline(always)]
fn full_adder<const W: usize>(a: Bitboard<W>, b: Bitboard<W>, c: Bitboard<W>) -> (Bitboard<W>, Bitboard<W>) {
    let half = a ^ b;
    (half ^ c, (a & b) | (half & c))
}

fn number_at<const W: usize>(digits: &[Bitboard<W>], cell: Cell) -> u32 {
    digits.iter().rev().fold(0, |number, digit| 2 * number + u32::from(digit.contains(cell)))
}
