//! How much a wary shooter suspects each place, in all games and in one.

use std::sync::Arc;

use gunnery_engine::{Rules, Shot, Stream};

use super::{
    features::{Features, Spot},
    pockets::Pockets,
};
use crate::shooters::admiral::model::{PlaceOdds, Plane};

/// The standard deviation of what each game adds to the logarithm of each place's weight.
const NOISE: f32 = 0.55;

#[derive(Debug)]
pub(crate) struct Suspicion {
    features: Arc<Features>,
    /// Logarithms, which add up.
    weights: Vec<f64>,
    factors: Vec<f32>,
    /// Before the first shot.
    pockets: Pockets,
}

/// The weight of each place in one game.
#[derive(Clone)]
pub(crate) struct Suspected {
    /// Without the pockets, and with them.
    planes: Vec<Vec<Plane>>,
    odds: Vec<Vec<Plane>>,
    pockets: Pockets,
    rings: Vec<u8>,
}

impl Suspicion {
    pub(super) fn new(features: Arc<Features>, weights: Vec<f64>) -> Self {
        let factors = weights.iter().map(|&weight| libm::exp(weight) as f32).collect();
        Self { pockets: Pockets::new(&features.rules), features, factors, weights }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.features.rules
    }

    pub(super) fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The weights before the first shot, with noise if there is a stream. Those of a shape average 1.
    pub(crate) fn begin_game(&self, mut stream: Option<&mut Stream>) -> Suspected {
        let (spots, mut planes) = (&self.features.spots, Plane::for_each_form(self.rules()));
        for spot in spots {
            let noise = stream.as_mut().map_or(1.0, |stream| libm::expf(NOISE * nearly_normal(stream)));
            let own: f32 = spot.own_weights().iter().map(|&weight| self.factors[weight]).product();
            planes[spot.shape][spot.form][spot.place.start()] = own * noise;
        }
        for (kind, planes) in self.rules().shapes().zip(&mut planes) {
            let scale = self.rules().places(kind).len() as f32 / planes.iter().map(Plane::sum).sum::<f32>();
            planes.iter_mut().for_each(|plane| plane.scale(scale));
        }
        Suspected { odds: planes.clone(), planes, pockets: self.pockets.clone(), rings: vec![0; spots.len()] }
    }

    pub(crate) fn hear(&self, shots: &[Shot], Suspected { planes, odds, pockets, rings }: &mut Suspected) {
        for hit in shots.iter().filter(|shot| shot.is_hit()) {
            self.features.add_ship_cell(hit.cell(), rings, |number, weight| {
                let Spot { shape, form, place, .. } = self.features.spots[number];
                planes[shape][form][place.start()] *= self.factors[weight];
                odds[shape][form][place.start()] = planes[shape][form][place.start()];
            });
        }
        shots.iter().for_each(|shot| pockets.hear_shot(shot.cell()));
        if !shots.is_empty() {
            pockets.tilt(planes, odds);
        }
    }
}

impl Suspected {
    pub(crate) fn odds(&self) -> &PlaceOdds {
        &self.odds
    }
}

/// The sum of four random bytes, scaled to a mean of 0 and a standard deviation of 1.
fn nearly_normal(stream: &mut Stream) -> f32 {
    (stream.next_u32().to_le_bytes().map(f32::from).iter().sum::<f32>() - 510.0) / 147.8
}
