//! Learns where the opponent hides, from the fleets of the match so far.
//!
//! Several experts each count ships by groups of places, from coarse groups that learn at once to single places.
//! Each is trusted as far as it foresaw the fleets (Herbster and Warmuth's fixed share). The first expert says
//! that all places are alike, and while it is trusted most, nothing changes.

use gunnery_engine::{Axis, Fleet, Kind, Place, Rules, Symmetry};
use rustc_hash::FxHashMap;

use super::model::{Plane, Prior};

const EXPERTS: usize = 4;
const UNIFORM_EXPERT: usize = 0;
const FIRST_TRUST: [f64; EXPERTS] = [0.94, 0.02, 0.02, 0.02];
/// The share of trust that goes back to the first guess after each game, so that a change of habit is noticed.
const FIXED_SHARE: f64 = 0.002;
/// What is left of a ship's count one game later.
const DECAY: f64 = 0.95;
/// The ships of each shape that every expert starts with, spread evenly.
const PRIOR_SHIPS: f64 = 3.0;

#[derive(Clone)]
pub(super) struct Habits {
    trust: [f64; EXPERTS],
    by_shape: Vec<PlaceCounts>,
    prior: Vec<Vec<Plane>>,
}

/// The places for one shape.
#[derive(Clone)]
struct PlaceCounts {
    /// In order.
    places: Vec<Place>,
    forms: Vec<Place>,
    experts: [Expert; EXPERTS],
    ships: f64,
}

#[derive(Clone)]
struct Expert {
    /// The group of each place.
    groups: Vec<usize>,
    /// For each group, its places and the ships seen in them.
    sizes: Vec<f64>,
    ships: Vec<f64>,
}

impl Habits {
    pub(super) fn new(rules: &Rules) -> Self {
        let (mut prior, mut by_shape) = (Vec::new(), Vec::new());
        for &kind in rules.kinds() {
            if rules.shape_index(kind) == by_shape.len() {
                prior.push(vec![Plane::zeros(rules); rules.forms(kind).len()]);
                by_shape.push(PlaceCounts::new(rules, kind));
            }
        }
        Self { trust: FIRST_TRUST, by_shape, prior }
    }

    /// Empty while the opponent seems to hide uniformly.
    pub(super) fn prior(&self) -> &Prior {
        if self.trust[UNIFORM_EXPERT] < 0.5 { &self.prior } else { &[] }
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
        for (counts, planes) in self.by_shape.iter().zip(&mut self.prior) {
            for (index, place) in counts.places.iter().enumerate() {
                let odds: f64 =
                    counts.odds(index).into_iter().zip(self.trust).map(|(odds, trust)| odds * trust).sum();
                let form = counts.forms.iter().position(|form| form.at(place.start()) == *place);
                planes[form.expect("a place has a form of its shape")][place.start()] = odds as f32;
            }
        }
    }
}

impl PlaceCounts {
    fn new(rules: &Rules, kind: Kind) -> Self {
        let (board, mut places) = (rules.board(), rules.places(kind).to_vec());
        places.sort();
        let edge_distance = |place: Place| {
            let (start, end) = (place.start(), place.end());
            let rows = start.row().min(board.rows() - 1 - end.row());
            let columns = start.column().min(board.columns() - 1 - end.column());
            let (sideways, lengthways) =
                if place.axis() == Axis::Horizontal { (rows, columns) } else { (columns, rows) };
            (sideways.min(lengthways), sideways <= lengthways)
        };
        let images = |place: Place| Symmetry::all(board).map(|it| place.moved(|cell| it.apply(cell))).min();
        let experts = [
            Expert::new(&places, |_| ()),
            Expert::new(&places, edge_distance),
            Expert::new(&places, images),
            Expert::new(&places, |place| place),
        ];
        Self { places, forms: rules.forms(kind).to_vec(), experts, ships: 0.0 }
    }

    /// How many times likelier than the average each expert finds a place.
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
    fn new<K: std::hash::Hash + Eq>(places: &[Place], key: impl Fn(Place) -> K) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |&place: &Place| {
            let next = numbers.len();
            *numbers.entry(key(place)).or_insert(next)
        };
        let groups: Vec<_> = places.iter().map(number).collect();
        let mut sizes = vec![0.0; numbers.len()];
        groups.iter().for_each(|&group| sizes[group] += 1.0);
        Self { groups, ships: vec![0.0; sizes.len()], sizes }
    }
}
