use gunnery_engine::Stream;

use super::{
    bits::Bits,
    number::{Binary, full_add},
};

/// A [`Stream`] for each lane: the four words of xoshiro128, a vector for each bit.
pub(super) struct Streams<B>([[B; 32]; 4]);

impl<B: Bits> Streams<B> {
    pub(super) fn new(bits: B) -> Self {
        Self([[bits.zeros(); 32]; 4])
    }

    /// Starts some lanes from the 128 bits of their keys.
    #[inline(always)]
    pub(super) fn restart(&mut self, lanes: B, keys: &[B]) {
        for (state, &key) in self.0.as_flattened_mut().iter_mut().zip(keys) {
            *state = lanes.select(key, *state);
        }
    }

    /// The index that [`Stream::pick`] draws for a set of this size. Only the lanes given move on.
    #[inline(always)]
    pub(super) fn index_below<const D: usize>(&mut self, size: &Binary<B, D>, lanes: B) -> Binary<B, D> {
        let [first, _, _, last] = &self.0;
        let mut carry = lanes.zeros();
        let mut index = Binary::zero(lanes);
        for place in 0..32 {
            let mut bit = first[place];
            carry = full_add(&mut bit, last[place], carry);
            if place >= 32 - Stream::PICK_BITS {
                // Long multiplication from the lowest bit, keeping only the digits above the point.
                let mut overflow = index.0[0] & size.0[0] & bit;
                for digit in 1..D {
                    let mut sum = index.0[digit];
                    overflow = full_add(&mut sum, size.0[digit] & bit, overflow);
                    index.0[digit - 1] = sum;
                }
                index.0[D - 1] = overflow;
            }
        }
        self.step(lanes);
        index
    }

    #[inline(always)]
    fn step(&mut self, lanes: B) {
        let [a, b, c, d] = &mut self.0;
        let mut mixed = [lanes; 32];
        // From the top down, so that the bits of `b` shifted in are still the old ones.
        for place in (0..32).rev() {
            let shifted = if place >= 9 { b[place - 9] } else { lanes.zeros() };
            let (old_a, old_b, old_c) = (a[place], b[place], c[place]);
            mixed[place] = d[place] ^ old_b;
            a[place] = old_a ^ (lanes & mixed[place]);
            b[place] = old_b ^ (lanes & (old_c ^ old_a));
            c[place] = old_c ^ (lanes & (old_a ^ shifted));
        }
        for place in 0..32 {
            d[place] = lanes.select(mixed[(place + 32 - 11) % 32], d[place]);
        }
    }
}
