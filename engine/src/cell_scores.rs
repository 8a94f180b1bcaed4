//! A number for every cell, bit-sliced: one bitboard for each binary digit.
//!
//! ```text
//!   numbers     digit 0    digit 1
//!   0 1 2 3     . x . x    . . x x
//! ```
//!
//! One pass of a ripple-carry adder over the digits then adds to all the cells at once.

use crate::{Bitboard, Cell};

/// A cell lies under at most 13 places of one line along each axis, so five digits are enough for lines.
/// Twice as many hold the 8 × 64 places of any shape.
const COVER_DIGITS: usize = 5;
const SCORE_DIGITS: usize = 32;

/// For each cell, how many places of one ship cover it. [`View::cover`](crate::View::cover) makes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cover<const W: usize> {
    pub(crate) low: Digits<W>,
    /// It is `None` until a count needs it.
    high: Option<Digits<W>>,
}

type Digits<const W: usize> = [Bitboard<W>; COVER_DIGITS];

impl<const W: usize> Cover<W> {
    /// Adds 1 on the cells of each set, for a line.
    #[inline(always)]
    pub(crate) fn add_pair(&mut self, one: Bitboard<W>, other: Bitboard<W>) {
        let carry;
        (self.low[0], carry) = full_adder(self.low[0], one, other);
        increment(&mut self.low[1..], carry);
    }

    /// The most that the low digits hold.
    pub(crate) const MOST_LOW: usize = (1 << COVER_DIGITS) - 1;

    /// Adds 1 on some cells, where no count passes [`Self::MOST_LOW`].
    #[inline(always)]
    pub(crate) fn add_low(&mut self, cells: Bitboard<W>) {
        increment(&mut self.low, cells);
    }

    /// Adds 1 on some cells.
    #[inline(always)]
    pub(crate) fn add_one(&mut self, cells: Bitboard<W>) {
        let carry = increment(&mut self.low, cells);
        if !carry.is_empty() {
            increment(self.high.get_or_insert_default(), carry);
        }
    }

    /// The digits, lowest first.
    pub(crate) fn digits(&self) -> impl DoubleEndedIterator<Item = &Bitboard<W>> {
        self.low.iter().chain(self.high.iter().flatten())
    }

    /// The places that cover a cell.
    pub fn at(&self, cell: Cell) -> u32 {
        number_at(self.digits(), cell)
    }

    /// The cells under at least one place.
    #[inline(always)]
    pub fn cells(&self) -> Bitboard<W> {
        self.high.as_ref().map_or(Bitboard::EMPTY, nonzero) | nonzero(&self.low)
    }
}

/// Adds 1 on some cells, and returns those that overflow.
#[inline(always)]
fn increment<const W: usize>(digits: &mut [Bitboard<W>], mut carry: Bitboard<W>) -> Bitboard<W> {
    for digit in digits {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    carry
}

#[inline(always)]
fn nonzero<const W: usize>(digits: &Digits<W>) -> Bitboard<W> {
    digits.iter().fold(Bitboard::EMPTY, |cells, &digit| cells | digit)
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
    /// If the weight is 2²⁷ or more, or 2²² or more for a cover of over 31 places, or if a score reaches 2³².
    #[inline(always)]
    pub fn add(&mut self, cover: Cover<W>, weight: usize) {
        self.add_digits(cover.low, weight);
        if let Some(high) = cover.high {
            self.add_high_digits(high, weight);
        }
    }

    #[cold]
    fn add_high_digits(&mut self, high: Digits<W>, weight: usize) {
        self.add_digits(high, weight << COVER_DIGITS);
    }

    #[inline(always)]
    fn add_digits(&mut self, digits: Digits<W>, mut weight: usize) {
        assert!(weight >> (SCORE_DIGITS - COVER_DIGITS) == 0, "a weight is below 2^27");
        if nonzero(&digits).is_empty() {
            return;
        }
        // Long multiplication: one shifted addition for each set bit of the weight.
        while weight != 0 {
            let (shift, mut carry) = (weight.trailing_zeros() as usize, Bitboard::EMPTY);
            weight &= weight - 1;
            let mut next = shift + COVER_DIGITS;
            for (digit, added) in self.digits[shift..next].iter_mut().zip(digits) {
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
        number_at(self.digits[..self.used].iter(), cell)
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

fn number_at<'a, const W: usize>(
    digits: impl DoubleEndedIterator<Item = &'a Bitboard<W>>,
    cell: Cell,
) -> u32 {
    digits.rev().fold(0, |number, digit| 2 * number + u32::from(digit.contains(cell)))
}
