//! A fleet as the person drags it about, which need not be legal.

use gunnery_engine::{Board, Cell, Fleet, FleetError, Kind, Place, Rules};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One of a ship's forms, with the top left corner of its box on a cell.
#[derive(Deserialize, Serialize)]
pub(crate) struct Ship {
    form: usize,
    row: usize,
    column: usize,
}

pub(crate) fn ships(rules: &Rules, fleet: &Fleet) -> Vec<Ship> {
    let ship = |(&kind, &place): (&Kind, &Place)| Ship {
        form: rules.form_index(kind, place),
        row: place.start().row(),
        column: place.start().column(),
    };
    rules.ships().iter().zip(fleet.places()).map(ship).collect()
}

/// The fleet's text if it is legal, or else why not, and the ships at fault.
pub(crate) fn check(rules: &Rules, ships: &[Ship]) -> Value {
    let place = |(&kind, ship): (&Kind, &Ship)| {
        let start = Cell::new(ship.row.min(Board::MAX_SIDE), ship.column.min(Board::MAX_SIDE));
        Some(rules.forms(kind).get(ship.form)?.at(start))
    };
    let places: Vec<_> = rules.ships().iter().zip(ships).map_while(place).collect();
    let error = match Fleet::new(&places, rules) {
        Ok(fleet) => return json!({ "fleet": fleet.to_string(), "problem": null, "faulty": [] }),
        Err(error) => error,
    };
    let blamed = match error {
        FleetError::Overlap(one, other) | FleetError::Touch(one, other, _) => vec![one, other],
        FleetError::Blocked(place, _) | FleetError::OffBoard(place, _) => vec![place],
        _ => Vec::new(),
    };
    let faulty: Vec<_> = (0..places.len()).filter(|&ship| blamed.contains(&places[ship])).collect();
    json!({ "fleet": null, "problem": error.to_string(), "faulty": faulty })
}
