//! What the name of a column, or a key in JSON, says about its values, and the ship that such values give.

use gunnery_engine::Cell;

use super::{
    collector::{Collector, whole_part},
    look_alike,
    notation::Written,
    reading::{PAIRS, letter_index},
    ship::{DIRECTIONS, Draft},
    tokens::{Token, direction, is_among},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Fleet,
    Count,
    /// What the rows of one fleet's ships have in common.
    Group,
    Name,
    Length,
    Cells,
    Row,
    Column,
    X,
    Y,
    Direction,
    IsHorizontal,
    IsVertical,
}

impl Role {
    /// Case, spaces and a unit in brackets do not count.
    pub(super) fn of(name: &str) -> Option<Self> {
        let letters = name.chars().take_while(|&c| c != '(').filter(|c| c.is_alphanumeric());
        Some(match &*letters.map(|c| c.to_ascii_lowercase()).collect::<String>() {
            "fleet" | "fleets" | "ships" | "targets" | "layout" | "placements" => Self::Fleet,
            "count" | "counts" | "times" | "repeat" | "repeats" | "copies" | "frequency" | "freq"
            | "occurrence" | "occurrences" | "timesplayed" | "timesused" | "timesseen" | "plays" | "uses"
            | "repetitions" | "quantity" | "qty" | "multiplicity" | "weight" | "weights" | "probability"
            | "prob" => Self::Count,
            "game" | "gameid" | "gamenumber" | "player" | "fleetid" | "board" | "boardid" | "round" => {
                Self::Group
            }
            "ship" | "name" | "shipname" | "type" | "shiptype" | "class" | "kind" | "boat" | "vessel" => {
                Self::Name
            }
            "length" | "len" | "size" | "shiplength" | "shipsize" => Self::Length,
            "cell" | "cells" | "squares" | "start" | "end" | "from" | "to" | "bow" | "stern" | "head"
            | "tail" | "origin" | "startcell" | "endcell" | "position" | "positions" | "pos"
            | "coordinate" | "coordinates" | "coord" | "coords" | "location" | "locations" | "place"
            | "placement" | "at" => Self::Cells,
            "row" | "startrow" | "endrow" | "rowstart" | "rowend" | "row1" | "row2" => Self::Row,
            "col" | "column" | "startcol" | "startcolumn" | "endcol" | "endcolumn" | "colstart"
            | "colend" | "col1" | "col2" => Self::Column,
            "x" | "startx" | "endx" | "x1" | "x2" => Self::X,
            "y" | "starty" | "endy" | "y1" | "y2" => Self::Y,
            "direction" | "dir" | "alignment" | "orientation" | "orient" | "axis" | "heading" | "facing" => {
                Self::Direction
            }
            "horizontal" | "ishorizontal" => Self::IsHorizontal,
            "vertical" | "isvertical" => Self::IsVertical,
            _ => return None,
        })
    }

    pub(super) fn locates(self) -> bool {
        self == Self::Cells || self.is_coordinate()
    }

    pub(super) fn is_coordinate(self) -> bool {
        matches!(self, Self::Row | Self::Column | Self::X | Self::Y)
    }
}

/// A value under a known name.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) role: Role,
    pub(super) name: &'a str,
    pub(super) value: &'a str,
}

impl Field<'_> {
    /// Whether it says where a ship is. A row of totals has only words there.
    pub(super) fn is_location(&self) -> bool {
        self.role.locates() && (self.value.contains(char::is_numeric) || self.value.len() == 1)
    }

    fn refuse(&self, wanted: &str) -> String {
        match self.value {
            "" => format!("the cell under {:?} is empty: {wanted}", self.name),
            value => format!("{value:?} under {:?} cannot be read: {wanted}", self.name),
        }
    }

    /// The index that a letter gives, or else the number.
    fn coordinate(&self) -> Result<Coordinate, String> {
        match self.value.as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() => Ok(Coordinate::Letter(letter_index(letter))),
            _ => (whole_part(self.value).parse().map(Coordinate::Number))
                .map_err(|_| self.refuse("write a Latin letter or a whole number")),
        }
    }
}

enum Coordinate {
    Letter(usize),
    Number(usize),
}

/// The one ship that some fields describe.
pub(super) fn ship(fields: &[Field<'_>], found: &Collector<'_>) -> Result<Written, String> {
    let mut draft = Draft::default();
    for field @ &Field { role, value, .. } in fields.iter().filter(|field| !field.value.is_empty()) {
        let is_true = is_among(value, &["true", "yes", "y", "t", "1"]);
        let is_flag = is_true || is_among(value, &["false", "no", "n", "f", "0"]);
        match role {
            // In a name, S1 is no cell and 1 is no length.
            Role::Name => (found.tokens(value).into_iter())
                .filter(|token| matches!(token, Token::Name(_) | Token::Word(_)))
                .chain(found.rules.kind_named(value).map(Token::Name))
                .for_each(|token| draft.push(token)),
            Role::Length => {
                let length = whole_part(value).parse().map_err(|_| field.refuse("write a whole number"))?;
                draft.push(Token::Number(length));
            }
            Role::Cells => {
                let tokens = found.tokens(value);
                if field.is_location() && !tokens.iter().any(|token| matches!(token, Token::Cell(_))) {
                    let advice = format!("write a cell such as B3; {PAIRS}");
                    return Err(look_alike::find(value, true).unwrap_or_else(|| field.refuse(&advice)));
                }
                tokens.into_iter().for_each(|token| draft.push(token));
            }
            Role::IsHorizontal | Role::IsVertical if is_flag => {
                draft.push(Token::Direction(if is_true == (role == Role::IsHorizontal) {
                    (0, 1)
                } else {
                    (1, 0)
                }));
            }
            Role::Direction | Role::IsHorizontal | Role::IsVertical => {
                draft.push(Token::Direction(direction(value).ok_or_else(|| field.refuse(DIRECTIONS))?));
            }
            _ => {}
        }
    }
    let of = |roles: [Role; 2]| fields.iter().filter(move |field| roles.contains(&field.role));
    for (row, column) in of([Role::Row, Role::Y]).zip(of([Role::Column, Role::X])) {
        if !row.value.is_empty() || !column.value.is_empty() {
            draft.cells.push(cell(row, column, found)?);
        }
    }
    draft.ship(found.ships(), found.rules).map(Written::Ship)
}

/// The names say which is the row. Only numbers under `x` and `y` do not, since programs use them both ways.
fn cell(row: &Field<'_>, column: &Field<'_>, found: &Collector<'_>) -> Result<Cell, String> {
    use Coordinate::{Letter, Number};
    let reading = found.reading;
    match (row.coordinate()?, column.coordinate()?) {
        (Letter(row), Number(column)) => Ok(Cell::new(row, reading.index(column))),
        (Number(row), Letter(column)) => Ok(Cell::new(reading.index(row), column)),
        (Letter(row), Letter(column)) => Ok(Cell::new(row, column)),
        (Number(_), Number(_)) if reading.numbers.is_none() => Err(PAIRS.to_owned()),
        (Number(y), Number(x)) if row.role == Role::Y => Ok(reading.paired(x, y)),
        (Number(row), Number(column)) => Ok(Cell::new(reading.index(row), reading.index(column))),
    }
}
