//! Finds the cells with the highest count, one binary digit at a time from the top.
//!
//! ```text
//!   counts    101  011  110  110
//!   fours      x    .    x    x     some have this digit: the others drop out
//!   twos       .         x    x
//!   ones                 x    x     none has it: all stay
//! ```
//!
//! It takes a few cells at a time, which stay in registers, and the leader of the earlier ones competes beside them.

use arrayvec::ArrayVec;
use gunnery_engine::Board;

use super::bits::Bits;

/// The cells taken at a time. Every slice here is a multiple of it long, which even the least margin of a grid allows.
pub(super) const RUN: usize = 5;
const MOST_RUNS: usize = (Board::MAX_SIDE * (Board::MAX_SIDE + 1)).div_ceil(RUN);

/// Writes the `candidates` with the highest count, and of those the `preferred` if there are any.
/// Returns the lanes where that count is not 0.
#[inline(always)]
pub(super) fn keep_highest<B: Bits, const D: usize>(
    candidates: &[B],
    counts: &[[B; D]],
    preferred: &[B],
    best: &mut [B],
) -> B {
    let zeros = best[0].zeros();
    let best = best.as_chunks_mut::<RUN>().0;
    let (candidates, counts, preferred) =
        (candidates.as_chunks::<RUN>().0, counts.as_chunks::<RUN>().0, preferred.as_chunks::<RUN>().0);
    let (mut highest, mut is_preferred) = ([zeros; D], zeros);
    // For each run, the lanes where the earlier leader survives it.
    let mut survivals = ArrayVec::<B, MOST_RUNS>::new();
    for (run, best) in best.iter_mut().enumerate() {
        let (mut cells, mut leader) = (candidates[run], zeros.ones());
        for digit in (0..D).rev() {
            narrow(&mut cells, |cell| counts[run][cell][digit], &mut leader, &mut highest[digit]);
        }
        narrow(&mut cells, |cell| preferred[run][cell], &mut leader, &mut is_preferred);
        *best = cells;
        survivals.push(leader);
    }
    let mut unbeaten = zeros.ones();
    for (cells, &survived) in best.iter_mut().zip(&survivals).rev() {
        for cell in cells {
            *cell &= unbeaten;
        }
        unbeaten &= survived;
    }
    let mut counted = zeros;
    for digit in highest {
        counted |= digit;
    }
    counted
}

/// Drops the cells that lack a digit, unless all do. The same goes for the `leader`, whose digit is `highest`.
#[inline(always)]
fn narrow<B: Bits>(cells: &mut [B; RUN], digit: impl Fn(usize) -> B, leader: &mut B, highest: &mut B) {
    let mut found = *leader & *highest;
    for (index, &cell) in cells.iter().enumerate() {
        found |= cell & digit(index);
    }
    for (index, cell) in cells.iter_mut().enumerate() {
        *cell &= digit(index) | !found;
    }
    *leader &= *highest | !found;
    *highest = found;
}
