//! What the critic knows of a game: the shots, which ship each hit struck, and where the sunk ships lay.

use gunnery_engine::{Cell, Fleet, Place, Prior, Stream, Touching};

use crate::places::{Block, PlaceTable, count, numbers};

/// What all games of a training share.
pub(crate) struct World {
    pub(crate) prior: Prior,
    /// For each shape: its places, and how many cover each cell.
    tables: Vec<(PlaceTable, Vec<f32>)>,
}

impl World {
    pub(crate) fn new(prior: &Prior) -> Self {
        let table = |kind| {
            let table = PlaceTable::new(prior, kind);
            let counts = table.counts(prior.rules().board());
            (table, counts)
        };
        Self { prior: prior.clone(), tables: prior.rules().shapes().map(table).collect() }
    }

    /// A prior is a mixture over touching rules. This draws the part that a fleet came from.
    fn touching_behind(&self, fleet: &Fleet, stream: &mut Stream) -> Touching {
        let least = self.prior.rules().touching();
        let lot = stream.fraction() * self.prior.factor(Touching::kept_by(fleet.places()));
        let is_open = |rule: &Touching| !rule.stricter().contains(&least);
        let rules = [Touching::Any, Touching::Corners, Touching::None].into_iter().filter(is_open);
        rules.into_iter().find(|&rule| lot < self.prior.factor(rule)).unwrap_or(least)
    }
}

pub(crate) struct Facts<'a> {
    pub(crate) world: &'a World,
    pub(crate) touching: Touching,
    pub(crate) afloat: Vec<Ship<'a>>,
    pub(crate) shots: usize,
}

pub(crate) struct Ship<'a> {
    pub(crate) table: &'a PlaceTable,
    /// Where it really lies. That is no fact: only its surprises may depend on it.
    pub(crate) secret: usize,
    pub(crate) hits: usize,
    /// The places that the facts leave to it, their number, and how many cover each untried cell.
    pub(crate) places: Vec<Block>,
    pub(crate) count: f32,
    pub(crate) counts: Vec<f32>,
}

impl<'a> Facts<'a> {
    pub(crate) fn new(world: &'a World, fleet: &Fleet, stream: &mut Stream) -> Self {
        let rules = world.prior.rules();
        let ship = |(&kind, place)| {
            let (table, counts) = &world.tables[rules.shape_index(kind)];
            let secret = table.places.iter().position(|own| own == place).expect("the fleet is legal");
            let places = table.all();
            Ship { table, secret, hits: 0, count: count(&places) as f32, places, counts: counts.clone() }
        };
        let afloat = rules.ships().iter().zip(fleet.places()).map(ship).collect();
        Self { world, touching: world.touching_behind(fleet, stream), afloat, shots: 0 }
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        self.world.prior.rules().board().index(cell)
    }

    pub(crate) fn fire(&mut self, cell: Cell) {
        let (at, touching) = (self.index(cell), self.touching);
        let struck = self.afloat.iter().position(|ship| ship.place().contains(cell));
        for (index, ship) in self.afloat.iter_mut().enumerate() {
            let table = ship.table;
            match struck {
                None => ship.rule_out(table.covering(at), false),
                Some(other) if other != index => ship.rule_out(table.clashing(at, touching), false),
                Some(_) => {
                    ship.rule_out(table.covering(at), true);
                    ship.rule_out(table.heads_on(at), false);
                    ship.hits += 1;
                }
            }
            ship.counts[at] = 0.0;
        }
        let is_sunk = |&index: &usize| {
            let ship = &self.afloat[index];
            ship.place().head().map_or(ship.hits == ship.table.size, |head| head == cell)
        };
        if let Some(sunk) = struck.filter(is_sunk) {
            let wreck = self.afloat.remove(sunk);
            for &cell in wreck.table.cells(wreck.secret) {
                let clear =
                    |ship: &mut Ship<'_>| ship.rule_out(ship.table.clashing(cell.into(), touching), false);
                self.afloat.iter_mut().for_each(clear);
            }
        }
        self.shots += 1;
    }
}

impl Ship<'_> {
    pub(crate) fn place(&self) -> Place {
        self.table.places[self.secret]
    }

    /// Takes away the places in a set, or with `inverted` all the others.
    fn rule_out(&mut self, set: &[Block], inverted: bool) {
        let lost = self.places.as_flattened_mut().iter_mut().zip(set.as_flattened()).map(|(own, &set)| {
            let lost = *own & if inverted { !set } else { set };
            *own ^= lost;
            lost
        });
        for number in numbers(lost) {
            self.count -= 1.0;
            for &cell in self.table.cells(number) {
                let count = &mut self.counts[usize::from(cell)];
                *count = (*count - 1.0).max(0.0);
            }
        }
    }
}
