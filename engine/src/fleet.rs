use std::fmt;

use smallvec::SmallVec;

use crate::{Board, Cell, ParsePlaceError, Place, Rules, Shape, Touching};

/// The ships of the largest preset, which a fleet holds without the heap.
const USUAL_SHIPS: usize = 10;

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
    places: SmallVec<[Place; USUAL_SHIPS]>,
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
    /// A ship has another shape than the one at its position in the rules, or its head elsewhere.
    #[error("{place} is {}, and ship {number} of the rules is {wanted}{}", Shape::of(*place), shape_advice(*place, *wanted))]
    Shape {
        /// The ship given.
        place: Place,
        /// Its position, from 1.
        number: usize,
        /// The shape in the rules.
        wanted: Shape,
    },
    /// A ship lies on a blocked cell.
    #[error("{0} lies on {1}, which is blocked")]
    Blocked(Place, Cell),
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

fn shape_advice(place: Place, wanted: Shape) -> &'static str {
    let forms = || wanted.forms(true).into_iter().map(|form| form.at(place.start()));
    match forms().any(|form| form == place) {
        true => ", which these rules do not flip",
        false if forms().any(|form| form.headless() == place.headless()) => ": write its head first",
        false => "",
    }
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
    /// If the fleet is already whole, or the place has the wrong shape, leaves the open cells, or is too close to another.
    pub fn check_next(placed: &[Place], place: Place, rules: &Rules) -> Result<(), FleetError> {
        let number = placed.len() + 1;
        let Some(&kind) = rules.ships().get(placed.len()) else {
            return Err(FleetError::Count { found: number, wanted: rules.ships().len() });
        };
        if !rules.has_shape_of(kind, place) {
            return Err(match kind.is_line() && place.is_line() {
                true => FleetError::Length { place, number, wanted: kind.length() },
                false => FleetError::Shape { place, number, wanted: rules.shape(kind) },
            });
        }
        if !rules.board().contains(place.end()) {
            return Err(FleetError::OffBoard(place, rules.board()));
        }
        if let Some(&cell) = rules.blocked().iter().find(|&&cell| place.contains(cell)) {
            return Err(FleetError::Blocked(place, cell));
        }
        match placed.iter().find(|&&other| !rules.touching().allows(place, other)) {
            Some(&other) if !Touching::Any.allows(place, other) => Err(FleetError::Overlap(place, other)),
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
            let has_head = rules.ships().get(places.len()).is_some_and(|&kind| rules.shape(kind).has_head());
            let (place, after) = Place::parse_prefix(rest, has_head)?;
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

    /// The places, which the caller must leave legal.
    #[inline]
    pub(crate) fn places_mut(&mut self) -> &mut [Place] {
        &mut self.places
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

    #[test]
    fn shapes_may_nest_but_must_be_those_of_the_rules() {
        let ships = ["H./X./XX", "2"].map(|text| (text, text.parse().unwrap()));
        let rules = Rules::builder().shapes(ships).blocked(["E5".parse().unwrap()]).build().unwrap();
        let parse =
            |text| Fleet::parse(text, &rules).map(|it| it.to_string()).unwrap_or_else(|it| it.to_string());
        assert_eq!(parse("a1/c2/c1/b1 b2/a2"), "A1/B1/C1/C2 A2-B2");
        for (text, cause) in [
            ("B1/A1/C1/C2 A2-B2", "write its head first"),
            ("A2/B2/C1/C2 A3-B3", "do not flip"),
            ("A1/B1/B2 A3-B3", "is H./XX, and ship 1 of the rules is H./X./XX"),
            ("A1/B1/C1/C2 E4-E5", "E5, which is blocked"),
            ("A1/B1/C1/C2 B2-C2", "overlaps"),
        ] {
            assert!(parse(text).contains(cause), "{}", parse(text));
        }
    }
}
