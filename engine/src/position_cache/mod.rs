//! A bounded store of what was worked out for costly positions, which all threads share.
//!
//! A value depends on its position alone, so what the store holds changes speed and nothing else.

mod key;

use std::{
    hash::BuildHasher,
    sync::{Mutex, MutexGuard},
};

pub use key::PositionKey;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Enough locks that threads seldom meet at one.
const SHARDS: usize = 64;
/// A position that takes less [work](crate::Posterior::work) is as quick to compute again.
const LEAST_WORK: u64 = 8_000;
/// What an entry takes besides its position: its slot in a half-empty table, and the allocator's share.
const ENTRY_BYTES: usize = 80;

/// Values by the words of a [`PositionKey`]. It is not part of the supported interface.
pub struct PositionCache<T> {
    shards: Vec<Mutex<Shard<T>>>,
    shard_bytes: usize,
    entry_bytes: usize,
}

struct Shard<T> {
    entries: FxHashMap<Box<[u16]>, Entry<T>>,
    bytes: usize,
}

struct Entry<T> {
    value: T,
    work: u32,
    /// The work that it has saved lately.
    worth: u32,
}

impl<T: Clone> PositionCache<T> {
    /// A store of at most so many bytes, for values that each keep `value_bytes` on the heap.
    pub fn new(bytes: usize, value_bytes: usize) -> Self {
        let shards =
            (0..SHARDS).map(|_| Mutex::new(Shard { entries: FxHashMap::default(), bytes: 0 })).collect();
        Self { shards, shard_bytes: bytes / SHARDS, entry_bytes: ENTRY_BYTES + value_bytes }
    }

    /// A position's value, if it was kept.
    pub fn get(&self, position: &[u16]) -> Option<T> {
        let mut shard = self.shard(position);
        let entry = shard.entries.get_mut(position)?;
        entry.worth = entry.worth.saturating_add(entry.work);
        Some(entry.value.clone())
    }

    /// Stores a value if its work makes it worth keeping, and says whether it did.
    pub fn offer(&self, position: &[u16], value: &T, work: u64) -> bool {
        if work < LEAST_WORK {
            return false;
        }
        let work = u32::try_from(work / 1_000).unwrap_or(u32::MAX);
        let mut shard = self.shard(position);
        if shard.entries.insert(position.into(), Entry { value: value.clone(), work, worth: work }).is_none()
        {
            shard.bytes += self.entry_bytes + size_of_val(position);
        }
        while shard.bytes > self.shard_bytes {
            shard.drop_the_worse_half(self.entry_bytes);
        }
        true
    }

    fn shard(&self, position: &[u16]) -> MutexGuard<'_, Shard<T>> {
        let shard = &self.shards[(FxBuildHasher.hash_one(position) >> 20) as usize % SHARDS];
        shard.lock().expect("nothing panics under the lock")
    }
}

impl<T> Shard<T> {
    fn drop_the_worse_half(&mut self, entry_bytes: usize) {
        let mut worths: Vec<_> = self.entries.values().map(|entry| entry.worth).collect();
        let middle = worths.len() / 2;
        let median = *worths.select_nth_unstable(middle).1;
        self.entries.retain(|_, entry| entry.worth > median);
        // Ageing lets go of what was costly once and never came up again.
        self.entries.values_mut().for_each(|entry| entry.worth -= entry.worth / 4);
        self.bytes = self.entries.keys().map(|position| entry_bytes + size_of_val(&**position)).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_stays_within_its_bound_and_keeps_what_is_used() {
        let (cache, value) = (PositionCache::new(100_000, 0), 7);
        assert!(!cache.offer(&[0, 0], &value, LEAST_WORK - 1) && cache.get(&[0, 0]).is_none());
        assert!(cache.offer(&[0, 0], &value, LEAST_WORK));
        for stranger in 0..20_000 {
            assert_eq!(cache.get(&[0, 0]), Some(value));
            cache.offer(&[stranger, 1], &value, LEAST_WORK);
        }
        let entries: usize = cache.shards.iter().map(|shard| shard.lock().unwrap().entries.len()).sum();
        assert!(entries * ENTRY_BYTES <= 100_000, "{entries}");
    }
}
