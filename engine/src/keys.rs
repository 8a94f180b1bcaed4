use crate::chacha::{self, BLOCKS};

/// The keys that one call of the cipher gives.
const AT_ONCE: usize = 4 * BLOCKS;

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
    /// Ordering the listed fleets that a seat fires at.
    Order(u8),
    /// Giving a pairing a seed of its own.
    Pairing,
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
pub struct Keys {
    seed: u64,
    stream: u64,
    /// The block that follows those in `ready`, and the first key there that is still to come.
    block: u64,
    next: usize,
    ready: [Key; AT_ONCE],
}

impl Keys {
    /// The keys for one purpose, from game `first` on.
    pub fn new(seed: u64, purpose: Purpose, first: u64) -> Self {
        let stream = match purpose {
            Purpose::Fleet(seat) => 2 * u64::from(seat),
            Purpose::Shots(seat) => 2 * u64::from(seat) + 1,
            Purpose::Order(seat) => 512 + u64::from(seat),
            Purpose::Pairing => 1024,
        };
        let mut keys = Self { seed, stream, block: first / 4, next: 0, ready: [Key([0; 4]); AT_ONCE] };
        keys.refill();
        Self { next: (first % 4) as usize, ..keys }
    }

    /// The next game's key.
    #[inline]
    pub fn next_key(&mut self) -> Key {
        if self.next == AT_ONCE {
            self.refill();
        }
        self.next += 1;
        self.ready[self.next - 1]
    }

    /// Adds the keys of the next `count` games to a list, faster than one at a time.
    pub fn append_to(&mut self, keys: &mut Vec<Key>, mut count: usize) {
        while count > 0 {
            if self.next == AT_ONCE {
                self.refill();
            }
            let some = count.min(AT_ONCE - self.next);
            keys.extend_from_slice(&self.ready[self.next..][..some]);
            (self.next, count) = (self.next + some, count - some);
        }
    }

    fn refill(&mut self) {
        let words = chacha::blocks(self.seed, self.stream, self.block);
        for (block, keys) in self.ready.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            for (key, [a, b, c, d]) in keys.iter_mut().zip(words.as_chunks().0) {
                *key = Key([a[block], b[block], c[block], d[block]]);
            }
        }
        (self.block, self.next) = (self.block.wrapping_add(BLOCKS as u64), 0);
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
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_keys_are_those_of_rand_chacha() {
        for (seed, first) in [(1, 0), (u64::MAX - 5, 61), (7 << 40, (4 << 32) - 9), (3, u64::MAX - 100)] {
            let mut bytes = [0; 32];
            bytes[..8].copy_from_slice(&seed.to_le_bytes());
            let mut library = ChaCha8Rng::from_seed(bytes);
            library.set_stream(3);
            library.set_word_pos(4 * u128::from(first));
            let expected: Vec<_> = (0..300).map(|_| Key([(); 4].map(|()| library.next_u32()))).collect();

            let mut keys = Keys::new(seed, Purpose::Shots(1), first);
            let mut found: Vec<_> = keys.by_ref().take(70).collect();
            keys.append_to(&mut found, 230);
            assert_eq!(found, expected, "{seed} {first}");
        }
    }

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
