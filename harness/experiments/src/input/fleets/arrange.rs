//! Matches the ships that a file gives, in any order, to the rules' ships.

use gunnery_engine::{Fleet, FleetError, Kind, Rules};

use super::ship::Ship;

/// Puts ships in the rules' order, by length and then by name. An error has the index of the ship at fault.
pub(super) fn arrange(ships: &[Ship], rules: &Rules) -> Result<Fleet, (usize, String)> {
    let (kinds, mut slots) = (rules.ships(), [None; Rules::MAX_SHIPS]);
    let mut put = |ship: &Ship, by_name: bool| {
        let fits = |kind: Kind| kind.length() == ship.place.length() && (!by_name || ship.kind == Some(kind));
        let slot = slots.iter_mut().zip(kinds).find(|(slot, kind)| slot.is_none() && fits(**kind));
        slot.map(|(slot, _)| *slot = Some(ship.place)).is_some()
    };
    let mut spare: Vec<_> = (0..ships.len()).filter(|&index| !put(&ships[index], true)).collect();
    spare.retain(|&index| !put(&ships[index], false));
    let lacking = slots.iter().zip(kinds).find(|(slot, _)| slot.is_none()).map(|(_, kind)| kind.length());
    let (index, fault) = match (spare.first(), lacking) {
        (Some(&index), _) => {
            let place = ships[index].place;
            let instead = lacking.map(|length| format!(", and the fleet lacks one of {length}"));
            (
                index,
                format!("{place} is one ship of {} too many{}", place.length(), instead.unwrap_or_default()),
            )
        }
        (None, Some(length)) => (0, format!("the fleet that starts here lacks a ship of {length}")),
        (None, None) => {
            let places: Vec<_> = slots.into_iter().flatten().collect();
            return Fleet::new(&places, rules).map_err(|error| (at_fault(ships, &error), error.to_string()));
        }
    };
    Err((index, format!("{fault}: the rules have {}", lengths(rules))))
}

fn at_fault(ships: &[Ship], error: &FleetError) -> usize {
    let places = match *error {
        FleetError::OffBoard(place, _) => [place; 2],
        FleetError::Overlap(one, other) | FleetError::Touch(one, other, _) => [one, other],
        _ => return 0,
    };
    ships.iter().rposition(|ship| places.contains(&ship.place)).unwrap_or(0)
}

pub(super) fn lengths(rules: &Rules) -> String {
    rules.ships().iter().map(|kind| kind.length().to_string()).collect::<Vec<_>>().join(", ")
}
