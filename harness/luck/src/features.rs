//! The inputs from which a model guesses how many shots a hit would save.
//!
//! They decide how much variance is removed, and cannot bias the mean as long as a ship's features depend
//! neither on where it lies nor on its position in the fleet's list.

use gunnery_engine::{Kind, Rules};

/// How many numbers describe a ship and a shot.
pub const FEATURES: usize = 20;

/// A ship and a shot, as numbers of about 1.
pub type Features = [f32; FEATURES];

/// Features that are numbers of shots are given in this unit.
const TENS: f32 = 0.1;

/// What the features say of a kind of ship.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Build {
    length: f32,
    /// Turns a number of its places into that of a ship with two forms, which is about as hard to find.
    per_two_forms: f32,
}

impl Build {
    pub(crate) fn new(rules: &Rules, kind: Kind) -> Self {
        let forms = if kind.is_line() { 2 } else { rules.forms(kind).len() };
        Self { length: kind.length() as f32, per_two_forms: 2.0 / forms as f32 }
    }
}

/// Some places of a ship with a head, by what a shot would do to it there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcomes {
    pub(crate) head: f32,
    pub(crate) body: f32,
    pub(crate) miss: f32,
}

/// What the answers so far say about one ship afloat, and the cell about to be shot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShipOutlook {
    length: f32,
    per_two_forms: f32,
    unhit: f32,
    is_hidden: bool,
    /// Its apparent places that cover the cell.
    covering: f32,
    /// Its apparent places that do not.
    elsewhere: f32,
    /// The share of them that cover it.
    chance: f32,
    /// Two guesses at the shots that would surely find it: from its places, and from sweeping every form.
    spans: [f32; 2],
}

impl ShipOutlook {
    #[inline]
    pub(crate) fn new(build: Build, hits: u8, covering: u32, elsewhere: u32, sweep: u32) -> Self {
        let Build { length, per_two_forms } = build;
        let (is_hidden, unhit) = (hits == 0, length - f32::from(hits));
        let (covering, elsewhere) = (covering as f32, elsewhere as f32);
        let spans = if length == 1.0 {
            [elsewhere.max(1.0); 2]
        } else {
            // The power 7/8, which square roots give alike on every machine.
            let places = elsewhere.max(1.0) * per_two_forms;
            [places / places.sqrt().sqrt().sqrt() / length, sweep as f32 * per_two_forms / 2.0]
        };
        let chance = covering / (covering + elsewhere);
        Self {
            length,
            per_two_forms,
            unhit,
            is_hidden,
            covering,
            elsewhere,
            chance,
            spans: spans.map(|span| span * TENS),
        }
    }
}

/// All ships afloat, just before a shot is answered.
pub(crate) struct Position<'a> {
    ships: &'a [ShipOutlook],
    untried: f32,
    untried_share: f32,
    /// The shots that a hit would save a shooter who fired at random; large when little is left to hit.
    random_saving: f32,
}

/// The ships afloat but one, summed up.
#[derive(Default)]
struct OtherShips {
    hidden: f32,
    longest_span: f32,
    total_span: f32,
    /// The hidden ones' apparent chances of being at the cell, summed.
    chance: f32,
    wounded: f32,
    /// The same for the wounded ones.
    wounded_chance: f32,
    /// For each kind of span, what finding the one ship takes off the expected longest search.
    savings: [f32; 2],
}

impl<'a> Position<'a> {
    #[inline]
    pub(crate) fn new(ships: &'a [ShipOutlook], open_cells: usize, fired: usize) -> Self {
        let untried = (open_cells - fired) as f32;
        let unhit: f32 = ships.iter().map(|ship| ship.unhit).sum();
        let random_saving = untried / (unhit * (unhit + 1.0)) * TENS;
        Self { ships, untried, untried_share: untried / open_cells as f32, random_saving }
    }

