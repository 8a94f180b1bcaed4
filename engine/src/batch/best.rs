//! From an array of scores to the best untried cells, in loops without branches that compile to vector code.

use super::arrays::{RUN, write_set};
use crate::{Bitboard, Board, Fault, View, bitboard::pack_flags};

const LANES: usize = 4;

/// Working space: a flag for each cell, and room to go past the last.
pub(super) struct Flags([bool; Board::MAX_SIDE * Board::MAX_SIDE + 2 * RUN]);

impl Flags {
    pub(super) fn new() -> Self {
        Self([false; _])
    }
}

/// The untried cells with the highest score.
#[inline]
pub(super) fn best_cells<T: Copy + PartialOrd, const W: usize>(
    view: &View<W>,
    scores: &[T],
    Flags(flags): &mut Flags,
) -> Result<Bitboard<W>, Fault> {
    let (board, untried) = (view.rules().board(), view.untried());
    let score = |cell| scores[board.index(cell)];
    let some_score = score(untried.first().ok_or(Fault::GameOver)?);
    write_set(untried, board, flags);
    let highest = highest_flagged(scores, flags, some_score);

    let mut has_nan = false;
    for (flag, &score) in flags.iter_mut().zip(scores) {
        *flag = score == highest;
        has_nan |= is_nan(score);
    }
    if has_nan && let Some(cell) = untried.into_iter().find(|&cell| is_nan(score(cell))) {
        return Err(Fault::Failed(format!("gave {cell} a score that is not a number")));
    }
    Ok(read_set(board, flags) & untried)
}

#[inline(always)]
fn highest_flagged<T: Copy + PartialOrd>(scores: &[T], flags: &[bool], floor: T) -> T {
    let higher = |one: T, other: T| if one > other { one } else { other };
    let flagged = |score: T, flag: bool| if flag { score } else { floor };
    let (scores, last_scores) = scores.as_chunks::<LANES>();
    let mut lanes = [floor; LANES];
    for (scores, flags) in scores.iter().zip(flags.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] = higher(flagged(scores[lane], flags[lane]), lanes[lane]);
        }
    }
    let last =
        last_scores.iter().zip(&flags[scores.len() * LANES..]).map(|(&score, &flag)| flagged(score, flag));
    last.fold(lanes.into_iter().fold(floor, higher), higher)
}

/// The flagged cells, and perhaps some to the right of the board.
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
