//! Between bitboards and arrays with an element for each cell. Bits become elements a byte at a time, by table.

use std::array;

use crate::{Bitboard, Board, Fault, LARGE, View};

/// One of a [`View`]'s sets of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// [`View::untried`].
    Untried,
    /// [`View::hits`].
    Hits,
    /// [`View::misses`].
    Misses,
    /// [`View::open_hits`].
    OpenHits,
    /// [`View::pending`].
    Pending,
    /// [`View::unknown`].
    Unknown,
}

impl Layer {
    #[inline(always)]
    fn of<const W: usize>(self, view: &View<W>) -> Bitboard<W> {
        match self {
            Self::Untried => view.untried(),
            Self::Hits => view.hits(),
            Self::Misses => view.misses(),
            Self::OpenHits => view.open_hits(),
            Self::Pending => view.pending(),
            Self::Unknown => view.unknown(),
        }
    }
}

/// An array element that says whether a cell is in a set: `bool`, or 0 and 1 as `u8`, `i8` or `f32`.
pub trait Flag: Copy + 'static {
    /// The eight bits of each byte, lowest first.
    const OF_BYTE: &'static [[Self; 8]; 256];
}

const fn flags_of_bytes<T: Copy>(no: T, yes: T) -> [[T; 8]; 256] {
    let (mut table, mut index) = ([[no; 8]; 256], 0);
    while index < 256 * 8 {
        if (index / 8) >> (index % 8) & 1 == 1 {
            table[index / 8][index % 8] = yes;
        }
        index += 1;
    }
    table
}

macro_rules! flags {
    ($($type:ty: $no:literal $yes:literal),+) => {
        $(impl Flag for $type {
            const OF_BYTE: &'static [[Self; 8]; 256] = &flags_of_bytes($no, $yes);
        })+
    };
}

flags!(bool: false true, u8: 0 1, i8: 0 1, f32: 0.0 1.0);

/// The elements that one store writes.
const RUN: usize = 16;

/// Writes a board at the start of `out`, from the run of elements that begins at each row and column.
///
/// A whole run is quicker to store than part of one. What spills past the end of a row is overwritten by the next.
#[inline(always)]
fn write_board<T: Copy, const W: usize>(board: Board, out: &mut [T], run: impl Fn(usize, usize) -> [T; RUN]) {
    let (stride, columns) = (Bitboard::<W>::STRIDE, board.columns());
    if out.len() < board.area() + RUN {
        return write_last_board(board, out, &run);
    }
    for row in (0..Bitboard::<W>::ROWS).take_while(|&row| row < board.rows()) {
        out[row * columns..][..RUN].copy_from_slice(&run(row, 0));
        if stride > RUN && columns > RUN {
            out[row * columns + RUN..][..RUN].copy_from_slice(&run(row, RUN));
        }
    }
}

/// At the end of the array there is no room to spill.
#[cold]
fn write_last_board<T: Copy>(board: Board, out: &mut [T], run: &dyn Fn(usize, usize) -> [T; RUN]) {
    for (row, out) in out[..board.area()].chunks_mut(board.columns()).enumerate() {
        for (part, out) in out.chunks_mut(RUN).enumerate() {
            out.copy_from_slice(&run(row, part * RUN)[..out.len()]);
        }
    }
}

pub(super) fn write_layers<T: Flag, const W: usize>(
    views: &[View<W>],
    layers: &[Layer],
    board: Board,
    mut out: &mut [T],
) {
    for view in views {
        for layer in layers {
            let cells = layer.of(view);
            write_board::<T, W>(board, out, move |row, column| {
                let bits = (cells.row(row) >> column).to_le_bytes();
                let halves = [T::OF_BYTE[usize::from(bits[0])], T::OF_BYTE[usize::from(bits[1])]];
                *halves.as_flattened().first_chunk().expect("two bytes make a run")
            });
            out = &mut out[board.area()..];
        }
    }
}

pub(super) fn write_cover<const W: usize>(
    views: &[View<W>],
    length: usize,
    hits: usize,
    board: Board,
    out: &mut [f32],
) {
    // A byte for each bit of a bitboard, and room for a run that starts in its last row.
    let mut counts = [[0; 8]; 8 * LARGE + RUN / 8];
    for (slot, view) in views.iter().enumerate() {
        let out = &mut out[slot * board.area()..];
        let places = view.places_for_length(length).through(view.open_hits(), hits);
        if places.is_empty() {
            out[..board.area()].fill(0.0);
            continue;
        }
        let digits = places.cover().0;
        // A count is at most twice the length, so the higher digits are 0.
        let digits = &digits[..digits.len().min((2 * length).ilog2() as usize + 1)];
        for (word, counts) in counts.as_chunks_mut::<8>().0[..W].iter_mut().enumerate() {
            // Eight counts side by side in each word, built from the highest digit down.
            let mut sums = [0u64; 8];
            for digit in digits.iter().rev() {
                for (sum, byte) in sums.iter_mut().zip(digit.word(word).to_le_bytes()) {
                    *sum = 2 * *sum + u64::from_le_bytes(u8::OF_BYTE[usize::from(byte)]);
                }
            }
            *counts = sums.map(u64::to_le_bytes);
        }
        let counts = counts.as_flattened();
        write_board::<f32, W>(board, out, |row, column| {
            let run = &counts[row * Bitboard::<W>::STRIDE + column..][..RUN];
            array::from_fn(|index| run[index].into())
        });
    }
}

/// The untried cells with the highest score.
#[inline]
pub(super) fn best_cells<T: Copy + PartialOrd, const W: usize>(
    view: &View<W>,
    scores: &[T],
) -> Result<Bitboard<W>, Fault> {
    let (board, untried) = (view.rules().board(), view.untried());
    let score = |cell| scores[board.index(cell)];
    let mut highest = score(untried.first().ok_or(Fault::GameOver)?);
    let mut has_nan = false;
    untried.for_each_index(board, |index| {
        let score = scores[index];
        highest = if score > highest { score } else { highest };
        has_nan |= is_nan(score);
    });
    if let Some(cell) = untried.into_iter().take_while(|_| has_nan).find(|&cell| is_nan(score(cell))) {
        return Err(Fault::Failed(format!("gave {cell} a score that is not a number")));
    }
    Ok(untried.filter_indices(board, |index| scores[index] == highest))
}

#[inline(always)]
fn is_nan<T: PartialOrd>(score: T) -> bool {
    score.partial_cmp(&score).is_none()
}
