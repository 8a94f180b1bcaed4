//! The inputs from which a model guesses how many shots a hit would save.
//!
//! They decide how much variance is removed, and cannot bias the mean as long as a ship's features depend
//! neither on where it lies nor on its position in the fleet's list. They are worked out for several shots at once.

use gunnery_engine::{Kind, Rules};
use wide::f32x8;

/// How many numbers describe a ship and a shot.
pub const FEATURES: usize = 20;

/// A ship and a shot, as numbers of about 1.
pub type Features = [f32; FEATURES];

/// A number for each of some shots in a row. Each lane gets the bits that it would alone.
pub(crate) type Lanes = f32x8;
pub(crate) const LANES: usize = 8;
const ONE: Lanes = Lanes::ONE;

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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcomes<T = f32> {
    pub(crate) head: T,
    pub(crate) body: T,
    pub(crate) miss: T,
}

/// What is counted of one ship before each of some shots. All are 0 once it has sunk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    /// Its cells that have not been hit.
    pub(crate) unhit: Lanes,
    /// Its apparent places, and those of them that cover the cell.
    pub(crate) places: Lanes,
    pub(crate) covering: Lanes,
    /// The same for its legal places.
    pub(crate) legal_places: Lanes,
    pub(crate) legal_covering: Lanes,
    /// The shots that would sweep its apparent places, as of its first hit at the latest.
    pub(crate) sweep: Lanes,
}

/// What the answers so far say about one ship, and the cell about to be shot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShipOutlook {
    build: Build,
    unhit: Lanes,
    /// Masks.
    is_hidden: Lanes,
    is_wounded: Lanes,
    /// Its apparent places that cover the cell.
    covering: Lanes,
    /// Its apparent places that do not.
    elsewhere: Lanes,
    /// The share of them that cover it.
    chance: Lanes,
    /// Two guesses at the shots that would surely find it: from its places, and from sweeping every form.
    spans: [Lanes; 2],
}

impl ShipOutlook {
    #[inline(always)]
    pub(crate) fn new(build: Build, counts: &Counts) -> Self {
        let (Build { length, per_two_forms }, Counts { unhit, covering, .. }) = (build, *counts);
        let (is_hidden, elsewhere) = (unhit.simd_eq(Lanes::splat(length)), counts.places - covering);
        let [by_places, by_sweep] = if length == 1.0 {
            [elsewhere.fast_max(ONE); 2]
        } else {
            // The power 7/8, which square roots give alike on every machine.
            let places = elsewhere.fast_max(ONE) * per_two_forms;
            [places / places.sqrt().sqrt().sqrt() / length, counts.sweep * per_two_forms / 2.0]
        };
        Self {
            build,
            unhit,
            is_hidden,
            is_wounded: !(is_hidden | unhit.simd_eq(Lanes::ZERO)),
            covering,
            elsewhere,
            chance: covering / counts.places,
            spans: [by_places * TENS, by_sweep * TENS],
        }
    }
}

/// The ships, just before each of some shots is answered.
pub(crate) struct Position<'a> {
    ships: &'a [ShipOutlook],
    untried: Lanes,
    untried_share: Lanes,
    /// The shots that a hit would save a shooter who fired at random; large when little is left to hit.
    random_saving: Lanes,
}

/// The ships afloat but one, summed up.
#[derive(Default)]
struct OtherShips {
    hidden: Lanes,
    longest_span: Lanes,
    total_span: Lanes,
    /// The hidden ones' apparent chances of being at the cell, summed.
    chance: Lanes,
    wounded: Lanes,
    /// The same for the wounded ones.
    wounded_chance: Lanes,
    /// For each kind of span, what finding the one ship takes off the expected longest search.
    savings: [Lanes; 2],
}

impl<'a> Position<'a> {
    /// `fired` shots came before the first of them.
    #[inline(always)]
    pub(crate) fn new(ships: &'a [ShipOutlook], open_cells: usize, fired: usize) -> Self {
        let untried =
            (open_cells - fired) as f32 - Lanes::from_array(std::array::from_fn(|lane| lane as f32));
        let mut unhit = Lanes::default();
        for ship in ships {
            unhit += ship.unhit;
        }
        let random_saving = untried / (unhit * (unhit + 1.0)) * TENS;
        Self { ships, untried, untried_share: untried / open_cells as f32, random_saving }
    }

