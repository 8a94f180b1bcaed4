//! Takes the luck out of a game's length, so that the effect of a choice shows in far fewer games.
//!
//! Each shot's outcome less its chance averages 0 whatever is chosen. A regression finds what such surprises are
//! worth in shots, and what is left when they are subtracted has a small part of the variance.

use nalgebra::{DMatrix, DVector};

use crate::{
    episode::{Decision, Episode},
    luck::{LUCK_TERMS, Luck},
    outlook::OUTLOOK_TERMS,
};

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
        (decision.outlook.terms(luck), self.fair_shots(episode) + luck - decision.outlook.shots)
    }

    /// How many more shots than expected followed a decision.
    pub(crate) fn regret(&self, episode: &Episode, decision: &Decision) -> f32 {
        let (terms, shots) = self.sequel(episode, decision);
        shots - self.baseline.predict(&terms)
    }

    /// What one game has to teach the critic. A few of its decisions are enough.
    pub(crate) fn lesson(&self, episode: &Episode, game: usize) -> Lesson {
        let sequels = episode.decisions.iter().skip(game % 12).step_by(12);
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
