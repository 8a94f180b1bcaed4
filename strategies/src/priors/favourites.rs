//! Whole boards that an opponent uses again and again.
//!
//! A repeat is no new evidence of a habit, and a fit that takes it so gives nearly all the weight to one board. So the
//! habits are fitted with each favourite once, and its places are then weighed to be as likely as they were seen to be.

use std::collections::{BTreeMap, BTreeSet};

use gunnery_engine::{Fleet, Prior, Rules};

use super::boards::Boards;

/// A favourite comes twice or more, and as at least one board in so many.
const RAREST: usize = 50;
const ROUNDS: usize = 40;
/// No round changes a whole board's weight by more than this ratio.
const LARGEST_STEP: f64 = 8.0;

pub(super) struct Favourites {
    /// Every board, but each favourite only once.
    pub(super) without_repeats: Vec<Fleet>,
    /// The numbers of each one's places.
    boards: BTreeSet<Vec<usize>>,
}

impl Favourites {
    pub(super) fn find(fleets: &[Fleet], boards: &Boards) -> Option<Self> {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        fleets.iter().for_each(|fleet| alike.entry(boards.numbers(fleet.places())).or_default().push(fleet));
        let mut favourites = BTreeSet::new();
        for (numbers, repeats) in &mut alike {
            if repeats.len() >= (fleets.len() / RAREST).max(2) {
                repeats.truncate(1);
                favourites.insert(numbers.clone());
            }
        }
        (!favourites.is_empty()).then(|| Self {
            without_repeats: alike.into_values().flatten().cloned().collect(),
            boards: favourites,
        })
    }

    /// Sets their places' weights, under the prior's spacing. One more board is taken to be something new.
    pub(super) fn weigh(&self, weights: &mut [f64], prior: &Prior, boards: &mut Boards) {
        let (rules, seen) = (prior.rules(), boards.seen.clone());
        let count = seen.iter().sum::<f64>() / rules.ships().len() as f64;
        let wanted = |place: usize| seen[place] * count / (count + 1.0);
        let places: BTreeSet<_> = self.boards.iter().flatten().copied().collect();
        // This would be right if ships were never in each other's way.
        for shape in shapes(rules) {
            let (total, ships): (f64, f64) =
                (weights[shape.clone()].iter().sum(), seen[shape.clone()].iter().sum());
            let elsewhere = ships - places.range(shape.clone()).map(|&place| wanted(place)).sum::<f64>();
            places.range(shape).for_each(|&place| weights[place] = total * wanted(place) / elsewhere);
        }
        for round in 0..ROUNDS {
            boards.jump(weights, prior);
            boards.swap_among(&self.boards, weights, prior);
            let expected = boards.expected(weights, prior);
            // A board's ships share the step between them, and it shrinks so that the chains' noise dies down.
            let step = (1.5 * (1.0 - round as f64 / ROUNDS as f64)).min(1.0) / rules.ships().len() as f64;
            for &place in &places {
                let shortfall = (wanted(place) / expected[place]).clamp(1.0 / LARGEST_STEP, LARGEST_STEP);
                weights[place] *= libm::pow(shortfall, step);
            }
        }
    }
}

/// The numbers of each shape's places.
fn shapes(rules: &Rules) -> impl Iterator<Item = std::ops::Range<usize>> {
    rules.shapes().scan(0, |first, kind| {
        let places = *first..*first + rules.places(kind).len();
        *first = places.end;
        Some(places)
    })
}
