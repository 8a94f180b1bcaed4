//! How each shot's outcome differs from its chance, for one who is told which ship each hit struck.
//!
//! A surprise by the shooter's own odds would not quite average 0, and a fit would learn to exploit their errors.
//! Given where the other ships lie, a ship's chance is a ratio of two counts of places, and so exact, but it is noisy.
//! So it is averaged over a chain of fleets, in which each ship in turn moves to any place that fits (Gibbs sampling).
//! The chain starts from the real fleet, so each of its fleets is a fair draw.

use arrayvec::ArrayVec;
use gunnery_engine::{Axis, Bitboard, Cell, Fleet, PlaceSet, Rules, SMALL, Stream, Touching};
use gunnery_strategies::admiral_model::SHORTEST;

/// The moves of each ship in a chain. More than this take out little more of the luck.
const SWEEPS: usize = 16;
pub(crate) const AXES: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];

/// Each goal has five ships of more than one cell.
type ByShip<T> = ArrayVec<T, 5>;

/// One ship's share in the luck of one shot.
pub(crate) struct Surprise {
    /// Whether the shot hit the ship, and its chance of that.
    pub(crate) is_hit: bool,
    pub(crate) chance: f32,
    pub(crate) length: usize,
    pub(crate) hits: Bitboard<SMALL>,
    /// The places that the answers leave to it, and those of them that cover the cell.
    pub(crate) places: PlaceSet<SMALL>,
    pub(crate) covering: PlaceSet<SMALL>,
}

pub(crate) struct Truth {
    touching: Touching,
    afloat: ByShip<Bitboard<SMALL>>,
    /// The untried cells that no wreck keeps clear.
    open: Bitboard<SMALL>,
}

impl Truth {
    pub(crate) fn new(rules: &Rules, fleet: &Fleet) -> Self {
        let long = fleet.places().iter().filter(|place| place.length() >= SHORTEST);
        Self {
            touching: rules.touching(),
            afloat: long.map(|&place| place.into()).collect(),
            open: Bitboard::full(rules.board()),
        }
    }

    /// The ships of more than one cell.
    pub(crate) fn afloat(&self) -> usize {
        self.afloat.len()
    }

    /// For each of those ships.
    pub(crate) fn surprises(&self, cell: Cell, stream: &mut Stream) -> ByShip<Surprise> {
        let all_hits = self.afloat.iter().fold(Bitboard::EMPTY, |hits, &ship| hits | ship) - self.open;
        let outcome = |&ship: &Bitboard<SMALL>| {
            let (hits, length) = (ship - self.open, ship.count());
            let room = (self.open - (all_hits - hits).berth(self.touching)) | hits;
            let places = PlaceSet::within(room, length).through(hits, hits.count());
            Surprise {
                is_hit: ship.contains(cell),
                chance: 0.0,
                length,
                hits,
                places,
                covering: places.through(cell.into(), 1),
            }
        };
        let mut ships: ByShip<_> = self.afloat.iter().map(outcome).collect();
        self.add_chances(&mut ships, stream);
        ships
    }

    fn add_chances(&self, ships: &mut [Surprise], stream: &mut Stream) {
        // Any place within a ship's reach is one of its places again.
        let reach = |ship: &Surprise| {
            let [across, down] = AXES.map(|axis| ship.places.starts(axis).covered(ship.length, axis));
            across | down
        };
        let reaches: ByShip<_> = ships.iter().map(reach).collect();
        let mut berths: ByShip<_> = self.afloat.iter().map(|ship| ship.berth(self.touching)).collect();
        let sweeps = if ships.len() > 1 { SWEEPS } else { 1 };
        for _ in 0..sweeps {
            for (index, ship) in ships.iter_mut().enumerate() {
                berths[index] = Bitboard::EMPTY;
                let room = berths.iter().fold(reaches[index], |room, &berth| room - berth);
                let places = PlaceSet::within(room, ship.length);
                let [across, down] =
                    AXES.map(|axis| (places.starts(axis) & ship.covering.starts(axis)).count());
                ship.chance += (across + down) as f32 / (places.count() * sweeps) as f32;
                let place = places.nth(stream.below(places.count())).expect("it may stay where it is");
                berths[index] = Bitboard::from(place).berth(self.touching);
            }
        }
    }

    /// Says whether the shot hit one of them.
    pub(crate) fn fire(&mut self, cell: Cell) -> bool {
        let is_hit = self.afloat.iter().any(|ship| ship.contains(cell));
        self.open -= cell.into();
        if let Some(sunk) = self.afloat.iter().position(|ship| !ship.intersects(self.open)) {
            self.open -= self.afloat.remove(sunk).berth(self.touching);
        }
        is_hit
    }
}
