//! For each explanation, lays the hidden ships place by place, but for the last few, which are summed at once.

use super::{
    Sums,
    boxes::{Boxes, Outline},
    weight_of,
};
use crate::{
    Bitboard, Place, Prior, Touching,
    exact::{
        ExactError, Meter,
        enumerate::MOST_WORK,
        evidence::{ByShip, Evidence},
        explain::{Explanation, Laid, Listing},
    },
};

/// The work of looking at one place, and of one of its sites when ships are summed at once.
const PLACE_WORK: u64 = 2;
const SITE_WORK: u64 = 5;
/// With more explanations than this work lists, a sweep is quicker.
const LISTING_WORK: u64 = 50_000_000;

pub(super) struct Enumeration<'a, const W: usize> {
    prior: &'a Prior,
    evidence: &'a Evidence<W>,
    listing: Listing<W>,
    /// For each class, the places where it may hide.
    spots: Vec<Vec<Spot<W>>>,
    /// How many ships are summed at once, at most.
    at_once: usize,
    work: u64,
}

pub(super) struct Spot<const W: usize> {
    place: Place,
    pub(super) cells: Bitboard<W>,
    berth: Bitboard<W>,
    pub(super) weight: f64,
    /// It is empty unless ships are summed at once.
    pub(super) outline: Outline,
}

/// What a sum writes to.
struct Tally<'a, 'limits> {
    /// For each spot, the weight of the fleets that use it.
    uses: Vec<Vec<f64>>,
    boxes: Boxes,
    meter: &'a mut Meter<'limits>,
}

impl<'a, const W: usize> Enumeration<'a, W> {
    pub(super) fn new(
        prior: &'a Prior,
        evidence: &'a Evidence<W>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        let listing = meter.within(LISTING_WORK, |meter| Listing::new(evidence, meter))?;
        let rooms: Vec<_> = (0..evidence.classes.len()).map(|class| listing.hiding_room(class)).collect();
        let are_lines =
            evidence.classes.iter().zip(&rooms).all(|(it, room)| it.kind.is_line() || room.is_none());
        let at_once = if are_lines && evidence.touching != Touching::Corners { Boxes::MOST_SHIPS } else { 1 };
        let spots = rooms.iter().enumerate().map(|(class, room)| {
            let spot = |place: Place| Spot {
                place,
                cells: place.into(),
                berth: Bitboard::from(place).berth(evidence.touching),
                weight: prior.weight(evidence.classes[class].kind, place).into(),
                outline: match at_once {
                    1 => Outline::default(),
                    _ => Outline::new(place, evidence.board, evidence.touching),
                },
            };
            room.iter().flat_map(|&room| evidence.places(class, room)).map(spot).collect()
        });
        let mut enumeration = Self { prior, evidence, spots: spots.collect(), listing, at_once, work: 0 };
        let each =
            enumeration.listing.explanations.iter().map(|it| enumeration.work_of(&enumeration.hidden(it)));
        enumeration.work = each.fold(0, u64::saturating_add).min(MOST_WORK + 1);
        Ok(enumeration)
    }

    /// At least the work of [`Self::sum`].
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn sum(&self, meter: &mut Meter<'_>) -> Result<Sums, ExactError> {
        let uses = self.spots.iter().map(|spots| vec![0.0; spots.len()]).collect();
        let mut tally = Tally { uses, boxes: Boxes::new(self.evidence.board), meter };
        let (mut sums, explanations) = (Sums::new(self.evidence), &self.listing.explanations);
        for (index, explanation) in explanations.iter().enumerate() {
            tally.meter.report("weighing fleets", index as f64 / explanations.len() as f64);
            // Like ships give the same fleet in each of their orders.
            let orders: f64 = explanation.ships.iter().flat_map(|&ships| 1..=ships).map(f64::from).product();
            let struck = self.listing.ships(index);
            let outer = weight_of(self.prior, self.evidence, struck) / orders;
            let weight = outer * self.lay(&self.hidden(explanation), explanation.room, outer, &mut tally)?;
            sums.total += weight;
            struck.iter().for_each(|&ship| sums.add::<W>(ship, weight));
        }
        for (class, (spots, uses)) in self.spots.iter().zip(tally.uses).enumerate() {
            spots
                .iter()
                .zip(uses)
                .for_each(|(spot, uses)| sums.add::<W>(Laid { class, place: spot.place }, uses));
        }
        Ok(sums)
    }

    /// The class of each hidden ship, longest first.
    fn hidden(&self, explanation: &Explanation<W>) -> ByShip<usize> {
        let ships = |class: usize| std::iter::repeat_n(class, explanation.ships[class].into());
        self.evidence.longest_first().into_iter().flat_map(ships).collect()
    }

    fn work_of(&self, ships: &[usize]) -> u64 {
        let (tried, last) = ships.split_at(ships.len().saturating_sub(self.at_once));
        let times = |work: u64, &class: &usize| work.saturating_mul(self.spots[class].len() as u64);
        tried.iter().fold(self.work_at_once(last), times)
    }

    fn work_at_once(&self, ships: &[usize]) -> u64 {
        let sites =
            |spots: &[Spot<W>]| spots.first().filter(|_| ships.len() > 1).map_or(0, |it| it.outline.len());
        let work = |spots: &[Spot<W>]| spots.len() as u64 * (PLACE_WORK + SITE_WORK * sites(spots) as u64);
        ships.iter().map(|&class| work(&self.spots[class])).sum()
    }

    /// The weight of the ways to lay these ships in the room. Their uses count `outer` times.
    fn lay(
        &self,
        ships: &[usize],
        room: Bitboard<W>,
        outer: f64,
        tally: &mut Tally<'_, '_>,
    ) -> Result<f64, ExactError> {
        let Some((&class, later)) = ships.split_first() else { return Ok(1.0) };
        if ships.len() <= self.at_once {
            tally.meter.spend(self.work_at_once(ships))?;
        }
        if (2..=self.at_once).contains(&ships.len()) {
            let spots: ByShip<_> = ships.iter().map(|&class| &self.spots[class][..]).collect();
            let add = |ship: usize, spot: usize, weight: f64| tally.uses[ships[ship]][spot] += outer * weight;
            return Ok(tally.boxes.sum(&spots, room, add));
        }
        let mut total = 0.0;
        for (index, spot) in
            self.spots[class].iter().enumerate().filter(|(_, it)| (it.cells - room).is_empty())
        {
            let rest = match later {
                [] => 1.0,
                _ => self.lay(later, room - spot.berth, outer * spot.weight, tally)?,
            };
            tally.uses[class][index] += outer * spot.weight * rest;
            total += spot.weight * rest;
        }
        Ok(total)
    }
}
