//! Takes the luck out of a game's length, so that the effect of a choice shows in far fewer games.
//!
//! Each shot's outcome less its chance averages 0 whatever is chosen. A regression finds what such surprises are
//! worth in shots, and what is left when they are subtracted has a small part of the variance.

use faer::{Col, Mat, MatRef, Scale, Side, linalg::solvers::Solve};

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
    squares: Mat<f64>,
    products: Col<f64>,
    weights: Vec<f32>,
}

impl Regression {
    fn new(terms: usize) -> Self {
        Self { squares: Mat::zeros(terms, terms), products: Col::zeros(terms), weights: vec![0.0; terms] }
    }

    /// Terms left off the end count as 0.
    fn predict(&self, terms: &[f32]) -> f32 {
        terms.iter().zip(&self.weights).map(|(term, weight)| term * weight).sum()
    }

    fn fit<'a>(&mut self, memory: f64, data: impl Iterator<Item = (&'a [f32], f32)> + Clone) {
        let size = self.weights.len();
        let targets: Col<f64> = data.clone().map(|(_, target)| f64::from(target)).collect();
        let terms: Vec<_> = data.flat_map(|(terms, _)| terms).map(|&term| f64::from(term)).collect();
        let terms = MatRef::from_column_major_slice(&terms, size, targets.nrows());
        self.squares = Scale(memory) * &self.squares + terms * terms.transpose();
        self.products = Scale(memory) * &self.products + terms * targets;
        let ridged = (&self.squares + Mat::<f64>::identity(size, size))
            .llt(Side::Lower)
            .expect("it is positive definite");
        self.weights = ridged.solve(&self.products).iter().map(|&weight| weight as f32).collect();
    }
}
