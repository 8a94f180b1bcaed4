//! From an array of scores to the best untried cells, in loops without branches that compile to vector code.

use std::hint::select_unpredictable;

use super::arrays::{RUN, write_set};
use crate::{Bitboard, Board, Fault, View, bitboard::pack_flags};

const LANES: usize = 8;

/// Working space: a flag for each cell, and room to go past the last.
pub(super) struct Flags([bool; Board::MAX_SIDE * Board::MAX_SIDE + 2 * RUN]);

impl Flags {
    pub(super) fn new() -> Self {
        Self([false; _])
    }
}

/// The untried cells with the highest score, of the board at the start of `scores`. `contenders` is working space.
#[inline]
pub(super) fn best_cells<T: Copy + PartialOrd, const W: usize>(
    view: &View<W>,
    scores: &[T],
    Flags(flags): &mut Flags,
    contenders: &mut Vec<T>,
) -> Result<Bitboard<W>, Fault> {
    let (board, untried) = (view.rules().board(), view.untried());
    let scores = &scores[..board.area()];
    let score = |cell| scores[board.index(cell)];
    let some_score = score(untried.first().ok_or(Fault::GameOver)?);
    write_set(untried, board, flags);
    // Any untried cell's score stands in for the tried ones, and fills the last lanes.
    contenders.clear();
    let pairs = scores.iter().zip(&*flags);
    contenders.extend(pairs.map(|(&score, &is_untried)| select_unpredictable(is_untried, score, some_score)));
    contenders.resize(board.area().next_multiple_of(LANES), some_score);
    let highest = highest(contenders.as_chunks().0);

    let mut has_nan = false;
    for (flag, &score) in flags.iter_mut().zip(&*contenders) {
        *flag = score == highest;
        has_nan |= is_nan(score);
    }
    if has_nan && let Some(cell) = untried.into_iter().find(|&cell| is_nan(score(cell))) {
        return Err(Fault::Failed(format!("gave {cell} a score that is not a number")));
    }
    Ok(read_set(board, flags) & untried)
}

/// The untried cells that are flagged on the board at the start of `flags`, or all of them if none is.
#[inline]
pub(super) fn flagged_cells<const W: usize>(view: &View<W>, flags: &[bool]) -> Result<Bitboard<W>, Fault> {
    let (board, untried) = (view.rules().board(), view.untried());
    if untried.is_empty() {
        return Err(Fault::GameOver);
    }
    let flagged = if flags.len() >= board.area() + 2 * RUN {
        read_set(board, flags)
    } else {
        let Flags(mut padded) = Flags::new();
        padded[..flags.len()].copy_from_slice(flags);
        read_set(board, &padded)
    };
    Ok((flagged & untried).or(untried))
}

#[inline(always)]
fn highest<T: Copy + PartialOrd>(scores: &[[T; LANES]]) -> T {
    let higher = |one: T, other: T| if one > other { one } else { other };
    let mut lanes = scores[0];
    for scores in scores {
        for lane in 0..LANES {
            lanes[lane] = higher(scores[lane], lanes[lane]);
        }
    }
    lanes.into_iter().fold(lanes[0], higher)
}

/// The flagged cells, and perhaps some to the right of the board. It reads up to two runs past the last cell.
#[inline(always)]
fn read_set<const W: usize>(board: Board, flags: &[bool]) -> Bitboard<W> {
    (0..board.rows()).rev().fold(Bitboard::EMPTY, |cells, row| {
        let eights = flags[row * board.columns()..].as_chunks::<8>().0;
        let eights = eights[..Bitboard::<W>::STRIDE.div_ceil(8)].iter().rev();
        cells.with_top_row(eights.fold(0, |bits, &eight| bits << 8 | u32::from(pack_flags(eight))))
    })
}

#[inline(always)]
fn is_nan<T: PartialOrd>(score: T) -> bool {
    score.partial_cmp(&score).is_none()
}
