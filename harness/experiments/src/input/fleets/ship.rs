//! The ships that a file gives, and matching them to the rules'.

use gunnery_engine::{Fleet, FleetError, Kind, Place, Rules};

/// Where a ship lies, and which one the file says that it is.
#[derive(Clone, Copy)]
pub(super) struct Ship {
    pub(super) kind: Option<Kind>,
    pub(super) place: Place,
}

/// Puts ships in the rules' order, by length and then by name, and checks the fleet.
pub(super) fn arrange(ships: &[Ship], rules: &Rules) -> Result<Fleet, String> {
    let kinds = rules.ships();
    if ships.len() != kinds.len() {
        return Err(FleetError::Count { found: ships.len(), wanted: kinds.len() }.to_string());
    }
    let mut places = vec![None; kinds.len()];
    let mut put = |ship: &Ship, by_name: bool| {
        let fits = |kind: Kind| kind.length() == ship.place.length() && (!by_name || ship.kind == Some(kind));
        let slot = places.iter_mut().zip(kinds).find(|(slot, kind)| slot.is_none() && fits(**kind));
        slot.map(|(slot, _)| *slot = Some(ship.place)).is_some()
    };
    let unnamed: Vec<_> = ships.iter().filter(|ship| !put(ship, true)).collect();
    if let Some(Ship { place, .. }) = unnamed.into_iter().find(|ship| !put(ship, false)) {
        return Err(no_such_length(*place, rules));
    }
    Fleet::new(&places.into_iter().flatten().collect::<Vec<_>>(), rules).map_err(|error| error.to_string())
}

pub(super) fn no_such_length(place: Place, rules: &Rules) -> String {
    format!("{place} is {} long, which does not fit the rules' ships of {}", place.length(), lengths(rules))
}

pub(super) fn lengths(rules: &Rules) -> String {
    rules.ships().iter().map(|kind| kind.length().to_string()).collect::<Vec<_>>().join(", ")
}
