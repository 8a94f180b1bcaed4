//! The chance of a ship on each cell, split between the ships already hit and those still hidden.
//!
//! Ships are taken as independent, except that a place is marked down for the chance that another ship is in
//! its way. That is close to the exact posterior, at a few microseconds a shot.

use gunnery_engine::{Axis, Bitboard, Kind, Rules};

use super::{knowledge::Knowledge, plane::Plane, wounded::Explainer};

/// A ship that lies along a place blocks it once, though it is counted on several cells.
const BLOCKING: f32 = 0.75;
/// No place is ruled out by a guess.
const LEAST_FREE: f32 = 0.02;
/// In Salvo, what is left of a wounded ship's place for each pending shot that already tests it.
const TESTED: f32 = 0.5;

/// By [shape](Rules::shape_index) and form, how much likelier than usual the place that starts on each cell is.
/// It is empty if all are alike.
pub type PlaceOdds = [Vec<Plane>];

#[derive(Clone)]
pub struct Belief<const W: usize> {
    /// One for each class of the knowledge.
    pub hidden: Vec<Hidden>,
    /// The chance of a ship that has been hit, on the untried cells.
    pub wounded: Plane,
    /// 1 where a hidden ship may be.
    pub open: Plane,
    /// The chance of any hidden ship.
    crowd: Plane,
    free: Plane,
    pub(super) scratch: Plane,
    explainer: Explainer<W>,
    /// Each place for a wounded ship: its cells not yet hit, its weight and its group.
    places: Vec<(Bitboard<W>, f32, usize)>,
}

/// The ships of one class that no shot has struck.
#[derive(Clone)]
pub struct Hidden {
    /// Whether the ships are lines, but for any head.
    pub(super) is_straight: bool,
    shape: usize,
    pub length: usize,
    /// How many there are, on average.
    pub ships: f32,
    /// The total weight of the places for one.
    pub places: f32,
    /// The chance that a given one is on each cell.
    pub chance: Plane,
}

impl<const W: usize> Belief<W> {
    pub(crate) fn new(rules: &Rules) -> Self {
        let zeros = || Plane::zeros(rules);
        let hidden = |kind: Kind| Hidden {
            is_straight: rules.forms(kind)[0].headless().is_line(),
            shape: rules.shape_index(kind),
            length: kind.length(),
            ships: 0.0,
            places: 0.0,
            chance: zeros(),
        };
        Self {
            hidden: Knowledge::<W>::new(rules).classes.iter().map(|class| hidden(class.kind)).collect(),
            wounded: zeros(),
            open: zeros(),
            crowd: zeros(),
            free: zeros(),
            scratch: zeros(),
            explainer: Explainer::default(),
            places: Vec::new(),
        }
    }

    /// Works everything out afresh. Hidden ships are supposed to escape the `pending` shots of a volley.
    // Inlined, it would be optimised a second time with its caller.
    #[inline(never)]
    pub(crate) fn update(&mut self, knowledge: &Knowledge<W>, pending: Bitboard<W>, prior: &PlaceOdds) {
        self.open.mark(knowledge.hiding_room());
        for (hidden, class) in self.hidden.iter_mut().zip(&knowledge.classes) {
            hidden.ships = class.count as f32;
            hidden.locate(&self.open, prior, &mut self.scratch);
        }
        self.wounded.fill(0.0);
        if !knowledge.hits.is_empty() {
            self.explain_hits(knowledge, pending, prior);
        } else if knowledge.classes.iter().map(|class| class.count).sum::<usize>() == 1 && pending.is_empty()
        {
            return;
        }
        pending.into_iter().for_each(|cell| self.open[cell] = 0.0);
        self.gather_crowd();
        for hidden in self.hidden.iter_mut().filter(|hidden| hidden.ships > 0.0 && hidden.length > 1) {
            hidden.weigh_cells([&self.open, &self.crowd, &self.wounded], &mut self.free);
            hidden.locate(&self.free, prior, &mut self.scratch);
        }
    }

