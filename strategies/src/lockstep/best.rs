//! Finds the cells with the highest count, one binary digit at a time from the top.
//!
//! ```text
//!   counts    101  011  110  110
//!   fours      x    .    x    x     some have this digit: the others drop out
//!   twos       .         x    x
//!   ones                 x    x     none has it: all stay
//! ```

use super::bits::Bits;

/// Writes the `candidates` with the highest count, and of those the `preferred` if there are any.
/// Returns the lanes where that count is not 0.
#[inline(always)]
pub(super) fn keep_highest<B: Bits, const D: usize>(
    candidates: &[B],
    counts: &[[B; D]],
    preferred: &[B],
    best: &mut [B],
) -> B {
    let span = best.len();
    let (candidates, counts, preferred) = (&candidates[..span], &counts[..span], &preferred[..span]);
    let zeros = best[0].zeros();
    let mut found = zeros;
    for i in 0..span {
        best[i] = candidates[i];
        found |= candidates[i] & counts[i][D - 1];
    }
    // Each pass drops the cells that lack one digit, and looks for the next among the rest.
    let mut counted = found;
    for digit in (1..D).rev() {
        let spared = !std::mem::replace(&mut found, zeros);
        for i in 0..span {
            best[i] &= counts[i][digit] | spared;
            found |= best[i] & counts[i][digit - 1];
        }
        counted |= found;
    }
    let spared = !std::mem::replace(&mut found, zeros);
    for i in 0..span {
        best[i] &= counts[i][0] | spared;
        found |= best[i] & preferred[i];
    }
    for i in 0..span {
        best[i] &= preferred[i] | !found;
    }
    counted
}
