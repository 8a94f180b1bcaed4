//! How a game stands before a shot, for a critic who is told which ship each hit struck.
//!
//! The divisors here only keep the numbers near one size.

use std::array;

use gunnery_engine::{Bitboard, PlaceSet, SMALL, Touching};
use gunnery_strategies::admiral_model::{
    Evaluator, HuntForecast, SHORTEST, Shortlist, add_scaled, finishing_misses,
};

use crate::truth::{AXES, Surprise};

pub(crate) const OUTLOOK: usize = 4 * 6 + 5 + WOUND_TERMS;
pub(crate) const CLEARING_TERMS: usize = 6;
const WOUND_TERMS: usize = 9 + CLEARING_TERMS;

pub(crate) struct Outlook<'a> {
    pub(crate) evaluator: &'a Evaluator<SMALL>,
    shortlist: &'a Shortlist<SMALL>,
    touching: Touching,
    /// For each length: the ships really hidden, and the share of one's places that a shot tests.
    hidden: [f32; 4],
    rates: [f32; 4],
    pub(crate) hunt: HuntForecast,
}

impl<'a> Outlook<'a> {
    pub(crate) fn new(
        (evaluator, shortlist): (&'a Evaluator<SMALL>, &'a Shortlist<SMALL>),
        touching: Touching,
        afloat: &[Surprise],
    ) -> Self {
        let mut hidden = [0.0; 4];
        afloat
            .iter()
            .filter(|ship| ship.hits.is_empty())
            .for_each(|ship| hidden[ship.length - SHORTEST] += 1.0);
        let mut rates = shortlist.by_length.map(|of_length| of_length.best_chance.max(0.01));
        // The hunt for a ship of two slows down, but ends within a least cover.
        rates[0] = 0.35 * rates[0] + 0.65 / evaluator.cover.size().max(1) as f32;
        Self { evaluator, shortlist, touching, hidden, rates, hunt: HuntForecast::new(hidden, rates) }
    }

    /// None of them depends on the shot.
    pub(crate) fn features(&self, afloat: &[Surprise], misses: usize) -> Vec<f32> {
        let (belief, cover) = (&self.evaluator.belief, &self.evaluator.cover);
        let mut features = Vec::with_capacity(OUTLOOK);
        for (index, &ships) in self.hidden.iter().enumerate() {
            let places = PlaceSet::within(self.evaluator.candidates(), SHORTEST + index).count() as f32;
            let pattern = self.shortlist.patterns.get(index).map_or(0.0, |pattern| pattern.planned.sum());
            let lattice = self.shortlist.lattices.get(index).map_or(0, |lattices| lattices.fewest()) as f32;
            features.extend([ships, self.hunt.savings[index] / 6.0]);
            features.extend(
                [places / 3.0, 1.0 / self.rates[index], pattern, lattice]
                    .map(|it| ships.min(1.0) * it / 20.0),
            );
        }
        let doubt = self
            .evaluator
            .candidates()
            .into_iter()
            .map(|cell| belief.wounded[cell] * (1.0 - belief.wounded[cell]));
        features.extend([misses as f32 / 10.0, self.hunt.shots / 10.0, doubt.sum()]);
        features.extend(
            [cover.size(), cover.some.count()].map(|cells| self.hidden[0].min(1.0) * cells as f32 / 25.0),
        );
        let mut wounds = [0.0; WOUND_TERMS];
        for ship in afloat.iter().filter(|ship| !ship.hits.is_empty()) {
            let (hits, places) = (ship.hits.count(), ship.places.count() as f32);
            let misses = misses_to_sink(ship, by_axis(ship.places));
            wounds[ship.length - SHORTEST] += 1.0;
            add_scaled(
                &mut wounds[4..],
                1.0,
                &[1.0, (ship.length - hits) as f32 / 2.0, misses, f32::from(hits == 1), places / 5.0],
            );
            for place in ship.places.iter() {
                add_scaled(&mut wounds[9..], 1.0 / places, &self.cleared_by(place.into(), Bitboard::EMPTY));
            }
        }
        features.extend(wounds);
        features
    }

    /// What sinking a ship here does for the rest of the hunt, by a few measures. It leaves out the cell of a shot.
    pub(crate) fn cleared_by(&self, ship: Bitboard<SMALL>, shot: Bitboard<SMALL>) -> [f32; CLEARING_TERMS] {
        let Evaluator { belief, cover, .. } = self.evaluator;
        let shares = self.hunt.savings.map(|saving| saving / self.hunt.shots.max(1.0));
        let mut sums = [0.0; CLEARING_TERMS];
        for cell in (ship.berth(self.touching) & self.evaluator.candidates()) - shot {
            let [two, three, four] = array::from_fn(|index| {
                shares[index] * belief.hidden[self.shortlist.by_length[index].class].chance[cell]
                    / self.rates[index]
            });
            let planned = |index: usize| shares[index] * self.shortlist.patterns[index].planned[cell];
            let in_cover = shares[0] * f32::from(cover.some.contains(cell));
            add_scaled(
                &mut sums,
                1.0,
                &[two, three + four, planned(0), planned(1), in_cover, belief.wounded[cell]],
            );
        }
        sums
    }
}

pub(crate) fn by_axis(places: PlaceSet<SMALL>) -> [usize; 2] {
    AXES.map(|axis| places.starts(axis).count())
}

/// The mean misses from a hit to the sinking, if the ship has so many places along each axis.
pub(crate) fn misses_to_sink(ship: &Surprise, places: [usize; 2]) -> f32 {
    let all = (places[0] + places[1]).max(1);
    // Along a known line, every place but one costs a miss.
    let misses = if ship.hits.count() > 1 { all - 1 } else { finishing_misses(places, ship.length) };
    misses as f32 / all as f32
}