    /// The features of a ship with no head.
    #[inline(always)]
    pub(crate) fn features(&self, index: usize, counts: &Counts) -> [Lanes; FEATURES] {
        let (ship, others) = (&self.ships[index], self.others(index));
        let Build { length, per_two_forms } = ship.build;
        let (covering, elsewhere) = (counts.legal_covering, counts.legal_places - counts.legal_covering);
        let (legal_share, hidden) = (elsewhere / ship.elsewhere, ship.is_hidden);
        [
            // These mean one thing while it is hidden, and another once it is wounded.
            hidden.select(ship.spans[0], 1.0 / covering),
            hidden.select(ship.spans[1], 1.0 / elsewhere),
            hidden.select(2.0 * others.savings[0], 1.0 / ship.covering),
            hidden.select(2.0 * others.savings[1], 1.0 / ship.elsewhere),
            hidden.select(4.0 * (1.0 - legal_share) * others.savings[0], legal_share),
            hidden.select(4.0 * (1.0 - covering / ship.covering) * others.savings[0], 2.0 * ship.chance),
            hidden.select(5.0 * ship.chance * ship.spans[0], ship.unhit / length),
            hidden.select(
                ship.covering * per_two_forms / length,
                (ship.unhit + 1.0).simd_eq(Lanes::splat(length)) & ONE,
            ),
            others.chance,
            ONE,
            (3.0 / length).into(),
            covering.sqrt() / 2.0,
            others.hidden.simd_eq(Lanes::ZERO) & ONE,
            others.hidden.sqrt() / 2.0,
            others.longest_span / 2.0,
            others.total_span.sqrt() / 2.0,
            others.wounded.sqrt(),
            others.wounded_chance.fast_min(ONE),
            2.0 * self.untried_share,
            self.random_saving,
        ]
    }

    /// The features of a ship with a head, from its apparent places and its legal ones.
    #[inline(always)]
    pub(crate) fn features_with_head(
        &self,
        index: usize,
        [apparent, legal]: [Outcomes<Lanes>; 2],
    ) -> [Lanes; FEATURES] {
        let (ship, others) = (&self.ships[index], self.others(index));
        let (mut others_bits, mut afloat) = (Lanes::default(), Lanes::default());
        for (number, other) in self.ships.iter().enumerate() {
            afloat += other.unhit.fast_min(ONE);
            if number != index {
                others_bits += bits(other.covering + other.elsewhere);
            }
        }
        let body_chance = legal.body / (legal.body + legal.miss).fast_max(ONE);
        [
            ONE,
            bits(apparent.miss),
            bits(apparent.body),
            bits(apparent.head),
            body_chance * bits(apparent.body) + (1.0 - body_chance) * bits(apparent.miss),
            2.0 / (1.0 + apparent.miss),
            2.0 / (1.0 + apparent.body),
            bits(legal.miss),
            bits(legal.body),
            2.0 * body_chance,
            ship.is_hidden & ONE,
            (ship.is_hidden & ONE) * 2.0 * others.savings[0],
            (ship.build.length - ship.unhit).sqrt() / 2.0,
            (3.0 / ship.build.length).into(),
            others.hidden.sqrt(),
            others.wounded.sqrt(),
            others_bits.sqrt(),
            others.chance.fast_min(4.0.into()) / 2.0,
            2.0 * others.wounded_chance.fast_min(ONE),
            self.untried_share * (self.untried / afloat).sqrt() / 4.0,
        ]
    }

    /// Each search is taken to be uniform between 0 and its span. This ship's then lengthens the longest by
    /// the integral of P(it is still on at t) × P(all others are over by t), taken by the midpoint rule.
    #[inline(always)]
    fn others(&self, index: usize) -> OtherShips {
        const POINTS: [f32; 4] = [0.125, 0.375, 0.625, 0.875];
        let spans = self.ships[index].spans;
        let mut integrands = [POINTS.map(|point| Lanes::from(1.0 - point)); 2];
        let mut others = OtherShips::default();
        for (number, other) in self.ships.iter().enumerate() {
            if number == index {
                continue;
            }
            let (hidden, span) = (other.is_hidden, other.is_hidden & other.spans[0]);
            others.wounded += other.is_wounded & ONE;
            others.wounded_chance += other.is_wounded & other.chance;
            others.hidden += hidden & ONE;
            others.longest_span = others.longest_span.fast_max(span);
            others.total_span += span;
            others.chance += hidden & (4.0 * other.chance);
            for kind in 0..2 {
                // A ship that has been found is over at any time.
                let ratio = hidden.select(spans[kind] / other.spans[kind], f32::INFINITY.into());
                for at in 0..POINTS.len() {
                    integrands[kind][at] *= (POINTS[at] * ratio).fast_min(ONE);
                }
            }
        }
        for kind in 0..2 {
            let [a, b, c, d] = integrands[kind];
            others.savings[kind] = spans[kind] * (a + b + c + d) / 4.0;
        }
        others
    }
}

/// About a quarter of the bits that single out one of so many places, by roots and not the platform's logarithm.
#[inline(always)]
fn bits(places: Lanes) -> Lanes {
    5.0 * ((1.0 + places).sqrt().sqrt().sqrt().sqrt() - 1.0)
}
