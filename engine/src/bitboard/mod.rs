mod moves;

use std::{array, fmt, hint::select_unpredictable, ops};

use crate::{Axis, Board, Cell, Place, Rules};

/// The words in a bitboard for up to 11 rows of 10 columns.
pub const SMALL: usize = 2;
/// The words in a bitboard for up to 16 rows of 15 columns.
pub const MEDIUM: usize = 4;
/// The words in a bitboard for any board.
pub const LARGE: usize = 11;

/// Evaluates an expression with a constant set to the narrowest width that holds a board.
///
/// ```
/// use gunnery_engine::{Bitboard, Rules, with_width};
///
/// let board = Rules::classic().board();
/// assert_eq!(with_width!(board, W => Bitboard::<W>::full(board).count()), 100);
/// ```
#[macro_export]
macro_rules! with_width {
    ($board:expr, $width:ident => $body:expr) => {{
        let board: $crate::Board = $board;
        if $crate::Bitboard::<{ $crate::SMALL }>::holds(board) {
            const $width: usize = $crate::SMALL;
            $body
        } else if $crate::Bitboard::<{ $crate::MEDIUM }>::holds(board) {
            const $width: usize = $crate::MEDIUM;
            $body
        } else {
            const $width: usize = $crate::LARGE;
            $body
        }
    }};
}

/// A set of cells, one bit each, in `W` words. Combine sets with `&`, `|`, `^` and `-`.
///
/// A set does not know the board's size, so a step right or down can leave the board:
/// intersect the result with a set that is on it. No step wraps round an edge.
///
/// ```
/// use gunnery_engine::{Bitboard, SMALL};
///
/// let hit = Bitboard::<SMALL>::drawn("
///     . . .
///     x . .
/// ");
/// assert_eq!(hit.neighbours(), Bitboard::drawn("
///     x . .
///     . x .
///     x . .
/// "));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard<const W: usize>([u64; W]);

impl<const W: usize> Bitboard<W> {
    /// The set with no cells.
    pub const EMPTY: Self = Self([0; W]);

    /// The bits from one row to the next. The last bit of a row stays empty, and stops a step from wrapping.
    ///
    /// ```text
    ///    0  1 ...  9 | 10    with a stride of 11, a step right is a shift by 1,
    ///   11 12 ... 20 | 21    and a step down is a shift by 11
    /// ```
    pub(crate) const STRIDE: usize = match W {
        SMALL => 11,
        MEDIUM => 16,
        LARGE => 27,
        _ => panic!("a bitboard is SMALL, MEDIUM or LARGE"),
    };
    const ROWS: usize = W * 64 / Self::STRIDE;
    const GRID: Self = Self::rectangle(Self::ROWS, Self::STRIDE - 1);

    const fn rectangle(rows: usize, columns: usize) -> Self {
        let (mut words, mut row) = ([0; W], 0);
        while row < rows {
            let first = row * Self::STRIDE;
            let bits = ((1u128 << columns) - 1) << (first % 64);
            words[first / 64] |= bits as u64;
            if first / 64 + 1 < W {
                words[first / 64 + 1] |= (bits >> 64) as u64;
            }
            row += 1;
        }
        Self(words)
    }

    /// Whether this width has room for the board.
    pub const fn holds(board: Board) -> bool {
        board.rows() <= Self::ROWS && board.columns() < Self::STRIDE
    }

    /// Every cell of the board.
    ///
    /// # Panics
    /// If this width does not [hold](Self::holds) the board.
    pub fn full(board: Board) -> Self {
        assert!(Self::holds(board), "a {board} board needs a wider bitboard");
        Self::rectangle(board.rows(), board.columns())
    }

    /// Every cell that the rules do not block.
    pub fn open(rules: &Rules) -> Self {
        Self::full(rules.board()) - rules.blocked().iter().copied().collect()
    }

    /// Reads a drawing: a line a row, `.` for a cell outside the set, and any other mark for one inside.
    pub fn drawn(drawing: &str) -> Self {
        let rows = drawing.lines().filter(|line| !line.trim().is_empty()).enumerate();
        rows.flat_map(|(row, line)| {
            let marks = line.chars().filter(|mark| !mark.is_whitespace()).enumerate();
            marks.filter(|&(_, mark)| mark != '.').map(move |(column, _)| Cell::new(row, column))
        })
        .collect()
    }

    /// Whether the set has no cells.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The number of cells.
    #[inline]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.intersects(cell.into())
    }

    /// Whether the sets share a cell.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// This set, or `other` if this one is empty.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        if self.is_empty() { other } else { self }
    }

    /// The first cell, row by row.
    #[inline]
    pub fn first(self) -> Option<Cell> {
        self.into_iter().next()
    }

    /// The cell with `index` cells before it, row by row.
    #[inline]
    pub fn nth(self, index: usize) -> Option<Cell> {
        // The word is found without a branch, since a random index would defeat prediction.
        let (mut before, mut found) = (0, (0, 0));
        for (word, bits) in self.0.iter().enumerate() {
            found = select_unpredictable(before <= index, (word, before), found);
            before += bits.count_ones() as usize;
        }
        let (word, skipped) = found;
        (index < before).then(|| Self::cell(word * 64 + nth_bit(self.0[word], index - skipped)))
    }

    #[inline]
    pub(crate) fn word(self, index: usize) -> u64 {
        self.0[index]
    }

    /// The bits of each row from the top, without end. A row's first column is the lowest bit,
    /// and the bits above its last are those of later rows.
    #[inline]
    pub(crate) fn rows(mut self) -> impl Iterator<Item = u32> {
        std::iter::repeat_with(move || {
            let row = self.0[0] as u32;
            self = self.shifted_back(Axis::Vertical);
            row
        })
    }

    /// Moves every cell one row down, and puts these bits in the top row.
    #[inline]
    pub(crate) fn with_top_row(self, bits: u32) -> Self {
        let mut moved = self.shifted_forward(Axis::Vertical);
        moved.0[0] |= u64::from(bits) & ((1 << (Self::STRIDE - 1)) - 1);
        moved
    }

    #[inline]
    const fn cell(bit: usize) -> Cell {
        Cell::new(bit / Self::STRIDE, bit % Self::STRIDE)
    }
}

