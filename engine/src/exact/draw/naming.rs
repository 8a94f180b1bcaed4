//! From classes back to the ships of the rules. Ships that the answers do not tell apart are named at random.

use crate::{
    Fleet, Kind, Place, Rules, Stream,
    exact::{
        bits,
        evidence::{ByShip, Class, Evidence, SinkStatus},
        explain::Laid,
    },
};

/// A set of ships is a bit for each position in the fleet.
pub(in crate::exact) struct Naming {
    by_class: ByShip<u32>,
    /// The ships of each kind that is split among classes.
    split_kinds: ByShip<u32>,
}

impl Naming {
    pub(in crate::exact) fn new<const W: usize>(rules: &Rules, evidence: &Evidence<W>) -> Self {
        let mut by_class: ByShip<u32> = evidence.classes.iter().map(|_| 0).collect();
        for (ship, kind) in rules.ships().iter().enumerate() {
            // A kind's first ships go to those of its classes that sank, and the rest to its open one.
            let has_room = |&(index, class): &(usize, &Class)| {
                class.kinds >> kind.index() & 1 == 1 && (by_class[index].count_ones() as usize) < class.count
            };
            let classes = evidence.classes.iter().enumerate().filter(has_room);
            let (class, _) = classes
                .min_by_key(|(_, class)| class.status == SinkStatus::Open)
                .expect("each ship has a class");
            by_class[class] |= 1 << ship;
        }
        let kinds = rules.kinds().iter().map(|&kind| ships_of(kind, rules));
        let split_kinds = kinds.filter(|&ships| by_class.iter().all(|class| ships & !class != 0)).collect();
        Self { by_class, split_kinds }
    }

    /// The chance that a ship of each class is of this kind.
    pub(in crate::exact) fn shares(&self, kind: Kind, rules: &Rules) -> ByShip<f64> {
        let ships = ships_of(kind, rules);
        self.by_class
            .iter()
            .map(|class| f64::from((class & ships).count_ones()) / f64::from(class.count_ones()))
            .collect()
    }

    #[inline]
    pub(in crate::exact) fn fleet(&self, ships: &[Laid], stream: &mut Stream) -> Fleet {
        let mut fleet = Fleet::trusted(std::iter::repeat_n(Place::BLANK, ships.len()));
        let (places, mut named) = (fleet.places_mut(), 0);
        for ship in ships {
            let position = pick(self.by_class[ship.class] & !named, stream);
            places[position] = ship.place;
            named |= 1 << position;
        }
        for &kind in &self.split_kinds {
            for position in bits(kind.into()) {
                places.swap(position, pick(kind >> position << position, stream));
            }
        }
        fleet
    }
}

fn ships_of(kind: Kind, rules: &Rules) -> u32 {
    rules.ships().iter().rev().fold(0, |later, &own| later << 1 | u32::from(own == kind))
}

#[inline]
fn pick(ships: u32, stream: &mut Stream) -> usize {
    let nth = if ships.is_power_of_two() { 0 } else { stream.below(ships.count_ones() as usize) };
    bits(ships.into()).nth(nth).expect("a class has a position for each of its ships")
}
