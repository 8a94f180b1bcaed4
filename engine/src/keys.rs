use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The 128 bits that start one game's [`Stream`](crate::Stream).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key([u32; 4]);

impl Key {
    /// A key from its words, which should be random.
    ///
    /// A stream that starts from four zeros gives only zeros, so a fixed key stands in for those.
    #[inline]
    pub fn new(words: [u32; 4]) -> Self {
        const IN_PLACE_OF_ZEROS: [u32; 4] = [0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344];
        Self(if words == [0; 4] { IN_PLACE_OF_ZEROS } else { words })
    }

    /// The words.
    #[inline]
    pub fn words(self) -> [u32; 4] {
        self.0
    }
}

/// What a key is for. Each purpose and seat has keys of its own, so that a shooter's say nothing of a fleet's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Hiding the fleet that a seat fires at. A solo game uses seat 0.
    Fleet(u8),
    /// Choosing a seat's shots.
    Shots(u8),
}

/// The keys of consecutive games, read from one ChaCha8 stream at an offset given by the game's number.
///
/// ```
/// use gunnery_engine::{Keys, Purpose};
///
/// let from = |game| Keys::new(1, Purpose::Shots(0), game);
/// assert_eq!(from(0).nth(7), from(7).next());
/// ```
#[derive(Clone, Debug)]
pub struct Keys(ChaCha8Rng);

impl Keys {
    /// The keys for one purpose, from game `first` on.
    pub fn new(seed: u64, purpose: Purpose, first: u64) -> Self {
        // The seed is laid out here, since rand is free to change `seed_from_u64`.
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(bytes);
        chacha.set_stream(match purpose {
            Purpose::Fleet(seat) => 2 * u64::from(seat),
            Purpose::Shots(seat) => 2 * u64::from(seat) + 1,
        });
        chacha.set_word_pos(4 * u128::from(first));
        Self(chacha)
    }

    /// The next game's key.
    #[inline]
    pub fn next_key(&mut self) -> Key {
        let (low, high) = (self.0.next_u64(), self.0.next_u64());
        Key([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }
}

impl Iterator for Keys {
    type Item = Key;

    #[inline]
    fn next(&mut self) -> Option<Key> {
        Some(self.next_key())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_key_is_the_published_chacha8_block_for_a_zero_key() {
        let bytes = Keys::new(0, Purpose::Fleet(0), 0).next_key().words().map(u32::swap_bytes);
        assert_eq!(bytes, [0x3e00_ef2f, 0x895f_40d6, 0x7f5b_b8e8, 0x1f09_a5a1]);
    }

    #[test]
    fn seeds_purposes_and_seats_all_change_the_key() {
        let purposes = [Purpose::Fleet(0), Purpose::Fleet(1), Purpose::Shots(0), Purpose::Shots(1)];
        let keys = [1, 2]
            .into_iter()
            .flat_map(|seed| purposes.map(|purpose| Keys::new(seed, purpose, 5).next_key()));
        assert_eq!(keys.map(Key::words).collect::<std::collections::BTreeSet<_>>().len(), 8);
    }
}
