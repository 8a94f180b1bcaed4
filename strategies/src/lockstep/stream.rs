use gunnery_engine::Stream;

use super::{
    bits::Bits,
    number::{Binary, full_add},
};

/// A [`Stream`] for each lane: the four words of xoshiro128, a vector for each bit.
pub(super) struct Streams<B> {
    words: [Word<B>; 3],
    /// The last word is rotated, so each step writes it to the spare, and then the two change places.
    last: Box<Word<B>>,
    spare: Box<Word<B>>,
}

type Word<B> = [B; 32];

impl<B: Bits> Streams<B> {
    pub(super) fn new(bits: B) -> Self {
        let zero = [bits.zeros(); 32];
        Self { words: [zero; 3], last: Box::new(zero), spare: Box::new(zero) }
    }

    /// Starts some lanes from the 128 bits of their keys.
    #[inline(always)]
    pub(super) fn restart(&mut self, lanes: B, keys: &[B]) {
        for (word, keys) in self.words.iter_mut().chain([&mut *self.last]).zip(keys.chunks_exact(32)) {
            for (state, &key) in word.iter_mut().zip(keys) {
                *state = lanes.select(key, *state);
            }
        }
    }

    /// The index that [`Stream::pick`] draws for a set of this size. The streams of the `held` lanes stay as they are.
    #[inline(always)]
    pub(super) fn index_below<const D: usize>(&mut self, size: &Binary<B, D>, held: B) -> Binary<B, D> {
        // The cost grows with the digits, and the top ones are often 0 in every lane.
        let index = match size.0.iter().rposition(|digit| digit.any()) {
            None | Some(..4) => self.scale::<D, 4>(size),
            Some(4) => self.scale::<D, 5>(size),
            Some(5) => self.scale::<D, 6>(size),
            Some(_) => self.scale::<D, D>(size),
        };
        if held.any() {
            self.step(!held)
        } else {
            self.step(held.ones())
        }
        index
    }

    /// Multiplies a size of at most `USED` digits by the next draw, taken as a fraction.
    #[inline(always)]
    fn scale<const D: usize, const USED: usize>(&self, size: &Binary<B, D>) -> Binary<B, D> {
        let (first, last) = (&self.words[0], &*self.last);
        let (mut carry, mut index) = (first[0].zeros(), Binary::zero(first[0]));
        let unused = 32 - Stream::PICK_BITS;
        for place in 0..unused {
            carry = carry.majority(first[place], last[place]);
        }
        for place in unused..32 {
            let mut bit = first[place];
            carry = full_add(&mut bit, last[place], carry);
            // Long multiplication from the lowest bit, keeping only the digits above the point.
            let mut overflow = index.0[0] & size.0[0] & bit;
            for digit in 1..USED {
                let mut sum = overflow;
                overflow = full_add(&mut sum, size.0[digit] & bit, index.0[digit]);
                index.0[digit - 1] = sum;
            }
            index.0[USED - 1] = overflow;
        }
        index
    }

    #[inline(always)]
    fn step(&mut self, lanes: B) {
        // The places are split where the shift and the rotation wrap, so that no loop tests its index.
        self.step_places::<21, 32>(lanes);
        self.step_places::<9, 21>(lanes);
        self.step_places::<0, 9>(lanes);
        std::mem::swap(&mut self.last, &mut self.spare);
    }

    #[inline(always)]
    fn step_places<const FIRST: usize, const END: usize>(&mut self, lanes: B) {
        let ([a, b, c], d, next_d) = (&mut self.words, &*self.last, &mut *self.spare);
        // From the top down, so that the bits of `b` shifted in are still the old ones.
        for place in (FIRST..END).rev() {
            let shifted = if FIRST >= 9 { b[place - 9] } else { lanes.zeros() };
            let turned = if FIRST >= 21 { place - 21 } else { place + 11 };
            let (old_a, old_c, mixed, kept) = (a[place], c[place], d[place] ^ b[place], d[turned]);
            a[place] ^= lanes & mixed;
            b[place] ^= lanes & (old_c ^ old_a);
            c[place] ^= lanes & (old_a ^ shifted);
            next_d[turned] = kept ^ (lanes & (mixed ^ kept));
        }
    }
}
