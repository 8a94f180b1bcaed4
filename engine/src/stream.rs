use std::convert::Infallible;

use crate::{Bitboard, Cell, Key};

/// One player's random numbers for one game: Blackman and Vigna's xoshiro128.
///
/// Its own methods give the same draws in every version. It is also a [`rand::Rng`],
/// but rand's ranges and shuffles can change from one version of rand to the next.
///
/// ```
/// use gunnery_engine::{Keys, Purpose, Stream};
///
/// let mut stream = Stream::new(Keys::new(1, Purpose::Shots(0), 0).next_key());
/// assert!(stream.below(6) < 6);
/// ```
#[derive(Clone, Debug)]
pub struct Stream([u32; 4]);

impl Stream {
    /// The random bits behind one [`Stream::pick`].
    pub const PICK_BITS: usize = 24;

    /// The stream that a key starts.
    #[inline]
    pub fn new(key: Key) -> Self {
        Self(key.words())
    }

    /// With [`Self::words`], it lets vector code keep many streams in an array for each word.
    #[doc(hidden)]
    #[inline]
    pub fn from_words(words: [u32; 4]) -> Self {
        Self(words)
    }

    #[doc(hidden)]
    #[inline]
    pub fn words(&self) -> [u32; 4] {
        self.0
    }

    #[inline]
    fn step(&mut self) {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 9), d.rotate_left(11)];
    }

    /// 32 random bits, by xoshiro128++.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let [a, _, _, d] = self.0;
        self.step();
        a.wrapping_add(d).rotate_left(7).wrapping_add(a)
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// The key to another stream.
    #[inline]
    pub fn next_key(&mut self) -> Key {
        // Four outputs in a row are close kin to the state that gave them, so SplitMix64's mixer parts them.
        let mix = |word: u64| {
            let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^ word >> 31
        };
        let [low, high] = [mix(self.next_u64()), mix(self.next_u64())];
        Key::new([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// An exactly uniform number below `bound`, by Lemire's method.
    ///
    /// # Panics
    /// If `bound` is 0 or does not fit in 32 bits.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound =
            u32::try_from(bound).ok().filter(|&bound| bound > 0).expect("a bound is from 1 to 2^32 - 1");
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            // The division is needed only in the rare case that the first test fails.
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// A random cell of the set.
    ///
    /// It takes exactly one draw, the top 24 bits of xoshiro128+, so that games can be played in lockstep.
    /// Each cell's chance is within 2⁻²⁴ of even.
    ///
    /// # Panics
    /// If the set is empty.
    #[inline]
    pub fn pick<const W: usize>(&mut self, cells: Bitboard<W>) -> Cell {
        let index = (u64::from(self.pick_bits()) * cells.count() as u64) >> Self::PICK_BITS;
        cells.nth(index as usize).expect("cannot pick a cell from an empty set")
    }

    /// The draw of one [`Self::pick`].
    #[doc(hidden)]
    #[inline]
    pub fn pick_bits(&mut self) -> u32 {
        let draw = self.0[0].wrapping_add(self.0[3]) >> (32 - Self::PICK_BITS);
        self.step();
        draw
    }
}

impl rand::TryRng for Stream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_u32())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for chunk in bytes.chunks_mut(4) {
            chunk.copy_from_slice(&self.next_u32().to_le_bytes()[..chunk.len()]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stream() -> Stream {
        Stream::new(Key::new([1, 2, 3, 4]))
    }

    #[test]
    fn the_draws_are_those_of_the_reference_xoshiro128_plus_plus() {
        let mut stream = stream();
        let draws = [(); 6].map(|()| stream.next_u32());
        assert_eq!(draws, [641, 1_573_767, 3_222_811_527, 3_517_856_514, 836_907_274, 4_247_214_768]);
    }

    #[test]
    fn a_key_of_zeros_still_gives_every_number() {
        let mut stream = Stream::new(Key::new([0; 4]));
        assert_eq!((0..100).fold(0, |seen, _| seen | 1 << stream.below(6)), 0b11_1111);
    }

    #[test]
    fn bounded_draws_are_pinned() {
        let mut stream = stream();
        assert_eq!([(); 6].map(|()| stream.below(100)), [0, 0, 75, 81, 19, 98]);
    }

    #[test]
    fn a_bound_near_the_top_is_not_biased() {
        // Without rejection, multiples of 3 would come up half the time.
        let mut stream = stream();
        let multiples = (0..30_000).filter(|_| stream.below(3 << 30).is_multiple_of(3)).count();
        assert!(multiples.abs_diff(10_000) < 400, "{multiples}");
    }
}
