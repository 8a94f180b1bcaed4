//! Bernstein's ChaCha with eight rounds, on sixteen blocks at once.
//!
//! It gives the words of rand_chacha's `ChaCha8Rng`, whose four blocks at once took an eighth of a `random` game.

use crate::InstructionSet;

pub(crate) const BLOCKS: usize = 16;
const ROUNDS: usize = 8;
/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

/// The sixteen words of the state. Each has a lane for every block, so that a step is a loop which becomes vector code.
type State = [[u32; BLOCKS]; 16];

/// The blocks of a stream from number `first` on: the first quarter of each, then the second, and so on.
/// The cipher's key is the seed, and then zeros.
pub(crate) fn blocks(seed: u64, stream: u64, first: u64) -> [[[u32; 4]; BLOCKS]; 4] {
    let mut words = [0; 16];
    words[..4].copy_from_slice(&CONSTANTS);
    [words[4], words[5]] = halves(seed);
    [words[14], words[15]] = halves(stream);
    InstructionSet::best().vectorize(
        #[inline(always)]
        || {
            let mut start: State = [[0; BLOCKS]; 16];
            for word in 0..16 {
                start[word] = [words[word]; BLOCKS];
            }
            for lane in 0..BLOCKS {
                [start[12][lane], start[13][lane]] = halves(first.wrapping_add(lane as u64));
            }
            let mut state = start;
            for _ in 0..ROUNDS / 2 {
                double_round(&mut state);
            }
            // Vectors interleave four words well, and sixteen badly.
            let mut quarters = [[[0; 4]; BLOCKS]; 4];
            for (quarter, words) in quarters.iter_mut().zip((0..16).step_by(4)) {
                for (lane, four) in quarter.iter_mut().enumerate() {
                    for word in 0..4 {
                        four[word] = state[words + word][lane].wrapping_add(start[words + word][lane]);
                    }
                }
            }
            quarters
        },
    )
}

#[inline(always)]
fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

/// Mixes the columns of the state, as a square of four by four, and then its diagonals.
#[inline(always)]
fn double_round(state: &mut State) {
    for lane in 0..BLOCKS {
        quarter_round(state, lane, [0, 4, 8, 12]);
        quarter_round(state, lane, [1, 5, 9, 13]);
        quarter_round(state, lane, [2, 6, 10, 14]);
        quarter_round(state, lane, [3, 7, 11, 15]);
        quarter_round(state, lane, [0, 5, 10, 15]);
        quarter_round(state, lane, [1, 6, 11, 12]);
        quarter_round(state, lane, [2, 7, 8, 13]);
        quarter_round(state, lane, [3, 4, 9, 14]);
    }
}

#[inline(always)]
fn quarter_round(state: &mut State, lane: usize, [a, b, c, d]: [usize; 4]) {
    step(state, lane, [a, b, d], 16);
    step(state, lane, [c, d, b], 12);
    step(state, lane, [a, b, d], 8);
    step(state, lane, [c, d, b], 7);
}

#[inline(always)]
fn step(state: &mut State, lane: usize, [sum, addend, turned]: [usize; 3], bits: u32) {
    state[sum][lane] = state[sum][lane].wrapping_add(state[addend][lane]);
    state[turned][lane] = (state[turned][lane] ^ state[sum][lane]).rotate_left(bits);
}
