//! A seeded order for each pass through a list, in which any game finds its entry without the games before it.

use crate::{Keys, Purpose, Stream};

/// Fewer rounds, or narrower halves, leave a short list's orders visibly uneven.
const ROUNDS: u64 = 8;
const FEWEST_HALF_BITS: u32 = 3;

/// Deals a list to games: each pass of `length` games meets every entry once, in an order of its own.
///
/// ```
/// use gunnery_engine::Shuffle;
///
/// let shuffle = Shuffle::new(1, 0, 5);
/// let mut second_pass: Vec<_> = (5..10).map(|game| shuffle.entry(game)).collect();
/// second_pass.sort();
/// assert_eq!(second_pass, [0, 1, 2, 3, 4]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    key: u64,
    length: u64,
    half_bits: u32,
}

impl Shuffle {
    /// The order in which a seat meets a list. A solo game uses seat 0.
    ///
    /// # Panics
    /// If the list is empty.
    pub fn new(seed: u64, seat: u8, length: u64) -> Self {
        let key = Stream::new(Keys::new(seed, Purpose::Order(seat), 0).next_key()).next_u64();
        Self { key, length, half_bits: (length.ilog2() / 2 + 1).max(FEWEST_HALF_BITS) }
    }

    /// The position in the list of a game's entry.
    pub fn entry(&self, game: u64) -> u64 {
        let key = mixed(self.key ^ mixed(game / self.length));
        // Black and Rogaway's cycle walking: a permutation of a wider range is repeated until it lands in the list.
        let mut entry = self.permuted(key, game % self.length);
        while entry >= self.length {
            entry = self.permuted(key, entry);
        }
        // The turn makes every entry equally likely for every game, whatever the permutation's flaws.
        (entry + key % self.length) % self.length
    }

    /// A Feistel network on numbers of two halves.
    fn permuted(&self, key: u64, number: u64) -> u64 {
        let mask = (1 << self.half_bits) - 1;
        let (mut high, mut low) = (number >> self.half_bits, number & mask);
        for round in 1..=ROUNDS {
            (high, low) = (low, high ^ mixed(key ^ round << 32 ^ low) & mask);
        }
        high << self.half_bits | low
    }
}

/// The last step of Steele, Lea and Flood's SplitMix64.
fn mixed(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    fn pass(shuffle: Shuffle, number: u64) -> Vec<u64> {
        (0..shuffle.length).map(|game| shuffle.entry(number * shuffle.length + game)).collect()
    }

    #[test]
    fn each_pass_meets_every_entry_once() {
        for length in [1, 2, 63, 64, 65, 1000, 4097] {
            let entries: BTreeSet<_> = pass(Shuffle::new(7, 1, length), 3).into_iter().collect();
            assert!(entries.into_iter().eq(0..length), "{length}");
        }
    }

    #[test]
    fn every_order_of_a_short_list_is_equally_likely() {
        let mut seen = BTreeMap::<_, f64>::new();
        (0..24_000).for_each(|number| *seen.entry(pass(Shuffle::new(1, 0, 4), number)).or_default() += 1.0);
        let chi_square: f64 = seen.values().map(|seen| (seen - 1000.0).powi(2) / 1000.0).sum();
        assert!(seen.len() == 24 && chi_square < 50.0, "{chi_square} on 23 degrees of freedom");
    }

    #[test]
    fn the_start_of_a_pass_is_a_fair_sample_of_the_list() {
        // Of 1,000 games, 150 should meet the first 1,500 of 10,000 entries, give or take 10.7.
        let early = |seed| {
            let shuffle = Shuffle::new(seed, 0, 10_000);
            (0..1000).filter(|&game| shuffle.entry(game) < 1500).count() as f64
        };
        let variance = (0..400).map(|seed| (early(seed) - 150.0).powi(2)).sum::<f64>() / 400.0;
        assert!((9.5..12.0).contains(&variance.sqrt()), "{variance}");
    }

    #[test]
    fn seeds_seats_and_passes_each_have_their_own_order() {
        let orders = [(1, 0, 0), (2, 0, 0), (1, 1, 0), (1, 0, 1)]
            .map(|(seed, seat, number)| pass(Shuffle::new(seed, seat, 20), number));
        assert_eq!(BTreeSet::from(orders).len(), 4);
    }
}
