use std::fmt;

use arrayvec::ArrayVec;

use crate::{Board, ParsePlaceError, Place, Rules, Touching};

/// A legal arrangement of all the ships, in the rules' order.
///
/// ```
/// use gunnery_engine::{Fleet, Rules};
///
/// let fleet = Fleet::parse("a1-a5, b1-b4, c1-c3, d1-d3, j10-i10", &Rules::classic())?;
/// assert_eq!(fleet.to_string(), "A1-A5 B1-B4 C1-C3 D1-D3 I10-J10");
/// # Ok::<(), gunnery_engine::FleetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fleet {
    places: ArrayVec<Place, { Rules::MAX_SHIPS }>,
}

/// Why some ships are not a legal fleet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FleetError {
    /// A ship could not be read.
    #[error(transparent)]
    Syntax(#[from] ParsePlaceError),
    /// There are too few ships or too many.
    #[error("the fleet has {found} ships, and the rules have {wanted}")]
    Count {
        /// The ships given.
        found: usize,
        /// The ships in the rules.
        wanted: usize,
    },
    /// A ship is not as long as the one at its position in the rules.
    #[error("{place} is {} long, and ship {number} of the rules is {wanted} long", place.length())]
    Length {
        /// The ship given.
        place: Place,
        /// Its position, from 1.
        number: usize,
        /// The length in the rules.
        wanted: usize,
    },
    /// A ship sticks out of the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Place, Board),
    /// Two ships share a cell.
    #[error("{0} overlaps {1}")]
    Overlap(Place, Place),
    /// Two ships touch in a way that the rules forbid.
    #[error("{0} touches {1}, and the touching rule is \"{2}\"")]
    Touch(Place, Place, Touching),
}

impl Fleet {
    /// Checks that the places, one for each ship of the rules and in their order, are a legal fleet.
    ///
    /// # Errors
    /// If there are too few places or too many, or one fails [`Fleet::check_next`].
    pub fn new(places: &[Place], rules: &Rules) -> Result<Self, FleetError> {
        if places.len() != rules.ships().len() {
            return Err(FleetError::Count { found: places.len(), wanted: rules.ships().len() });
        }
        (0..places.len()).try_for_each(|ship| Self::check_next(&places[..ship], places[ship], rules))?;
        Ok(Self::trusted(places.iter().copied()))
    }

    /// Checks that `place` is legal for the next ship, after those already `placed`.
    ///
    /// # Errors
    /// If the fleet is already whole, or the place has the wrong length, leaves the board, or is too close to another.
    pub fn check_next(placed: &[Place], place: Place, rules: &Rules) -> Result<(), FleetError> {
        let number = placed.len() + 1;
        let Some(kind) = rules.ships().get(placed.len()) else {
            return Err(FleetError::Count { found: number, wanted: rules.ships().len() });
        };
        if place.length() != kind.length() {
            return Err(FleetError::Length { place, number, wanted: kind.length() });
        }
        if !rules.board().contains(place.end()) {
            return Err(FleetError::OffBoard(place, rules.board()));
        }
        match placed.iter().find(|&&other| !rules.touching().allows(place, other)) {
            Some(&other) if place.distance(other) == (0, 0) => Err(FleetError::Overlap(place, other)),
            Some(&other) => Err(FleetError::Touch(place, other, rules.touching())),
            None => Ok(()),
        }
    }

    /// Reads ships separated by spaces, commas or semicolons, and checks them.
    ///
    /// # Errors
    /// If a ship cannot be read, or as [`Fleet::new`].
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, FleetError> {
        let separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
        let mut places = Vec::new();
        let mut rest = text.trim_start_matches(separator);
        while !rest.is_empty() {
            let (place, after) = Place::parse_prefix(rest)?;
            places.push(place);
            rest = after.trim_start_matches(separator);
        }
        Self::new(&places, rules)
    }

    /// A fleet from places that the caller has already found legal.
    #[inline]
    pub(crate) fn trusted(places: impl IntoIterator<Item = Place>) -> Self {
        Self { places: places.into_iter().collect() }
    }

    /// Where each ship lies, in the rules' order.
    #[inline]
    pub fn places(&self) -> &[Place] {
        &self.places
    }
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (ship, place) in self.places.iter().enumerate() {
            f.write_str(if ship == 0 { "" } else { " " })?;
            fmt::Display::fmt(place, f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, touching: Touching) -> Result<String, String> {
        let rules = Rules::builder().board(Board::new(3, 5).unwrap()).lengths([3, 1]).touching(touching);
        Fleet::parse(text, &rules.build().unwrap()).map(|fleet| fleet.to_string()).map_err(|e| e.to_string())
    }

    #[test]
    fn fleets_are_read_as_people_write_them() {
        for text in ["A1-A3 C5", "a3-a1,c5", " A 1 - A 3 ; C-5 ", "A1–A3\tC5-C5"] {
            assert_eq!(parse(text, Touching::Any).as_deref(), Ok("A1-A3 C5"), "{text}");
        }
    }

    #[test]
    fn each_illegal_fleet_names_its_cause() {
        for (text, touching, cause) in [
            ("A1-A3", Touching::Any, "has 1 ships"),
            ("A1-A2 C5", Touching::Any, "is 2 long"),
            ("B1-D1 C5", Touching::Any, "off the 3x5 board"),
            ("A1-B3 C5", Touching::Any, "neither horizontal nor vertical"),
            ("A1-A3 A2", Touching::Any, "overlaps"),
            ("A1-A3 B2", Touching::Corners, "touches"),
            ("A1-A3 B4", Touching::None, "touches"),
            ("A1-A3 what", Touching::Any, "\"what\" is not a ship"),
        ] {
            assert!(parse(text, touching).unwrap_err().contains(cause), "{text}");
        }
        assert!(parse("A1-A3 B4", Touching::Corners).is_ok());
    }
}
