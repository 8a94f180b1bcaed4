//! The ships that past boards have on each place, and those that some weights would put there.

use std::collections::BTreeSet;

use gunnery_engine::{Fleet, Keys, Place, Prior, Purpose, Rules, Stream, Touching};
use rustc_hash::FxHashMap;

/// The chains, unless there are more boards. Then there is one for each, within so many places to look at in a step.
const FEWEST_CHAINS: usize = 200;
const MOST_ALTERNATIVES: usize = 3_000_000;
/// What the chains expect is only as sure as this many boards for each, so more count as that many.
const BOARDS_A_CHAIN: usize = 5;
/// The tries at a whole new fleet that a chain makes in a jump.
const TRIES_A_JUMP: usize = 50;

/// The places of all shapes are numbered in turn.
pub(super) struct Boards {
    pub(super) places: Vec<Place>,
    pub(super) seen: Vec<f64>,
    numbers: FxHashMap<Place, usize>,
    /// For each ship, the number of its first place.
    firsts: Vec<usize>,
    /// Fleets that begin as the boards, and then follow the weights by Gibbs sampling.
    chains: Vec<Vec<Place>>,
    /// The boards that one of those stands for.
    share: f64,
    stream: Stream,
}

impl Boards {
    pub(super) fn new(rules: &Rules, fleets: &[Fleet]) -> Self {
        let places: Vec<_> = rules.shapes().flat_map(|kind| rules.places(kind)).copied().collect();
        let numbers: FxHashMap<_, _> = places.iter().copied().zip(0..).collect();
        let alternatives: usize = rules.ships().iter().map(|&kind| rules.places(kind).len()).sum();
        let chains = fleets.len().min(MOST_ALTERNATIVES / alternatives).max(FEWEST_CHAINS);
        let counted = fleets.len().min(BOARDS_A_CHAIN * chains) as f64;
        let mut seen = vec![0.0; places.len()];
        fleets.iter().flat_map(Fleet::places).for_each(|place| seen[numbers[place]] += 1.0);
        seen.iter_mut().for_each(|ships| *ships *= counted / fleets.len().max(1) as f64);
        let mut stream = Stream::new(Keys::new(0, Purpose::Fleet(0), 0).next_key());
        let starts = (0..chains).filter_map(|_| fleets.get(stream.below(fleets.len().max(1))));
        Self {
            firsts: rules.ships().iter().map(|&kind| numbers[&rules.places(kind)[0]]).collect(),
            chains: starts.map(|fleet| fleet.places().to_vec()).collect(),
            share: counted / chains as f64,
            places,
            numbers,
            seen,
            stream,
        }
    }

    /// The numbers of a fleet's places, with those of ships that are alike in rising order.
    pub(super) fn numbers(&self, fleet: &[Place]) -> Vec<usize> {
        let mut numbers: Vec<_> = fleet.iter().map(|place| self.numbers[place]).collect();
        for ship in 0..fleet.len() {
            for later in ship + 1..fleet.len() {
                if self.firsts[ship] == self.firsts[later] && numbers[later] < numbers[ship] {
                    numbers.swap(ship, later);
                }
            }
        }
        numbers
    }

    /// Lets each chain that is on one of some boards choose among them again. Moving one ship at a time never leads
    /// from one to another, if the ships of each are in the other's way.
    pub(super) fn swap_among(&mut self, boards: &BTreeSet<Vec<usize>>, weights: &[f64], prior: &Prior) {
        let fleets: Vec<Vec<_>> =
            boards.iter().map(|it| it.iter().map(|&place| self.places[place]).collect()).collect();
        let sums = running_sums(boards.iter().zip(&fleets).map(|(numbers, fleet)| {
            numbers.iter().map(|&place| weights[place]).product::<f64>()
                * prior.factor(Touching::kept_by(fleet))
        }));
        for chain in 0..self.chains.len() {
            if boards.contains(&self.numbers(&self.chains[chain])) {
                self.chains[chain].clone_from(&fleets[draw(&sums, &mut self.stream)]);
            }
        }
    }

    /// Offers each chain whole new fleets, by the Metropolis-Hastings rule.
    pub(super) fn jump(&mut self, weights: &[f64], prior: &Prior) {
        let rules = prior.rules();
        let sums_of = |(&first, &kind): (&usize, _)| {
            running_sums(weights[first..][..rules.places(kind).len()].iter().copied())
        };
        let sums: Vec<_> = self.firsts.iter().zip(rules.ships()).map(sums_of).collect();
        let factor = |fleet: &[Place]| prior.factor(Touching::kept_by(fleet));
        let mut offer = Vec::new();
        for fleet in &mut self.chains {
            for _ in 0..TRIES_A_JUMP {
                offer.clear();
                let is_legal = self.firsts.iter().zip(&sums).all(|(first, sums)| {
                    let place = self.places[first + draw(sums, &mut self.stream)];
                    let is_clear = offer.iter().all(|&other| rules.touching().allows(place, other));
                    offer.push(place);
                    is_clear
                });
                if is_legal && self.stream.fraction() * factor(fleet) < factor(&offer) {
                    fleet.clone_from(&offer);
                }
            }
        }
    }

    /// The ships on each place under these weights and the prior's spacing. It moves each ship of each chain once, and
    /// adds up the chances of all the places that it might have moved to.
    pub(super) fn expected(&mut self, weights: &[f64], prior: &Prior) -> Vec<f64> {
        let factors: Vec<_> = Touching::ALL.iter().map(|&kept| prior.factor(kept)).collect();
        let (mut expected, mut open) = (vec![0.0; weights.len()], Vec::new());
        for fleet in &mut self.chains {
            for (ship, first) in self.firsts.iter().enumerate() {
                let weighed =
                    |(number, kept)| (first + number, weights[first + number] * factors[kept as usize]);
                open.clear();
                open.extend(Prior::alternatives(prior.rules(), fleet, ship).map(weighed));
                let total: f64 = open.iter().map(|(_, weight)| weight).sum();
                let mut lot = self.stream.fraction() * total;
                for &(place, weight) in &open {
                    expected[place] += self.share / total * weight;
                    if lot >= 0.0 {
                        (fleet[ship], lot) = (self.places[place], lot - weight);
                    }
                }
            }
        }
        expected
    }
}

fn running_sums(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    weights.scan(0.0, |sum, weight| Some(*sum + weight).inspect(|&next| *sum = next)).collect()
}

fn draw(sums: &[f64], stream: &mut Stream) -> usize {
    let lot = stream.fraction() * sums[sums.len() - 1];
    sums.partition_point(|&sum| sum < lot)
}