    fn gather_crowd(&mut self) {
        self.crowd.fill(0.0);
        // Ships of one cell fit as well wherever the others lie, so they are in nobody's way.
        for hidden in self.hidden.iter().filter(|hidden| hidden.ships > 0.0 && hidden.length > 1) {
            self.crowd.add(hidden.ships, &hidden.chance);
        }
    }

    fn explain_hits(&mut self, knowledge: &Knowledge<W>, pending: Bitboard<W>, prior: &PlaceOdds) {
        self.gather_crowd();
        self.places.clear();
        self.explainer.groups.clear();
        self.explainer.hiding_weights.clear();
        for class in 0..knowledge.classes.len() {
            let hiding_weights = if knowledge.classes[class].count > 0 {
                self.list_places(knowledge, class, prior)
            } else {
                0.0
            };
            self.explainer.hiding_weights.push(hiding_weights.into());
        }
        self.explainer.weigh(knowledge, |class, ships| self.hidden[class].ships = ships as f32);
        for &(cells, weight, group) in &self.places {
            let group = &self.explainer.groups[group];
            let chance = weight * (group.chance / group.weight) as f32;
            let chance = (cells & pending).into_iter().fold(chance, |chance, _| TESTED * chance);
            (cells - pending).into_iter().for_each(|cell| self.wounded[cell] += chance);
        }
    }

    /// Lists where a ship of one class may lie wounded, and returns the weight of its hiding places on that scale.
    fn list_places(&mut self, knowledge: &Knowledge<W>, class: usize, prior: &PlaceOdds) -> f32 {
        let Hidden { length, shape, places, ref chance, .. } = self.hidden[class];
        self.free.update([&self.crowd, chance], |_, [crowd, chance]| free(crowd - chance));
        let (room, announced) = (
            knowledge.room - knowledge.classes[class].foreign,
            knowledge.rules.answers().announces_sinkings(),
        );
        for &axis in Axis::for_length(length) {
            for start in room.starts(length, axis) & knowledge.hits.reaching(length, axis) {
                let ship = Bitboard::from(start).covered(length, axis);
                let unhit = ship - knowledge.hits;
                if !(announced && unhit.is_empty()) && knowledge.keeps_clear(ship) {
                    let prior = prior.get(shape).map_or(1.0, |prior| prior[axis as usize][start]);
                    let weight = unhit.into_iter().fold(prior, |weight, cell| weight * self.free[cell]);
                    let weight = weight.max(f32::MIN_POSITIVE);
                    self.places.push((
                        unhit,
                        weight,
                        self.explainer.add(class, ship & knowledge.hits, weight.into()),
                    ));
                }
            }
        }
        self.free.update([chance], |free, [chance]| free * chance);
        let mean_free = self.free.sum() / length as f32;
        (0..length).fold(places, |places, _| places * mean_free)
    }
}

impl Hidden {
    /// Writes each cell's factor for one of these ships: how free of the others it is.
    fn weigh_cells(&self, [open, crowd, wounded]: [&Plane; 3], factors: &mut Plane) {
        let own = self.ships.min(1.0);
        factors.update([open, crowd, &self.chance, wounded], |_, [open, crowd, chance, wounded]| {
            open * free(crowd - own * chance + wounded / BLOCKING)
        });
    }

    fn locate(&mut self, factors: &Plane, prior: &PlaceOdds, scratch: &mut Plane) {
        if self.ships > 0.0 {
            self.chance.spread(factors, self.length, by_form(prior, self.shape), scratch);
            self.places = self.chance.sum() / self.length as f32;
            self.chance.scale(1.0 / self.places.max(1e-30));
        }
    }
}

pub(super) fn by_form(prior: &PlaceOdds, shape: usize) -> Option<&[Plane]> {
    prior.get(shape).map(Vec::as_slice)
}

/// The factor for a cell with this chance of other ships.
fn free(others: f32) -> f32 {
    let free = 1.0 - BLOCKING * others;
    if free > LEAST_FREE { free } else { LEAST_FREE }
}