/// Eight flags as bits, the first lowest. The multiplication gathers the lowest bit of each byte into the top byte.
#[inline]
pub(crate) fn pack_flags(flags: [bool; 8]) -> u8 {
    (u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The position of the set bit with `index` set bits below it, by Vigna's broadword selection:
/// `pdep` and `popcnt` are not on every CPU.
#[inline]
fn nth_bit(bits: u64, index: usize) -> usize {
    const LOWS: u64 = 0x0101_0101_0101_0101;
    const HIGHS: u64 = LOWS << 7;
    /// For each byte, the positions of its set bits.
    static POSITIONS: [[u8; 8]; 256] = {
        let (mut positions, mut pair) = ([[0; 8]; 256], 0);
        while pair < 256 * 8 {
            let (byte, bit) = (pair / 8, pair % 8);
            // What a clear bit writes, the next set one overwrites.
            positions[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
            pair += 1;
        }
        positions
    };
    let twos = bits - (bits >> 1 & (0x55 * LOWS));
    let fours = (twos & (0x33 * LOWS)) + (twos >> 2 & (0x33 * LOWS));
    // Each byte of this counts the set bits up to the end of that byte.
    let totals = ((fours + (fours >> 4)) & (0x0f * LOWS)).wrapping_mul(LOWS);
    let past_index = !(((index as u64 * LOWS) | HIGHS) - totals) & HIGHS;
    let byte_start = past_index.trailing_zeros() as usize & 56;
    let skipped = (totals << 8 >> byte_start) as u8;
    byte_start
        + usize::from(POSITIONS[usize::from((bits >> byte_start) as u8)][(index - usize::from(skipped)) % 8])
}

impl<const W: usize> Default for Bitboard<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> From<Cell> for Bitboard<W> {
    /// The set of one cell, or the empty set if the width has no room for it.
    #[inline]
    fn from(cell: Cell) -> Self {
        let fits = (cell.row() < Self::ROWS) & (cell.column() < Self::STRIDE - 1);
        let bit = cell.row() * Self::STRIDE + cell.column();
        Self(array::from_fn(|word| u64::from(fits & (word == bit / 64)) << (bit % 64)))
    }
}

impl<const W: usize> From<Place> for Bitboard<W> {
    #[inline]
    fn from(place: Place) -> Self {
        if place.is_line() {
            Self::from(place.start()).covered(place.length(), place.axis())
        } else {
            place.cells().collect()
        }
    }
}

impl<const W: usize> FromIterator<Cell> for Bitboard<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell.into())
    }
}

/// The cells of a [`Bitboard`], row by row.
#[derive(Clone, Debug)]
pub struct Cells<const W: usize>(Bitboard<W>);

impl<const W: usize> IntoIterator for Bitboard<W> {
    type Item = Cell;
    type IntoIter = Cells<W>;

    #[inline]
    fn into_iter(self) -> Cells<W> {
        Cells(self)
    }
}

impl<const W: usize> Iterator for Cells<W> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let (word, bits) = self.0.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let bit = bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(Bitboard::<W>::cell(word * 64 + bit))
    }

    /// Takes one word at a time, which `next` cannot keep in a register.
    #[inline]
    fn fold<T, F: FnMut(T, Cell) -> T>(self, mut folded: T, mut fold: F) -> T {
        for (word, &(mut bits)) in self.0.0.iter().enumerate() {
            while bits != 0 {
                folded = fold(folded, Bitboard::<W>::cell(word * 64 + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        folded
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> ops::$trait for Bitboard<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
            }
        }

        impl<const W: usize> ops::$assign_trait for Bitboard<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<const W: usize> fmt::Debug for Bitboard<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_cell_has_its_true_neighbours<const W: usize>(rows: usize, columns: usize) {
        let board = Board::new(rows, columns).unwrap();
        let full = Bitboard::<W>::full(board);
        assert!(full.into_iter().eq(board.cells()));
        for (index, cell) in board.cells().enumerate() {
            let beside =
                |other: &Cell| cell.row().abs_diff(other.row()) + cell.column().abs_diff(other.column()) == 1;
            assert_eq!(Bitboard::from(cell).neighbours() & full, board.cells().filter(beside).collect());
            assert_eq!(full.nth(index), Some(cell));
        }
        assert_eq!(full.nth(board.area()), None);
    }

    #[test]
    fn no_step_wraps_round_an_edge_at_any_width() {
        every_cell_has_its_true_neighbours::<SMALL>(11, 10);
        every_cell_has_its_true_neighbours::<MEDIUM>(16, 15);
        every_cell_has_its_true_neighbours::<LARGE>(26, 26);
    }

    #[test]
    fn a_ship_starts_only_where_all_of_it_fits() {
        let room = Bitboard::<SMALL>::drawn(
            "x x x x .
             x x . x x
             x . . . .",
        );
        assert_eq!(room.starts(3, Axis::Horizontal), Bitboard::drawn("x x"));
        assert_eq!(room.starts(3, Axis::Vertical), Bitboard::drawn("x"));
    }
}
