//! The terms from which the critic works out what chance brought to a game.

use gunnery_engine::{Cell, SMALL};
use gunnery_strategies::admiral_model::{Evaluator, Shortlist};

use crate::vectors::add_scaled;

const FIND_TERMS: usize = 8;
const STRIKE_TERMS: usize = 4;
pub(crate) const LUCK_TERMS: usize = 4 * FIND_TERMS + 2 * STRIKE_TERMS;
pub(crate) const OUTLOOK_TERMS: usize = 20;

/// The search that is left, if each hidden ship were found at a time uniform up to its span.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(crate) shots: usize,
    ships: [f32; 4],
    spans: [f32; 4],
    /// The mean time to find them all, and how much less that is without a ship of each length.
    search: f32,
    savings: [f32; 4],
    wounded: f32,
}

impl Outlook {
    pub(crate) fn new(evaluator: &Evaluator<SMALL>, shortlist: &Shortlist<SMALL>, shots: usize) -> Self {
        let ships = shortlist.by_length.map(|of_length| of_length.ships);
        let spans = shortlist
            .by_length
            .map(|of_length| if of_length.best_chance > 0.0 { 1.0 / of_length.best_chance } else { 0.0 });
        let search = mean_search(ships, spans);
        let savings = std::array::from_fn(|length| {
            let mut fewer = ships;
            fewer[length] = (ships[length] - 1.0).max(0.0);
            (search - mean_search(fewer, spans)) / ships[length].clamp(0.05, 1.0)
        });
        Self { shots, ships, spans, search, savings, wounded: evaluator.belief.wounded.sum() }
    }

    pub(crate) fn terms(&self, luck: f32) -> [f32; OUTLOOK_TERMS] {
        let mut terms = [0.0; OUTLOOK_TERMS];
        let (shots, search) = (self.shots as f32, self.search);
        terms[..8].copy_from_slice(&[
            1.0,
            shots,
            luck,
            search,
            search.sqrt(),
            self.wounded,
            shots * shots / 50.0,
            shots * search / 50.0,
        ]);
        for length in 0..4 {
            let (ships, span) = (self.ships[length], self.spans[length]);
            terms[8 + 3 * length..][..3].copy_from_slice(&[
                ships,
                ships * span,
                ships * self.savings[length],
            ]);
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

/// The sums of the surprises so far, each times something that its worth may depend on.
#[derive(Clone, Copy)]
pub(crate) struct Luck(pub(crate) [f32; LUCK_TERMS]);

impl Default for Luck {
    fn default() -> Self {
        Self([0.0; LUCK_TERMS])
    }
}

impl Luck {
    /// Notes a shot's surprise for the hidden ships of each length.
    pub(crate) fn add_hidden(
        &mut self,
        evaluator: &Evaluator<SMALL>,
        outlook: &Outlook,
        cell: Cell,
        found: [f32; 4],
    ) {
        for (length, surprise) in found.into_iter().enumerate() {
            let (saving, open) = (outlook.savings[length], evaluator.belief.open.around(cell, 0, 1));
            let (shots, span) = (outlook.shots as f32, outlook.spans[length]);
            let terms = [
                1.0,
                saving,
                saving.max(0.0).sqrt(),
                saving * shots / 30.0,
                span,
                outlook.search,
                shots,
                open,
            ];
            add_scaled(&mut self.0[length * FIND_TERMS..], surprise, &terms);
        }
    }

    /// Notes its surprises for the ships that were already wounded.
    pub(crate) fn add_wounded(&mut self, evaluator: &Evaluator<SMALL>, cell: Cell, struck: [f32; 2]) {
        let chance = evaluator.belief.wounded[cell];
        let hidden: f32 = evaluator.belief.hidden.iter().map(|hidden| hidden.ships).sum();
        let terms = [1.0, chance, hidden.min(1.0), f32::from(evaluator.knowledge.hits.count() == 1)];
        for (sums, surprise) in self.0[4 * FIND_TERMS..].chunks_mut(STRIKE_TERMS).zip(struck) {
            add_scaled(sums, surprise, &terms);
        }
    }
}
