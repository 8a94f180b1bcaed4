use gunnery_engine::Stream;

use super::{
    bits::Bits,
    number::{Binary, full_add},
    referee::CELL_DIGITS,
};

/// A [`Stream`] for each lane: the four words of xoshiro128, a vector for each bit.
pub(super) struct Streams<B> {
    words: [Word<B>; 3],
    /// The last word is rotated, so each step writes it to the spare, and then the two change places.
    last: Box<Word<B>>,
    spare: Box<Word<B>>,
    /// Room for [`Self::index_below_shared`], which would otherwise have to clear it.
    draw: [B; BITS],
    product: [B; BITS + CELL_DIGITS],
}

type Word<B> = [B; 32];

const BITS: usize = Stream::PICK_BITS;

impl<B: Bits> Streams<B> {
    pub(super) fn new(bits: B) -> Self {
        let zero = [bits.zeros(); 32];
        Self {
            words: [zero; 3],
            last: Box::new(zero),
            spare: Box::new(zero),
            draw: [bits; _],
            product: [bits; _],
        }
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

    /// The index that [`Stream::pick`] draws next for a set of this size.
    #[inline(always)]
    pub(super) fn index_below<const D: usize>(&self, size: &Binary<B, D>) -> Binary<B, D> {
        // The cost grows with the digits, and the top ones are often 0 in every lane.
        match size.0.iter().rposition(|digit| digit.any()) {
            None | Some(..4) => self.scale::<D, 4>(size),
            Some(4) => self.scale::<D, 5>(size),
            Some(5) => self.scale::<D, 6>(size),
            Some(_) => self.scale::<D, D>(size),
        }
    }

    /// The same for a size that all lanes share, which takes an addition only for each further digit that is 1.
    #[inline(always)]
    pub(super) fn index_below_shared<const D: usize>(&mut self, size: usize) -> Binary<B, D> {
        let (draw, product) = (&mut self.draw, &mut self.product);
        let (mut index, lowest) = (Binary::zero(draw[0]), D.min(size.trailing_zeros() as usize));
        product[BITS..][..D].copy_from_slice(&index.0);
        for_each_bit(
            &self.words[0],
            &self.last,
            #[inline(always)]
            |place, bit| (draw[place], product[lowest + place]) = (bit, bit),
        );
        let mut ones = size & size.wrapping_sub(1);
        while ones != 0 {
            let (digits, mut carry) =
                (&mut product[ones.trailing_zeros() as usize..][..=BITS], draw[0].zeros());
            for (digit, &bit) in digits.iter_mut().zip(&*draw) {
                carry = full_add(digit, bit, carry);
            }
            digits[BITS] = carry;
            ones &= ones - 1;
        }
        index.0.copy_from_slice(&product[BITS..][..D]);
        index
    }

    /// Moves on to the next draw, except in the `held` lanes.
    #[inline(always)]
    pub(super) fn advance(&mut self, held: B) {
        if held.any() { self.step(!held) } else { self.step(held.ones()) }
    }

    /// Multiplies a size of at most `USED` digits by the next draw, taken as a fraction.
    #[inline(always)]
    fn scale<const D: usize, const USED: usize>(&self, size: &Binary<B, D>) -> Binary<B, D> {
        let mut index = Binary::zero(size.0[0]);
        // Long multiplication from the lowest bit, keeping only the digits above the point.
        for_each_bit(
            &self.words[0],
            &self.last,
            #[inline(always)]
            |_, bit| {
                let mut overflow = index.0[0] & size.0[0] & bit;
                for digit in 1..USED {
                    let mut sum = overflow;
                    overflow = full_add(&mut sum, size.0[digit] & bit, index.0[digit]);
                    index.0[digit - 1] = sum;
                }
                index.0[USED - 1] = overflow;
            },
        );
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

/// Shows `take` each bit of the draw that two words make, with its place, lowest first.
#[inline(always)]
fn for_each_bit<B: Bits>(first: &Word<B>, last: &Word<B>, mut take: impl FnMut(usize, B)) {
    let (mut carry, unused) = (first[0].zeros(), 32 - BITS);
    for place in 0..unused {
        carry = carry.majority(first[place], last[place]);
    }
    for place in unused..32 {
        let mut bit = first[place];
        carry = full_add(&mut bit, last[place], carry);
        take(place - unused, bit);
    }
}
