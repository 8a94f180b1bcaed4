//! Learns where the opponent hides, from the fleets of the match so far.
//!
//! Several experts each count ships by groups of places, from coarse groups that learn at once to single places.
//! Each is trusted as far as it foresaw the fleets (Herbster and Warmuth's fixed share). All start from a prior,
//! or from all places being alike. The first expert never leaves that, and while it is trusted most, nothing changes.

use gunnery_engine::{Fleet, Kind, Place, Prior, Rules};

use super::model::{PlaceOdds, Plane};
use crate::priors::groups::{edge_distance, least_image, numbered};

const EXPERTS: usize = 4;
const UNMOVED_EXPERT: usize = 0;
const FIRST_TRUST: [f64; EXPERTS] = [0.94, 0.02, 0.02, 0.02];
/// The share of trust that goes back to the first guess after each game, so that a change of habit is noticed.
const FIXED_SHARE: f64 = 0.002;
/// What is left of a ship's count one game later.
const DECAY: f64 = 0.95;
/// The ships of each shape that every expert starts with, spread as the prior says.
const PRIOR_SHIPS: f64 = 3.0;

#[derive(Clone)]
pub(super) struct Habits {
    trust: [f64; EXPERTS],
    by_shape: Vec<PlaceCounts>,
    prior: Vec<Vec<Plane>>,
    starts_even: bool,
}

/// The places for one shape.
#[derive(Clone)]
struct PlaceCounts {
    /// In order.
    places: Vec<Place>,
    /// For each of those, its form, and how many times likelier than the average it is at first.
    forms: Vec<usize>,
    first_odds: Vec<f64>,
    experts: [Expert; EXPERTS],
    ships: f64,
}

#[derive(Clone)]
struct Expert {
    /// The group of each place.
    groups: Vec<usize>,
    /// For each group, its places, each by its first odds, and the ships seen in them.
    sizes: Vec<f64>,
    ships: Vec<f64>,
}

impl Habits {
    pub(super) fn new(rules: &Rules) -> Self {
        Self::expecting(&Prior::uniform(rules))
    }

    pub(super) fn expecting(prior: &Prior) -> Self {
        let rules = prior.rules();
        let mut habits = Self {
            trust: FIRST_TRUST,
            by_shape: rules.shapes().map(|kind| PlaceCounts::new(prior, kind)).collect(),
            prior: Plane::for_each_form(rules),
            starts_even: prior.has_even_places(),
        };
        habits.weigh_places();
        habits
    }

    /// Empty while the opponent seems to hide uniformly.
    pub(super) fn prior(&self) -> &PlaceOdds {
        if self.trust[UNMOVED_EXPERT] < 0.5 || !self.starts_even { &self.prior } else { &[] }
    }

    pub(super) fn learn(&mut self, fleet: &Fleet) {
        for counts in &mut self.by_shape {
            counts.fade();
            for place in fleet.places() {
                if let Ok(place) = counts.places.binary_search(place) {
                    self.trust.iter_mut().zip(counts.odds(place)).for_each(|(trust, odds)| *trust *= odds);
                    counts.count(place);
                }
            }
        }
        let total: f64 = self.trust.iter().sum();
        self.trust = std::array::from_fn(|expert| {
            (1.0 - FIXED_SHARE) * self.trust[expert] / total + FIXED_SHARE * FIRST_TRUST[expert]
        });
        self.weigh_places();
    }

    fn weigh_places(&mut self) {
        for (counts, planes) in self.by_shape.iter().zip(&mut self.prior) {
            for (index, place) in counts.places.iter().enumerate() {
                let odds: f64 =
                    counts.odds(index).into_iter().zip(self.trust).map(|(odds, trust)| odds * trust).sum();
                planes[counts.forms[index]][place.start()] = (counts.first_odds[index] * odds) as f32;
            }
        }
    }
}

impl PlaceCounts {
    fn new(prior: &Prior, kind: Kind) -> Self {
        let rules = prior.rules();
        let (board, mut places) = (rules.board(), rules.places(kind).to_vec());
        places.sort();
        let weights = || places.iter().map(|&place| f64::from(prior.weight(kind, place)));
        let mean = weights().sum::<f64>() / places.len() as f64;
        let first_odds: Vec<_> = weights().map(|weight| weight / mean).collect();
        let experts = [
            Expert::new(&places, &first_odds, |_| ()),
            Expert::new(&places, &first_odds, |place| edge_distance(board, place)),
            Expert::new(&places, &first_odds, |place| least_image(board, place)),
            Expert::new(&places, &first_odds, |place| place),
        ];
        let forms = places.iter().map(|&place| rules.form_index(kind, place)).collect();
        Self { places, forms, first_odds, experts, ships: 0.0 }
    }

    /// How many times likelier than at first each expert finds a place.
    fn odds(&self, place: usize) -> [f64; EXPERTS] {
        self.experts.each_ref().map(|expert| {
            let group = expert.groups[place];
            let seen = expert.ships[group] * self.places.len() as f64 / expert.sizes[group];
            (seen + PRIOR_SHIPS) / (self.ships + PRIOR_SHIPS)
        })
    }

    fn count(&mut self, place: usize) {
        self.ships += 1.0;
        self.experts.iter_mut().for_each(|expert| expert.ships[expert.groups[place]] += 1.0);
    }

    fn fade(&mut self) {
        self.ships *= DECAY;
        self.experts.iter_mut().flat_map(|expert| &mut expert.ships).for_each(|ships| *ships *= DECAY);
    }
}

impl Expert {
    fn new<K: std::hash::Hash + Eq>(places: &[Place], first_odds: &[f64], key: impl Fn(Place) -> K) -> Self {
        let groups = numbered(places.iter().copied().map(key));
        let mut sizes = vec![0.0; groups.iter().max().map_or(0, |last| last + 1)];
        groups.iter().zip(first_odds).for_each(|(&group, odds)| sizes[group] += odds);
        Self { groups, ships: vec![0.0; sizes.len()], sizes }
    }
}
