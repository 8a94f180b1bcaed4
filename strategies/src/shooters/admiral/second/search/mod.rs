//! Looks ahead to the end of the game, once few fleets fit the answers.

mod fingerprint;
mod heads;
mod listing;
mod rollout;

use std::sync::{Arc, Mutex};

use gunnery_engine::{Cell, History, Rules};
use listing::Listing;
use rustc_hash::FxHashMap;

use crate::shooters::admiral::model::{Candidates, vital_bits};

/// The games of a small board share their first positions, so a search of this many fleets is cached.
const WORTH_CACHING: f64 = 20.0;
const MOST_CACHED: usize = 50_000;

type Choices = FxHashMap<History, Vec<Cell>>;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) fleets: usize,
    /// The likeliest cells that it tries.
    pub(super) cells: usize,
    /// The cells that it tries for each later shot, where 0 just takes the likeliest.
    pub(super) nested: usize,
}

#[derive(Clone)]
pub(super) struct Search {
    limits: Limits,
    /// The estimate of the fleets at which a listing is worth trying.
    threshold: f64,
    /// A choice depends on its history alone, so the cache changes speed and nothing else.
    cache: Option<Arc<Mutex<Choices>>>,
}

impl Search {
    pub(super) fn new(limits: Limits, caches: bool) -> Self {
        Self { limits, threshold: limits.fleets as f64, cache: caches.then(Arc::default) }
    }

    /// Whether it would try a position with about this many fleets.
    pub(super) fn is_in_range(&self, fleets: f64) -> bool {
        fleets < self.threshold
    }

    /// The best of the `open` cells, or none if the fleets prove too many.
    pub(super) fn best_cells(
        &mut self,
        (rules, history): (&Rules, &History),
        (candidates, fleets): (&Candidates, f64),
        open: Vec<Cell>,
    ) -> Vec<Cell> {
        let cache = self.cache.as_ref().filter(|_| fleets >= WORTH_CACHING);
        let lock = || cache.map(|cache| cache.lock().expect("nothing panics under the lock"));
        let known = lock().and_then(|cache| cache.get(history).cloned());
        let best = known.unwrap_or_else(|| {
            let listing = Listing::new(rules, candidates, open, 2 * self.limits.fleets);
            let search = |listing| match rules.has_heads() {
                true => heads::best_cell(&listing, vital_bits(rules), self.limits).into_iter().collect(),
                false => rollout::best_cells(&listing, self.limits),
            };
            let best = listing.map(search).unwrap_or_default();
            if let Some(mut cache) = lock().filter(|cache| cache.len() < MOST_CACHED) {
                cache.insert(history.clone(), best.clone());
            }
            best
        });
        if best.is_empty() {
            self.threshold = fleets / 2.0;
        }
        best
    }
}
