//! Fits the weights of places to past boards.
//!
//! The likelihood is highest where each group of places is expected to hold the ships that were seen in it. A place's
//! weight is a product of factors, one for each [`Habit`]. A group's factor is the ships seen over those expected, with
//! a gamma prior that shrinks it towards 1. The strength of that prior is the one that makes the boards likeliest, and
//! a habit is left out unless it makes them far likelier than no habit does.

use gunnery_engine::{Fleet, Place, Prior, Rules};

use super::{
    NamedPrior,
    boards::Boards,
    favourites::Favourites,
    groups::numbered,
    habit::Habit,
    spacing::{Spacing, with_factors},
};

/// The natural logarithm of how much likelier a habit must make the boards. Chance passes it about once in 200 times.
pub(super) const LEAST_EVIDENCE: f64 = 4.0;
/// The strengths of the gamma prior that are tried, in ships a group.
const STRENGTHS: [f64; 10] = [0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1_000.0];
/// The spacing is fitted before each stage, and after the last.
const STAGES: usize = 3;
const ROUNDS_A_STAGE: usize = 5;
/// A habit goes unmentioned if its factors differ by less than this ratio.
const NOTABLE: f64 = 1.25;

/// One habit's factors.
struct Factors {
    habit: Habit,
    /// For each place.
    groups: Vec<usize>,
    /// For each group.
    values: Vec<f64>,
}

/// What some boards show.
struct Fit {
    weights: Vec<f64>,
    prior: Prior,
    /// In words.
    found: Vec<String>,
}

pub(super) fn fit(rules: &Rules, fleets: &[Fleet]) -> NamedPrior {
    let mut fit = fit_habits(rules, fleets);
    // Under rules with few fleets, boards repeat by chance.
    if !fit.prior.is_uniform() {
        let mut boards = Boards::new(rules, fleets);
        if let Some(favourites) = Favourites::find(fleets, &boards) {
            fit = fit_habits(rules, &favourites.without_repeats);
            favourites.weigh(&mut fit.weights, &fit.prior, &mut boards);
            let factors: Vec<_> =
                rules.touching().stricter().iter().map(|&rule| fit.prior.factor(rule)).collect();
            fit.prior = with_factors(unspaced(rules, &fit.weights), &factors);
            fit.found.push("uses the same boards again".to_owned());
        }
    }
    let about = match &fit.found[..] {
        [] if fit.prior.is_uniform() => "shows no habit, so every fleet is taken to be as likely".to_owned(),
        [] => "has only slight habits".to_owned(),
        found => found.join("; "),
    };
    NamedPrior { prior: fit.prior, about }
}

fn fit_habits(rules: &Rules, fleets: &[Fleet]) -> Fit {
    let (mut boards, spacing) = (Boards::new(rules, fleets), Spacing::new(rules, fleets));
    let mut habits = Habit::ALL.map(|habit| Factors::new(habit, rules, &boards.places));
    let weights = |habits: &[Factors]| -> Vec<f64> {
        (0..habits[0].groups.len())
            .map(|place| habits.iter().map(|it| it.values[it.groups[place]]).product())
            .collect()
    };
    let fitted = |habits: &[Factors]| spacing.fit(unspaced(rules, &weights(habits)));
    for _ in 0..STAGES {
        let (prior, _) = fitted(&habits);
        for _ in 0..ROUNDS_A_STAGE {
            let mut expected = boards.expected(&weights(&habits), &prior);
            habits.iter_mut().for_each(|habit| habit.refit(&boards.seen, &mut expected));
        }
    }
    let (prior, apart) = fitted(&habits);
    let mut found: Vec<_> =
        habits.iter().filter_map(|it| it.describe(rules, &boards.places)).chain(apart).collect();
    found.dedup();
    Fit { weights: weights(&habits), prior, found }
}

fn unspaced(rules: &Rules, weights: &[f64]) -> Prior {
    let mut weights = weights.iter();
    Prior::new(rules, |_, _| *weights.next().expect("each place has a weight"))
}

impl Factors {
    fn new(habit: Habit, rules: &Rules, places: &[Place]) -> Self {
        let groups = numbered(places.iter().map(|&place| habit.group(rules.board(), place)));
        Self { habit, values: vec![1.0; groups.iter().max().map_or(0, |last| last + 1)], groups }
    }

    /// Fits its factors with the other habits' as they are, and brings what is expected of each place up to date.
    fn refit(&mut self, seen: &[f64], expected: &mut [f64]) {
        let mut counts = vec![(0.0, 0.0); self.values.len()];
        for ((&group, seen), expected) in self.groups.iter().zip(seen).zip(&mut *expected) {
            *expected /= self.values[group];
            counts[group] = (counts[group].0 + seen, counts[group].1 + *expected);
        }
        // Only ratios matter, so no habit gains by explaining the number of ships.
        let scale = seen.iter().sum::<f64>() / expected.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        counts.iter_mut().for_each(|(_, expected)| *expected *= scale);
        let tried = STRENGTHS.into_iter().map(|strength| (evidence(&counts, strength), strength));
        let best =
            tried.filter(|&(evidence, _)| evidence > LEAST_EVIDENCE).max_by(|a, b| a.0.total_cmp(&b.0));
        for (value, (seen, expected)) in self.values.iter_mut().zip(counts) {
            *value = best.map_or(1.0, |(_, strength)| (seen + strength) / (expected + strength));
        }
        self.groups
            .iter()
            .zip(expected)
            .for_each(|(&group, expected)| *expected *= scale * self.values[group]);
    }

    fn describe(&self, rules: &Rules, places: &[Place]) -> Option<String> {
        let value = |place: &usize| self.values[self.groups[*place]];
        let favourite = (0..places.len()).max_by(|one, other| value(one).total_cmp(&value(other)))?;
        let is_notable = self.values.iter().any(|least| value(&favourite) > NOTABLE * least);
        is_notable.then(|| self.habit.describe(rules.board(), places[favourite]))
    }
}

/// The logarithm of how much likelier some Poisson counts are if each group has a factor from a gamma prior.
fn evidence(counts: &[(f64, f64)], strength: f64) -> f64 {
    let of_prior = strength * libm::log(strength) - libm::lgamma(strength);
    let of_group = |&(seen, expected): &(f64, f64)| {
        of_prior + libm::lgamma(seen + strength) - (seen + strength) * libm::log(expected + strength)
            + expected
    };
    counts.iter().map(of_group).sum()
}
