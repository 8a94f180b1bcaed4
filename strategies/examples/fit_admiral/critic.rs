//! Takes the luck out of a game's length, so that the effect of a choice shows in far fewer games.
//!
//! Each shot's outcome less its chance averages 0 whatever is chosen. A regression finds what such surprises are
//! worth in shots, and what is left when they are subtracted has a small part of the variance.

use gunnery_engine::{Cell, SMALL};
use nalgebra::{DMatrix, DVector};

use crate::{
    episode::{Decision, Episode},
    sight::{
        Sight,
        slate::{SHORTEST, Slate},
    },
};

const FIND_TERMS: usize = 8;
const LUCK_TERMS: usize = 4 * FIND_TERMS + 4;
const OUTLOOK_TERMS: usize = 20;

/// The search that is left, if each hidden ship were found at a time uniform up to its span.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    shots: usize,
    ships: [f32; 4],
    spans: [f32; 4],
    /// The mean time to find them all, and how much less that is without a ship of each length.
    search: f32,
    savings: [f32; 4],
    wounded: f32,
}

impl Outlook {
    pub(crate) fn new(sight: &Sight<SMALL>, slate: &Slate<SMALL>, shots: usize) -> Self {
        let ships = slate.quarries.map(|quarry| quarry.ships);
        let spans = slate
            .quarries
            .map(|quarry| if quarry.best_chance > 0.0 { 1.0 / quarry.best_chance } else { 0.0 });
        let search = mean_search(ships, spans);
        let savings = std::array::from_fn(|length| {
            let mut fewer = ships;
            fewer[length] = (ships[length] - 1.0).max(0.0);
            (search - mean_search(fewer, spans)) / ships[length].clamp(0.05, 1.0)
        });
        Self { shots, ships, spans, search, savings, wounded: sight.belief.wounded.sum() }
    }

    fn terms(&self, luck: f32) -> [f32; OUTLOOK_TERMS] {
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
pub(crate) struct Luck([f32; LUCK_TERMS]);

impl Default for Luck {
    fn default() -> Self {
        Self([0.0; LUCK_TERMS])
    }
}

impl Luck {
    /// Notes which length of hidden ship a shot found, if any.
    pub(crate) fn add_hidden(
        &mut self,
        sight: &Sight<SMALL>,
        slate: &Slate<SMALL>,
        outlook: &Outlook,
        cell: Cell,
        found: Option<usize>,
    ) {
        for (length, quarry) in slate.quarries.iter().enumerate().filter(|(_, quarry)| quarry.ships > 0.0) {
            let chance = quarry.ships * sight.belief.hidden[quarry.class].chance[cell];
            let surprise = f32::from(found == Some(SHORTEST + length)) - chance;
            let (saving, open) = (outlook.savings[length], sight.belief.open.around(cell, 0, 1));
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
            crate::episode::add_scaled(&mut self.0[length * FIND_TERMS..], surprise, &terms);
        }
    }

    /// Notes whether a shot struck a ship that was already wounded.
    pub(crate) fn add_wounded(&mut self, sight: &Sight<SMALL>, cell: Cell, struck: bool) {
        let chance = sight.belief.wounded[cell];
        let hidden: f32 = sight.belief.hidden.iter().map(|hidden| hidden.ships).sum();
        let terms = [1.0, chance, hidden.min(1.0), f32::from(sight.chart.hits.count() == 1)];
        crate::episode::add_scaled(&mut self.0[4 * FIND_TERMS..], f32::from(struck) - chance, &terms);
    }
}

pub(crate) struct Critic {
    luck: Regression,
    baseline: Regression,
}

impl Critic {
    pub(crate) fn new() -> Self {
        Self { luck: Regression::new(LUCK_TERMS + 1), baseline: Regression::new(OUTLOOK_TERMS) }
    }

    fn worth(&self, luck: &Luck) -> f32 {
        self.luck.predict(&luck.0)
    }

    /// The length of a game with its luck taken out.
    pub(crate) fn fair_shots(&self, episode: &Episode) -> f32 {
        episode.cost - self.worth(&episode.luck)
    }

    /// The terms known at a decision, and the shots that followed with their luck taken out.
    fn sequel(&self, episode: &Episode, decision: &Decision) -> ([f32; OUTLOOK_TERMS], f32) {
        let luck = self.worth(&decision.luck);
        (decision.outlook.terms(luck), self.fair_shots(episode) + luck - decision.outlook.shots as f32)
    }

    /// How many more shots than expected followed a decision.
    pub(crate) fn regret(&self, episode: &Episode, decision: &Decision) -> f32 {
        let (terms, shots) = self.sequel(episode, decision);
        shots - self.baseline.predict(&terms)
    }

    /// What one game has to teach the critic. A few of its decisions are enough.
    pub(crate) fn lesson(&self, episode: &Episode, game: usize) -> Lesson {
        let sequels = episode.decisions.iter().skip(game % 8).step_by(8);
        Lesson {
            game: ([&episode.luck.0[..], &[1.0]].concat(), episode.cost),
            sequels: sequels.map(|decision| self.sequel(episode, decision)).collect(),
        }
    }

    pub(crate) fn learn<'a>(&mut self, lessons: impl Iterator<Item = &'a Lesson> + Clone) {
        self.luck.fit(0.8, lessons.clone().map(|Lesson { game: (terms, shots), .. }| (&terms[..], *shots)));
        self.baseline
            .fit(0.0, lessons.flat_map(|lesson| &lesson.sequels).map(|(terms, shots)| (&terms[..], *shots)));
    }
}

pub(crate) struct Lesson {
    game: (Vec<f32>, f32),
    sequels: Vec<([f32; OUTLOOK_TERMS], f32)>,
}

/// Least squares that can fade its earlier data.
struct Regression {
    squares: DMatrix<f64>,
    products: DVector<f64>,
    weights: Vec<f32>,
}

impl Regression {
    fn new(terms: usize) -> Self {
        Self {
            squares: DMatrix::zeros(terms, terms),
            products: DVector::zeros(terms),
            weights: vec![0.0; terms],
        }
    }

    /// Terms left off the end count as 0.
    fn predict(&self, terms: &[f32]) -> f32 {
        terms.iter().zip(&self.weights).map(|(term, weight)| term * weight).sum()
    }

    fn fit<'a>(&mut self, memory: f64, data: impl Iterator<Item = (&'a [f32], f32)> + Clone) {
        let size = self.weights.len();
        let targets = DVector::from_vec(data.clone().map(|(_, target)| f64::from(target)).collect());
        let terms = DMatrix::from_iterator(
            size,
            targets.len(),
            data.flat_map(|(terms, _)| terms).map(|&term| f64::from(term)),
        );
        self.squares.gemm(1.0, &terms, &terms.transpose(), memory);
        self.products.gemv(1.0, &terms, &targets, memory);
        let ridged =
            (&self.squares + DMatrix::identity(size, size)).cholesky().expect("it is positive definite");
        self.weights = ridged.solve(&self.products).iter().map(|&weight| weight as f32).collect();
    }
}
