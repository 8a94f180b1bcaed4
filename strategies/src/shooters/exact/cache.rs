//! A bounded store of the choices made in costly positions, which all threads share.
//!
//! A choice depends on its position alone, so what the store holds changes speed and nothing else.

use std::{
    hash::BuildHasher,
    sync::{Mutex, MutexGuard},
};

use gunnery_engine::Cell;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Enough locks that threads seldom meet at one.
const SHARDS: usize = 64;
/// A position that takes less [work](gunnery_engine::Posterior::work) is as quick to compute again.
const LEAST_WORK: u64 = 8_000;
/// What an entry takes besides its position: its slot in a half-empty table, and the allocator's share.
const ENTRY_BYTES: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub(super) cell: Option<Cell>,
    pub(super) is_exact: bool,
}

pub(super) struct Cache {
    shards: Vec<Mutex<Shard>>,
    shard_bytes: usize,
}

#[derive(Default)]
struct Shard {
    entries: FxHashMap<Box<[u16]>, Entry>,
    bytes: usize,
}

struct Entry {
    choice: Choice,
    work: u32,
    /// The work that it has saved lately.
    worth: u32,
}

impl Cache {
    pub(super) fn new(bytes: usize) -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), shard_bytes: bytes / SHARDS }
    }

    pub(super) fn get(&self, position: &[u16]) -> Option<Choice> {
        let mut shard = self.shard(position);
        let entry = shard.entries.get_mut(position)?;
        entry.worth = entry.worth.saturating_add(entry.work);
        Some(entry.choice)
    }

    /// Stores a choice if its work makes it worth keeping, and says whether it did.
    pub(super) fn offer(&self, position: &[u16], choice: Choice, work: u64) -> bool {
        if work < LEAST_WORK {
            return false;
        }
        let work = u32::try_from(work / 1_000).unwrap_or(u32::MAX);
        let mut shard = self.shard(position);
        if shard.entries.insert(position.into(), Entry { choice, work, worth: work }).is_none() {
            shard.bytes += bytes(position);
        }
        while shard.bytes > self.shard_bytes {
            shard.drop_the_worse_half();
        }
        true
    }

    fn shard(&self, position: &[u16]) -> MutexGuard<'_, Shard> {
        let shard = &self.shards[(FxBuildHasher.hash_one(position) >> 20) as usize % SHARDS];
        shard.lock().expect("nothing panics under the lock")
    }
}

impl Shard {
    fn drop_the_worse_half(&mut self) {
        let mut worths: Vec<_> = self.entries.values().map(|entry| entry.worth).collect();
        let middle = worths.len() / 2;
        let median = *worths.select_nth_unstable(middle).1;
        self.entries.retain(|_, entry| entry.worth > median);
        // Ageing lets go of what was costly once and never came up again.
        self.entries.values_mut().for_each(|entry| entry.worth -= entry.worth / 4);
        self.bytes = self.entries.keys().map(|position| bytes(position)).sum();
    }
}

fn bytes(position: &[u16]) -> usize {
    ENTRY_BYTES + size_of_val(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_stays_within_its_bound_and_keeps_what_is_used() {
        let cache = Cache::new(100_000);
        let choice = Choice { cell: None, is_exact: true };
        assert!(!cache.offer(&[0, 0], choice, LEAST_WORK - 1) && cache.get(&[0, 0]).is_none());
        assert!(cache.offer(&[0, 0], choice, LEAST_WORK));
        for stranger in 0..20_000 {
            assert_eq!(cache.get(&[0, 0]), Some(choice));
            cache.offer(&[stranger, 1], choice, LEAST_WORK);
        }
        let entries: usize = cache.shards.iter().map(|shard| shard.lock().unwrap().entries.len()).sum();
        assert!(entries * ENTRY_BYTES <= 100_000, "{entries}");
    }
}