    /// The features of a ship, of whose legal places some cover the cell and some lie elsewhere.
    #[inline]
    pub(crate) fn features(&self, index: usize, covering: u32, elsewhere: u32) -> Features {
        let (ship, others) = (&self.ships[index], self.others(index));
        let (covering, elsewhere) = (covering as f32, elsewhere as f32);
        let legal_share = elsewhere / ship.elsewhere;
        let own = if ship.is_hidden {
            [
                ship.spans[0],
                ship.spans[1],
                2.0 * others.savings[0],
                2.0 * others.savings[1],
                4.0 * (1.0 - legal_share) * others.savings[0],
                4.0 * (1.0 - covering / ship.covering) * others.savings[0],
                5.0 * ship.chance * ship.spans[0],
                ship.covering * ship.per_two_forms / ship.length,
                others.chance,
            ]
        } else {
            [
                1.0 / covering,
                1.0 / elsewhere,
                1.0 / ship.covering,
                1.0 / ship.elsewhere,
                legal_share,
                2.0 * ship.chance,
                ship.unhit / ship.length,
                f32::from(ship.unhit + 1.0 == ship.length),
                others.chance,
            ]
        };
        let shared = [
            1.0,
            3.0 / ship.length,
            covering.sqrt() / 2.0,
            f32::from(others.hidden == 0.0),
            others.hidden.sqrt() / 2.0,
            others.longest_span / 2.0,
            others.total_span.sqrt() / 2.0,
            others.wounded.sqrt(),
            others.wounded_chance.min(1.0),
            2.0 * self.untried_share,
            self.random_saving,
        ];
        let mut features = [0.0; FEATURES];
        let (first, second) = features.split_at_mut(own.len());
        first.copy_from_slice(&own);
        second.copy_from_slice(&shared);
        features
    }

    /// The features of a ship with a head, from its apparent places and its legal ones.
    pub(crate) fn features_with_head(&self, index: usize, apparent: Outcomes, legal: Outcomes) -> Features {
        let (ship, others) = (&self.ships[index], self.others(index));
        let rest = self.ships.iter().enumerate().filter(|&(other, _)| other != index);
        let others_bits: f32 = rest.map(|(_, other)| bits(other.covering + other.elsewhere)).sum();
        let body_chance = legal.body / (legal.body + legal.miss).max(1.0);
        let if_hidden = f32::from(ship.is_hidden);
        [
            1.0,
            bits(apparent.miss),
            bits(apparent.body),
            bits(apparent.head),
            body_chance * bits(apparent.body) + (1.0 - body_chance) * bits(apparent.miss),
            2.0 / (1.0 + apparent.miss),
            2.0 / (1.0 + apparent.body),
            bits(legal.miss),
            bits(legal.body),
            2.0 * body_chance,
            if_hidden,
            if_hidden * 2.0 * others.savings[0],
            (ship.length - ship.unhit).sqrt() / 2.0,
            3.0 / ship.length,
            others.hidden.sqrt(),
            others.wounded.sqrt(),
            others_bits.sqrt(),
            others.chance.min(4.0) / 2.0,
            2.0 * others.wounded_chance.min(1.0),
            self.untried_share * (self.untried / self.ships.len() as f32).sqrt() / 4.0,
        ]
    }

    /// Each search is taken to be uniform between 0 and its span. This ship's then lengthens the longest by
    /// the integral of P(it is still on at t) × P(all others are over by t), taken by the midpoint rule.
    #[inline]
    fn others(&self, index: usize) -> OtherShips {
        const POINTS: [f32; 4] = [0.125, 0.375, 0.625, 0.875];
        let spans = self.ships[index].spans;
        let mut integrands = [POINTS.map(|point| 1.0 - point); 2];
        let mut others = OtherShips::default();
        for (_, other) in self.ships.iter().enumerate().filter(|&(other, _)| other != index) {
            if !other.is_hidden {
                others.wounded += 1.0;
                others.wounded_chance += other.chance;
                continue;
            }
            others.hidden += 1.0;
            others.longest_span = others.longest_span.max(other.spans[0]);
            others.total_span += other.spans[0];
            others.chance += 4.0 * other.chance;
            for kind in 0..2 {
                let ratio = spans[kind] / other.spans[kind];
                for (value, point) in integrands[kind].iter_mut().zip(POINTS) {
                    let over = point * ratio;
                    *value *= if over < 1.0 { over } else { 1.0 };
                }
            }
        }
        others.savings = [0, 1].map(|kind| spans[kind] * integrands[kind].iter().sum::<f32>() / 4.0);
        others
    }
}

/// About a quarter of the bits that single out one of so many places, by roots and not the platform's logarithm.
fn bits(places: f32) -> f32 {
    5.0 * ((1.0 + places).sqrt().sqrt().sqrt().sqrt() - 1.0)
}
