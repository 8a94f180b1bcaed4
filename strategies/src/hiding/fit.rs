//! The steps by which self-play moves each side. The games between them are the caller's to play.

use std::sync::Arc;

use gunnery_engine::{Fleet, Prior, Rules};

use super::{
    Equilibrium, Sides, Suspicion,
    features::{Features, LARGEST_WEIGHT, Ring, Zone},
};

/// Where both sides start, and what they play unfitted: a rounded mean of the ships' fitted weights under `classic`.
const USUAL_ZONES: [(Zone, f64); 2] = [(Zone::Edge, 0.2), (Zone::Corner, 0.55)];
const USUAL_RINGS: [(Ring, f64); 1] = [(Ring::Side, 0.1)];

/// The shooter's step is this share of Newton's, with each weight taken alone and its curvature raised by the damping.
const SHOOTER_STEP: f64 = 0.04;
const DAMPING: f64 = 0.03;
/// What is left of the curvature one step later.
const MEMORY: f64 = 0.9;
/// The pull of each of the shooter's weights towards 0, without which it would follow the hardest fleets' accidents.
const SHRINKAGE: f64 = 0.02;
/// The share of hard fleets among those that it expects. The rest are uniform, against which it must stay good.
const HARD_SHARE: f64 = 0.7;
/// What a weight of the hider's gains for each shot by which its fleets outlast the others.
const HIDER_STEP: f64 = 0.03;
/// Each weight is taken to have had this many more games, of the mean length.
const PRIOR_GAMES: f64 = 50.0;
/// Stored weights have three decimals.
const PRECISION: f64 = 1_000.0;

/// Both sides' weights during self-play.
pub struct SelfPlayFit {
    features: Arc<Features>,
    shooter: Course,
    curvature: Option<Vec<f64>>,
    hider: Course,
}

/// Some weights, and their mean over the steps, which wanders less. Later steps count for more.
struct Course {
    now: Vec<f64>,
    mean: Vec<f64>,
    steps: f64,
}

impl SelfPlayFit {
    /// Starts from the usual weights.
    pub fn new(rules: &Rules) -> Self {
        let features = Arc::new(Features::new(rules));
        let course = |now: Vec<f64>| Course { mean: now.clone(), now, steps: 0.0 };
        let (shooter, hider) =
            (features.weights(&USUAL_ZONES, &USUAL_RINGS), features.weights(&USUAL_ZONES, &[]));
        Self { features, shooter: course(shooter), curvature: None, hider: course(hider) }
    }

    /// The sides as they are after the last step.
    pub fn latest(&self) -> Equilibrium {
        self.sides(&self.hider.now, &self.shooter.now)
    }

    /// The sides to keep.
    pub fn equilibrium(&self) -> Equilibrium {
        self.sides(&self.hider.mean, &self.shooter.mean)
    }

    fn sides(&self, hider: &[f64], shooter: &[f64]) -> Equilibrium {
        let Features { rules, spots, numbers, .. } = &*self.features;
        let weight =
            |_, place| libm::exp(spots[numbers[&place]].own_weights().iter().map(|&it| hider[it]).sum());
        let rounded = shooter.iter().map(|weight| (weight * PRECISION).round() / PRECISION).collect();
        let shooter = Arc::new(Suspicion::new(Arc::clone(&self.features), rounded));
        Equilibrium::new(rules, Sides::Fitted { hider: Prior::new(rules, weight), shooter })
    }

    /// Moves the shooter towards expecting the fleets that it found hardest, as in fictitious play: it raises the
    /// likelihood of each of their ships' places, given where the other ships lie.
    pub fn expect(&mut self, hardest: &[Fleet]) {
        let mut sums = vec![(0.0, 0.0); self.features.count()];
        for fleet in hardest {
            (0..fleet.places().len()).for_each(|ship| self.add_choice(fleet, ship, &mut sums));
        }
        let means = sums.iter().map(|(seen, expected)| [seen, expected].map(|it| it / hardest.len() as f64));
        let curvature =
            self.curvature.get_or_insert_with(|| means.clone().map(|[_, expected]| expected).collect());
        let steps =
            means.zip(curvature).zip(&self.shooter.now).map(|(([seen, expected], curvature), weight)| {
                *curvature = MEMORY * *curvature + (1.0 - MEMORY) * expected;
                SHOOTER_STEP * (seen - expected - SHRINKAGE * weight) / (*curvature + DAMPING)
            });
        let steps = steps.collect();
        self.shooter.step(steps);
    }

    /// Adds, for each weight, the chance that one ship's place has it: as it should expect, and as the shooter does.
    fn add_choice(&self, fleet: &Fleet, ship: usize, sums: &mut [(f64, f64)]) {
        let Features { rules, spots, numbers, .. } = &*self.features;
        let mut weights: Vec<_> = spots.iter().map(|spot| spot.own_weights().to_vec()).collect();
        let (others, mut rings) =
            (fleet.places().iter().enumerate().filter(|it| it.0 != ship), vec![0; spots.len()]);
        for cell in others.flat_map(|(_, place)| place.cells()) {
            self.features.add_ship_cell(cell, &mut rings, |spot, weight| weights[spot].push(weight));
        }
        let first = numbers[&rules.places(rules.ships()[ship])[0]];
        let odds = |spot: usize| libm::exp(weights[spot].iter().map(|&it| self.shooter.now[it]).sum());
        let open = Prior::alternatives(rules, fleet.places(), ship).map(|(number, _)| first + number);
        let open: Vec<_> = open.map(|spot| (spot, odds(spot))).collect();
        let total: f64 = open.iter().map(|(_, odds)| odds).sum();
        let uniform = (1.0 - HARD_SHARE) / open.len() as f64;
        for (spot, odds) in open {
            weights[spot].iter().for_each(|&it| sums[it] = (sums[it].0 + uniform, sums[it].1 + odds / total));
        }
        weights[numbers[&fleet.places()[ship]]].iter().for_each(|&weight| sums[weight].0 += HARD_SHARE);
    }

    /// Moves the hider towards the places whose fleets lasted longest against a shooter who knew its weights.
    /// Each fleet comes with its shots.
    pub fn evade(&mut self, games: &[(Fleet, f64)]) {
        let mean = games.iter().map(|(_, shots)| shots).sum::<f64>() / games.len() as f64;
        let mut sums = vec![(0.0, PRIOR_GAMES); self.features.count()];
        for (fleet, shots) in games {
            let spots = fleet.places().iter().map(|place| &self.features.spots[self.features.numbers[place]]);
            for weight in spots.flat_map(|spot| spot.own_weights()) {
                sums[weight] = (sums[weight].0 + shots - mean, sums[weight].1 + 1.0);
            }
        }
        self.hider.step(sums.into_iter().map(|(excess, games)| HIDER_STEP * excess / games).collect());
    }
}

impl Course {
    fn step(&mut self, steps: Vec<f64>) {
        self.steps += 1.0;
        // Each step then counts by the square of its number.
        let share = 3.0 / (self.steps + 2.0);
        for ((now, mean), step) in self.now.iter_mut().zip(&mut self.mean).zip(steps) {
            *now = (*now + step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            *mean += share * (*now - *mean);
        }
    }
}
