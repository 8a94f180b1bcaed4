//! From bitboards to arrays with an element for each cell. Bits become elements a byte at a time, by table.

use std::array;

use crate::{Bitboard, Board, LARGE, View, WhichShips};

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
    /// [`View::wrecks`].
    Wrecks,
    /// [`View::blocked`].
    Blocked,
}

impl Layer {
    /// The layers of a drawn board, with their marks and what those mean. Each is drawn over those before it.
    pub const MARKS: [(Self, char, &'static str); 7] = [
        (Self::Untried, '.', "untried"),
        (Self::Blocked, '^', "blocked"),
        (Self::Wrecks, '+', "wreck"),
        (Self::Pending, '?', "pending"),
        (Self::Hits, '#', "sunk"),
        (Self::OpenHits, 'X', "hit"),
        (Self::Misses, 'o', "miss"),
    ];

    #[inline(always)]
    pub(super) fn of<const W: usize>(self, view: &View<W>) -> Bitboard<W> {
        match self {
            Self::Untried => view.untried(),
            Self::Hits => view.hits(),
            Self::Misses => view.misses(),
            Self::OpenHits => view.open_hits(),
            Self::Pending => view.pending(),
            Self::Unknown => view.unknown(),
            Self::Wrecks => view.wrecks(),
            Self::Blocked => view.blocked(),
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

/// The most elements that one store writes.
pub(super) const RUN: usize = 16;

/// Writes a board at the start of `out`. `run` gives the elements of a row from some column on.
///
/// A whole run is quicker to store than part of one. What spills past the end of a row is overwritten by the next.
#[inline(always)]
fn write_board<T: Copy, R: Copy, const W: usize, const N: usize>(
    board: Board,
    out: &mut [T],
    rows: impl Iterator<Item = R>,
    run: impl Fn(R, usize) -> [T; N],
) {
    for (index, row) in (0..board.rows()).zip(rows) {
        for column in (0..Bitboard::<W>::STRIDE - 1).step_by(N).take_while(|&column| column < board.columns())
        {
            let (at, run) = (index * board.columns() + column, run(row, column));
            match out[at..].first_chunk_mut() {
                Some(room) => *room = run,
                None => store_what_fits(&mut out[at..], run),
            }
        }
    }
}

// Inlined, it would be merged with the whole store, and both would call `memmove`.
#[cold]
#[inline(never)]
fn store_what_fits<T: Copy, const N: usize>(out: &mut [T], run: [T; N]) {
    out.copy_from_slice(&run[..out.len()]);
}

#[inline(always)]
pub(super) fn write_set<T: Flag, const W: usize>(cells: Bitboard<W>, board: Board, out: &mut [T]) {
    write_board::<T, _, W, 8>(board, out, cells.rows(), |row, column| {
        T::OF_BYTE[usize::from((row >> column) as u8)]
    });
}

pub(super) fn write_layers<T: Flag, const W: usize>(
    views: &[View<W>],
    layers: &[Layer],
    board: Board,
    mut out: &mut [T],
) {
    for view in views {
        for layer in layers {
            write_set(layer.of(view), board, out);
            out = &mut out[board.area()..];
        }
    }
}

#[inline(always)]
pub(super) fn write_cover<const W: usize>(
    views: &[View<W>],
    ships: WhichShips,
    hits: usize,
    board: Board,
    out: &mut [f32],
) {
    // A byte for each bit of a bitboard, and room for a run that starts in its last row.
    let mut counts = [[0; 8]; 8 * LARGE + RUN / 8];
    for (slot, view) in views.iter().enumerate() {
        let out = &mut out[slot * board.area()..];
        let places = view.places_of_lines(ships).through(view.open_hits(), hits);
        if places.is_empty() {
            out[..board.area()].fill(0.0);
            continue;
        }
        let digits = places.cover().low;
        // A count is at most twice the length, so the higher digits are 0.
        let digits = &digits[..digits.len().min((2 * ships.length()).ilog2() as usize + 1)];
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
        write_board::<f32, _, W, RUN>(board, out, 0.., |row: usize, column| {
            let run = &counts[row * Bitboard::<W>::STRIDE + column..][..RUN];
            array::from_fn(|index| run[index].into())
        });
    }
}

pub(super) fn write_cover_of_shapes<const W: usize>(
    views: &[View<W>],
    ships: WhichShips,
    hits: usize,
    board: Board,
    out: &mut [f32],
) {
    out.fill(0.0);
    for (view, out) in views.iter().zip(out.chunks_exact_mut(board.area())) {
        for places in view.places_by_shape(ships) {
            for (power, digit) in places.through(view.open_hits(), hits).cover().digits().enumerate() {
                digit.into_iter().for_each(|cell| out[board.index(cell)] += f32::from(1u16 << power));
            }
        }
    }
}
