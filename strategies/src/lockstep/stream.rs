use gunnery_engine::{Key, Stream};

use super::{
    bits::Bits,
    number::Binary,
    quads::{Quads, quad_and_byte},
};

/// A [`Stream`] for each lane.
///
/// They alone are not bit-sliced, since a draw ends in a product, which takes a thousand operations on binary digits.
/// The loop over the quads becomes vector code.
pub(super) struct Streams(Box<State>);

struct State {
    /// For each lane of a quad, the four words of its stream.
    words: [[Quads; 4]; 4],
    /// The low and the high byte of each set's size, and after a draw those of its index.
    numbers: [Quads; 2],
    /// 1 where a stream will make the same draw again.
    held: Quads,
}

impl Streams {
    pub(super) fn new() -> Self {
        Self(Box::new(State { words: [[Quads::ZERO; _]; _], numbers: [Quads::ZERO; _], held: Quads::ZERO }))
    }

    /// Starts some lanes, each from the next key.
    #[inline(always)]
    pub(super) fn restart<B: Bits>(&mut self, lanes: B, keys: &[Key]) {
        let (mut keys, state) = (keys.iter(), &mut *self.0);
        lanes.for_each_lane(|word, bit| {
            let ((quad, byte), key) =
                (quad_and_byte::<B>(word, bit), keys.next().expect("a key for each lane"));
            for (words, value) in state.words[byte].iter_mut().zip(key.words()) {
                words.0[quad] = value;
            }
        });
    }

    /// The index that [`Stream::pick`] draws in a set of this size. The `held` lanes will make the same draw again.
    #[inline(always)]
    pub(super) fn index_below<B: Bits, const D: usize>(
        &mut self,
        size: Binary<B, D>,
        held: B,
    ) -> Binary<B, D> {
        let digits = size.resize::<16>().0;
        for (bytes, &digits) in self.0.numbers.iter_mut().zip(digits.as_chunks().0).take(D.div_ceil(8)) {
            bytes.set_digits(digits);
        }
        self.draw(held, |low, high| if D > 8 { low | high << 8 } else { low })
    }

    /// The same for a size that all lanes share.
    #[inline(always)]
    pub(super) fn index_below_shared<B: Bits, const D: usize>(
        &mut self,
        size: usize,
        held: B,
    ) -> Binary<B, D> {
        self.draw(held, |_, _| size as u32)
    }

    /// `size` gives a lane's size from its two bytes in `numbers`.
    #[inline(always)]
    fn draw<B: Bits, const D: usize>(&mut self, held: B, size: impl Fn(u32, u32) -> u32) -> Binary<B, D> {
        if held.any() {
            self.0.held.set_digits(Binary([held]).resize().0);
            self.step::<B, D, true>(size);
        } else {
            self.step::<B, D, false>(size);
        }
        let digits = [self.0.numbers[0].digits(held), self.0.numbers[1].digits(held)];
        Binary(std::array::from_fn(|digit| digits[digit / 8][digit % 8]))
    }

    #[inline(always)]
    fn step<B: Bits, const D: usize, const HOLDS: bool>(&mut self, size: impl Fn(u32, u32) -> u32) {
        let State { words, numbers: [low, high], held } = &mut *self.0;
        for quad in 0..B::LANES / 4 {
            let mut indices = [0; 2];
            for (byte, words) in words.iter_mut().enumerate() {
                let old = [words[0].0[quad], words[1].0[quad], words[2].0[quad], words[3].0[quad]];
                let mut stream = Stream::from_words(old);
                let index = scale::<D>(size(low.byte(quad, byte), high.byte(quad, byte)), stream.pick_bits());
                indices[0] |= (index & 0xff) << (8 * byte);
                indices[1] |= (index >> 8) << (8 * byte);
                let stays = if HOLDS { held.byte(quad, byte).wrapping_neg() } else { 0 };
                for (word, new) in stream.words().into_iter().enumerate() {
                    words[word].0[quad] = new ^ (stays & (new ^ old[word]));
                }
            }
            low.0[quad] = indices[0];
            if D > 8 {
                high.0[quad] = indices[1];
            }
        }
    }
}

/// Multiplies a size of `D` digits by a draw, taken as a fraction. Vectors are much faster at a product of 32 bits.
#[inline(always)]
fn scale<const D: usize>(size: u32, draw: u32) -> u32 {
    if D + Stream::PICK_BITS <= 32 {
        size.wrapping_mul(draw) >> Stream::PICK_BITS
    } else {
        ((u64::from(size) * u64::from(draw)) >> Stream::PICK_BITS) as u32
    }
}
