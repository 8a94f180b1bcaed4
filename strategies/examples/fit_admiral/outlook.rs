//! How a game stands before a shot, as far as the critic needs to know.

use std::array;

use gunnery_engine::SMALL;
use gunnery_strategies::admiral_model::{Evaluator, GAME_FEATURES, GameFeatures, Shortlist, add_scaled};

const FACTORS: usize = GAME_FEATURES + 6;
pub(crate) const OUTLOOK_TERMS: usize = FACTORS * (FACTORS + 1) / 2;

/// The search that is left, if each hidden ship were found at a time uniform up to its span. An array has an entry
/// for each length.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(crate) shots: f32,
    pub(crate) ships: [f32; 4],
    pub(crate) spans: [f32; 4],
    /// The mean time to find them all, and how much less that is without a ship of each length.
    pub(crate) search: f32,
    pub(crate) savings: [f32; 4],
    /// The cells that wounded ships have left, those that they have lost, and those where a ship may hide.
    pub(crate) wounded: f32,
    hits: f32,
    pub(crate) open: f32,
    pub(crate) game: GameFeatures,
}

impl Outlook {
    pub(crate) fn new(evaluator: &Evaluator<SMALL>, shortlist: &Shortlist<SMALL>, shots: usize) -> Self {
        let ships = shortlist.by_length.map(|of_length| of_length.ships);
        let spans = shortlist
            .by_length
            .map(|of_length| if of_length.best_chance > 0.0 { 1.0 / of_length.best_chance } else { 0.0 });
        let search = mean_search(ships, spans);
        let savings = array::from_fn(|length| {
            let mut fewer = ships;
            fewer[length] = (ships[length] - 1.0).max(0.0);
            (search - mean_search(fewer, spans)).max(0.0) / ships[length].clamp(0.05, 1.0)
        });
        Self {
            shots: shots as f32,
            ships,
            spans,
            search,
            savings,
            wounded: evaluator.belief.wounded.sum(),
            hits: evaluator.knowledge.hits.count() as f32,
            open: evaluator.belief.open.sum(),
            game: GameFeatures::new(evaluator, shortlist),
        }
    }

    /// The product of each pair of its features and the luck so far. One of the features is a constant.
    pub(crate) fn terms(&self, luck: f32) -> [f32; OUTLOOK_TERMS] {
        let mut factors = [0.0; FACTORS];
        let (game, own) = factors.split_at_mut(GAME_FEATURES);
        game.copy_from_slice(&self.game.inputs());
        let Self { shots, search, wounded, hits, open, .. } = *self;
        own.copy_from_slice(&[shots / 20.0, luck / 5.0, search / 10.0, wounded, hits / 3.0, open / 50.0]);
        let (mut terms, mut next) = ([0.0; OUTLOOK_TERMS], 0);
        for (index, &factor) in factors.iter().enumerate() {
            add_scaled(&mut terms[next..], factor, &factors[index..]);
            next += FACTORS - index;
        }
        terms
    }
}

fn mean_search(ships: [f32; 4], spans: [f32; 4]) -> f32 {
    const STEPS: usize = 16;
    let step = spans.into_iter().fold(0.0, f32::max) / STEPS as f32;
    let mut found_all = [1.0; STEPS];
    for (ships, span) in ships.into_iter().zip(spans).filter(|&(_, span)| span > 0.0) {
        for (index, found_all) in found_all.iter_mut().enumerate() {
            let hidden = (1.0 - (index as f32 + 0.5) * step / span).max(0.0);
            *found_all *= (1.0 - ships.min(1.0) * hidden) * (1.0 - (ships - 1.0).max(0.0) * hidden);
        }
    }
    step * (STEPS as f32 - found_all.into_iter().sum::<f32>())
}
