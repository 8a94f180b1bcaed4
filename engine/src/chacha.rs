//! Bernstein's ChaCha with eight rounds, on sixteen blocks at once.
//!
//! It gives the words of rand_chacha's `ChaCha8Rng`, whose four blocks at once took an eighth of a `random` game.

use crate::InstructionSet;

pub(crate) const BLOCKS: usize = 16;
const ROUNDS: usize = 8;
/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

/// The sixteen words of the state. Each has a lane for every block, so that a step is a loop which becomes vector code.
pub(crate) type State = [[u32; BLOCKS]; 16];

/// The blocks of a stream from number `first` on. The cipher's key is the seed, and then zeros.
pub(crate) fn blocks(seed: u64, stream: u64, first: u64) -> State {
    InstructionSet::best().vectorize(
        #[inline(always)]
        || {
            let (all, zeros) = (|word| [word; BLOCKS], [0; BLOCKS]);
            let (mut low, mut high) = (zeros, zeros);
            for lane in 0..BLOCKS {
                [low[lane], high[lane]] = halves(first.wrapping_add(lane as u64));
            }
            let (seed, stream) = (halves(seed), halves(stream));
            #[rustfmt::skip]
            let start: State = [
                all(CONSTANTS[0]), all(CONSTANTS[1]), all(CONSTANTS[2]), all(CONSTANTS[3]),
                all(seed[0]),      all(seed[1]),      zeros,             zeros,
                zeros,             zeros,             zeros,             zeros,
                low,               high,              all(stream[0]),    all(stream[1]),
            ];
            let mut state = start;
            for _ in 0..ROUNDS / 2 {
                double_round(&mut state);
            }
            for (word, start) in state.as_flattened_mut().iter_mut().zip(start.as_flattened()) {
                *word = word.wrapping_add(*start);
            }
            state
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
