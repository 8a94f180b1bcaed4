//! Matches the ships that a file gives, in any order, to the rules' ships.

use gunnery_engine::{Fleet, FleetError, Kind, Place, Rules, Shape};

use super::ship::Ship;
use gunnery_engine::places::{fit_place, has_same_cells, shapes};

/// Whether a ship may take the place of a kind that it fits.
type Claim<'a> = &'a dyn Fn(&Ship, Kind) -> bool;

/// Puts ships in the rules' order, by shape and then by name. An error has the index of the ship at fault.
pub(super) fn arrange(ships: &[Ship], rules: &Rules) -> Result<Fleet, (usize, String)> {
    let (kinds, mut slots) = (rules.ships(), [None; Rules::MAX_SHIPS]);
    // Kinds may differ only in their heads. The way of writing tells those apart if it does so for all of a size,
    // and then a head that is written first counts before one that is deduced.
    let is_told_apart = |place: Place| {
        let written = ships.iter().filter(|it| it.seems_headless && it.place.length() == place.length());
        written.count()
            == kinds
                .iter()
                .filter(|&&kind| kind.length() == place.length() && !rules.shape(kind).has_head())
                .count()
    };
    let claims: [Claim; 4] = [
        &|ship, kind| ship.kind == Some(kind),
        &|ship, kind| {
            rules.has_heads()
                && ship.seems_headless
                && !rules.shape(kind).has_head()
                && is_told_apart(ship.place)
        },
        &|ship, kind| !rules.shape(kind).has_head() || rules.has_shape_of(kind, ship.place),
        &|_, _| true,
    ];
    let mut spare: Vec<_> = (0..ships.len()).collect();
    for claim in claims {
        spare.retain(|&index| {
            let (ship, free) =
                (&ships[index], slots.iter_mut().zip(kinds).filter(|(slot, _)| slot.is_none()));
            let found = free
                .filter(|(_, kind)| kind.length() == ship.place.length() && claim(ship, **kind))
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
