use std::cell::Cell;

use gunnery_engine::Stream;

use super::{
    bits::Bits,
    number::{Binary, full_add, ripple_add},
    referee::CELL_DIGITS,
};

/// A [`Stream`] for each lane, with a vector for each bit.
///
/// Of xoshiro128's words `a`, `b`, `c` and `d`, the last two follow from the first two and their values
/// one step earlier. Keeping those instead halves what a step writes:
///
/// ```text
/// c = b ^ old_b ^ (old_b << 9)
/// d = (a ^ old_a).rotate_left(11)
/// ```
pub(super) struct Streams<B> {
    old: Box<Pair<B>>,
    now: Box<Pair<B>>,
    /// Where a step writes. Afterwards it holds the pair that has just been dropped.
    spare: Box<Pair<B>>,
    /// The last draw, and [`Self::index_below_shared`]'s multiple of it.
    draw: Padded<B>,
    product: Padded<B>,
}

type Word<B> = [B; 32];
/// A number with zeros above it, so that it can be read shifted down.
type Padded<B> = [B; 32 + CELL_DIGITS];

struct Pair<B> {
    a: Word<B>,
    b: Word<B>,
}

const BITS: usize = Stream::PICK_BITS;
const SHIFT: usize = 9;
const TURN: usize = 11;

impl<B: Bits> Streams<B> {
    pub(super) fn new(bits: B) -> Self {
        let zero = [bits.zeros(); 32];
        let pair = || Box::new(Pair { a: zero, b: zero });
        Self { old: pair(), now: pair(), spare: pair(), draw: [zero[0]; _], product: [zero[0]; _] }
    }

    /// Starts some lanes from the 128 bits of their keys.
    #[inline(always)]
    pub(super) fn restart(&mut self, lanes: B, keys: &[B]) {
        let [a, b, c, d] = keys.as_chunks::<32>().0 else { unreachable!("a key has four words") };
        let (old, now) = (&mut *self.old, &mut *self.now);
        for place in 0..32 {
            let shifted = if place >= SHIFT { old.b[place - SHIFT] } else { lanes.zeros() };
            old.a[place] = lanes.select(a[place] ^ d[(place + TURN) % 32], old.a[place]);
            old.b[place] = lanes.select(b[place] ^ c[place] ^ shifted, old.b[place]);
            now.a[place] = lanes.select(a[place], now.a[place]);
            now.b[place] = lanes.select(b[place], now.b[place]);
        }
    }

    /// Makes the draw of [`Stream::pick`]. The `held` lanes will make the same one again.
    #[inline(always)]
    pub(super) fn draw(&mut self, held: B) {
        let (old, now, new, draw) = (&*self.old, &*self.now, &mut *self.spare, &mut self.draw);
        // The places are split where the shift and the rotation wrap, so that no loop tests its index.
        let carry = step::<B, 0, SHIFT>(old, now, new, draw, held.zeros());
        let carry = step::<B, SHIFT, TURN>(old, now, new, draw, carry);
        step::<B, TURN, 32>(old, now, new, draw, carry);
        std::mem::swap(&mut self.old, &mut self.spare);
        std::mem::swap(&mut self.old, &mut self.now);
        if held.any() {
            self.now.copy(held, &self.old);
            self.old.copy(held, &self.spare);
        }
    }

    /// The index that the draw picks in a set of this size.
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
        let draw = Cell::from_mut(&mut self.draw[32 - BITS..]).as_slice_of_cells();
        let sum = Cell::from_mut(&mut self.product[..]).as_slice_of_cells();
        // Long multiplication from the lowest 1, dropping the digits that later additions cannot reach.
        let (mut product, mut place) = (draw, size.trailing_zeros() as usize);
        let mut ones = size & (size - 1);
        while ones != 0 {
            let next = ones.trailing_zeros() as usize;
            let (kept, mut carry) = (&product[next - place..][..BITS], draw[0].get().zeros());
            for index in 0..BITS {
                let mut digit = kept[index].get();
                carry = ripple_add(&mut digit, draw[index].get(), carry);
                sum[index].set(digit);
            }
            sum[BITS].set(carry);
            (product, place, ones) = (sum, next, ones & (ones - 1));
        }
        let whole = &product[BITS - place..][..D];
        Binary(std::array::from_fn(|digit| whole[digit].get()))
    }

    /// Multiplies a size of at most `USED` digits by the draw, taken as a fraction.
    #[inline(always)]
    fn scale<const D: usize, const USED: usize>(&self, size: &Binary<B, D>) -> Binary<B, D> {
        let mut index = Binary::zero(size.0[0]);
        // Long multiplication from the lowest bit, keeping only the digits above the point.
        for &bit in &self.draw[32 - BITS..32] {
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
}

impl<B: Bits> Pair<B> {
    #[inline(always)]
    fn copy(&mut self, lanes: B, from: &Self) {
        for place in 0..32 {
            self.a[place] = lanes.select(from.a[place], self.a[place]);
            self.b[place] = lanes.select(from.b[place], self.b[place]);
        }
    }
}

/// Works out some places of the next pair and of the draw, `a + d`. Returns that sum's carry.
#[inline(always)]
fn step<B: Bits, const FIRST: usize, const END: usize>(
    old: &Pair<B>,
    now: &Pair<B>,
    new: &mut Pair<B>,
    draw: &mut Padded<B>,
    mut carry: B,
) -> B {
    for (place, drawn) in (FIRST..END).zip(&mut draw[FIRST..END]) {
        let shifted = if FIRST >= SHIFT { old.b[place - SHIFT] } else { carry.zeros() };
        let turned = if FIRST >= TURN { place - TURN } else { place + 32 - TURN };
        let (mut a, d) = (now.a[place], now.a[turned] ^ old.a[turned]);
        new.a[place] = now.b[place].parity(a, d);
        new.b[place] = a.parity(old.b[place], shifted);
        carry = ripple_add(&mut a, d, carry);
        if place >= 32 - BITS {
            *drawn = a;
        }
    }
    carry
}
