//! Between binary digits and a byte for each lane, for the work that ordinary arithmetic does better.

use super::bits::{Bits, transpose_eight};

/// The quads of the widest vector, and a cache line more: arrays a power of two apart get in each other's way.
const LENGTH: usize = 512 / 4 + 16;

/// A number for each *quad*: four lanes whose bytes a transposition puts side by side.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Quads(pub(super) [u32; LENGTH]);

/// The quad of the lane with this word and bit, and its byte there.
#[inline(always)]
pub(super) fn quad_and_byte<B: Bits>(word: usize, bit: usize) -> (usize, usize) {
    (bit % 8 * (B::LANES / 32) + 2 * word + bit / 32, bit / 8 % 4)
}

impl Quads {
    pub(super) const ZERO: Self = Self([0; _]);

    /// The byte of one lane of a quad.
    #[inline(always)]
    pub(super) fn byte(&self, quad: usize, byte: usize) -> u32 {
        self.0[quad] >> (8 * byte) & 0xff
    }

    /// Gives each lane the byte that has these digits.
    #[inline(always)]
    pub(super) fn set_digits<B: Bits>(&mut self, mut digits: [B; 8]) {
        transpose_eight::<B, 1>(&mut digits);
        for (vector, quads) in digits.iter().zip(self.0.chunks_exact_mut(B::LANES / 32)) {
            for (&word, quads) in vector.words().iter().zip(quads.as_chunks_mut().0) {
                *quads = [word as u32, (word >> 32) as u32];
            }
        }
    }

    /// The digits of each lane's byte.
    #[inline(always)]
    pub(super) fn digits<B: Bits>(&self, bits: B) -> [B; 8] {
        let mut digits = [bits; 8];
        for (vector, quads) in digits.iter_mut().zip(self.0.chunks_exact(B::LANES / 32)) {
            for (word, &[low, high]) in vector.words_mut().iter_mut().zip(quads.as_chunks().0) {
                *word = u64::from(low) | u64::from(high) << 32;
            }
        }
        transpose_eight::<B, 1>(&mut digits);
        digits
    }
}
