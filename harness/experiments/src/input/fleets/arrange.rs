//! Matches the ships that a file gives, in any order, to the rules' ships.

use gunnery_engine::{Fleet, FleetError, Kind, Rules, Shape};

use super::ship::Ship;
use crate::input::places::{fit_place, has_same_cells, shapes};

/// Whether a ship may take the place of a kind that it fits.
type Claim = fn(&Ship, Kind, &Rules) -> bool;

/// Puts ships in the rules' order, by shape and then by name. An error has the index of the ship at fault.
pub(super) fn arrange(ships: &[Ship], rules: &Rules) -> Result<Fleet, (usize, String)> {
    let (kinds, mut slots) = (rules.ships(), [None; Rules::MAX_SHIPS]);
    // Kinds may differ only in their heads, so a head that is written first counts before one that is deduced.
    let claims: [Claim; 3] = [
        |ship, kind, _| ship.kind == Some(kind),
        |ship, kind, rules| !rules.shape(kind).has_head() || rules.has_shape_of(kind, ship.place),
        |_, _, _| true,
    ];
    let mut spare: Vec<_> = (0..ships.len()).collect();
    for claim in claims {
        spare.retain(|&index| {
            let (ship, free) =
                (&ships[index], slots.iter_mut().zip(kinds).filter(|(slot, _)| slot.is_none()));
            let found = free
                .filter(|(_, kind)| kind.length() == ship.place.length() && claim(ship, **kind, rules))
                .find_map(|(slot, &kind)| Some((slot, fit_place(ship.place, kind, rules)?)));
            found.map(|(slot, place)| *slot = Some(place)).is_none()
        });
    }
    let lacking = slots.iter().zip(kinds).find(|(slot, _)| slot.is_none());
    let (index, fault) = match (spare.first(), lacking.map(|(_, &kind)| size(rules.shape(kind)))) {
        (Some(&index), lacking) => {
            let place = ships[index].place.headless();
            let instead = lacking.map(|size| format!(", and the fleet lacks one of {size}"));
            let size = size(Shape::of(place));
            (index, format!("{place} is one ship of {size} too many{}", instead.unwrap_or_default()))
        }
        (None, Some(size)) => (0, format!("the fleet that starts here lacks a ship of {size}")),
        (None, None) => {
            let places: Vec<_> = slots.into_iter().flatten().collect();
            return Fleet::new(&places, rules).map_err(|error| (at_fault(ships, &error), error.to_string()));
        }
    };
    Err((index, format!("{fault}: the rules have {}", shapes(rules))))
}

fn size(shape: Shape) -> String {
    if shape.is_line() { shape.to_string() } else { format!("the shape {shape}") }
}

fn at_fault(ships: &[Ship], error: &FleetError) -> usize {
    let places = match *error {
        FleetError::OffBoard(place, _) | FleetError::Blocked(place, _) => [place; 2],
        FleetError::Overlap(one, other) | FleetError::Touch(one, other, _) => [one, other],
        _ => return 0,
    };
    ships.iter().rposition(|ship| places.iter().any(|&place| has_same_cells(place, ship.place))).unwrap_or(0)
}
