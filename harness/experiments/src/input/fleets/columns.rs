//! What the name of a column, or a key in JSON, says about its values, and the ship that such values give.

use gunnery_engine::Cell;

use super::{
    Reading,
    collector::Collector,
    look_alike,
    notation::Entry,
    reading::{PAIRS, letter_index},
    ship::{DIRECTIONS, Draft},
    tokens::{ACROSS, DOWN, Step, Token, direction, is_among},
};

/// Every line is asked whether it is a name, so a long one is not read to its end.
const LONGER_THAN_ANY_NAME: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Fleet,
    Count,
    /// What the rows of one fleet's ships have in common.
    Group,
    Name,
    Length,
    Cells,
    Head,
    Row,
    Column,
    X,
    Y,
    Direction,
    /// Whether the ship runs this way.
    Runs(Step),
}

impl Role {
    /// Case, spaces and a unit in brackets do not count.
    pub(super) fn of(name: &str) -> Option<Self> {
        let letters = name.chars().take_while(|&c| c != '(').filter(|c| c.is_alphanumeric());
        let mut key = String::with_capacity(LONGER_THAN_ANY_NAME);
        key.extend(letters.take(LONGER_THAN_ANY_NAME).map(|c| c.to_ascii_lowercase()));
        Some(match &*key {
            "fleet" | "fleets" | "ships" | "targets" | "layout" | "board" => Self::Fleet,
            "count" | "counts" | "times" | "repeat" | "repeats" | "copies" | "frequency" | "freq"
            | "occurrence" | "occurrences" | "timesplayed" | "timesused" | "timesseen" | "plays" | "uses"
            | "repetitions" | "quantity" | "qty" | "multiplicity" | "weight" | "weights" | "probability"
            | "prob" => Self::Count,
            "game" | "gameid" | "player" | "fleetid" | "boardid" | "round" => Self::Group,
            "ship" | "name" | "shipname" | "type" | "shiptype" | "class" | "kind" | "boat" | "vessel" => {
                Self::Name
            }
            "length" | "len" | "size" | "shiplength" | "shipsize" => Self::Length,
            "cell" | "cells" | "start" | "end" | "from" | "to" | "bow" | "stern" | "at" | "position"
            | "positions" | "coordinates" | "coords" | "location" | "placement" => Self::Cells,
            "head" | "nose" | "cockpit" => Self::Head,
            "row" | "startrow" | "endrow" | "row1" | "row2" => Self::Row,
            "col" | "column" | "startcol" | "startcolumn" | "endcol" | "endcolumn" | "col1" | "col2" => {
                Self::Column
            }
            "x" | "startx" | "endx" | "x1" | "x2" => Self::X,
            "y" | "starty" | "endy" | "y1" | "y2" => Self::Y,
            "direction" | "dir" | "alignment" | "orientation" | "heading" | "facing" => Self::Direction,
            "horizontal" | "ishorizontal" => Self::Runs(ACROSS),
            "vertical" | "isvertical" => Self::Runs(DOWN),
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

    fn fault(&self, wanted: &str) -> String {
        match self.value {
            "" => format!("the cell under {:?} is empty: {wanted}", self.name),
            value => format!("{value:?} under {:?} cannot be read: {wanted}", self.name),
        }
    }

    fn number(&self) -> Option<usize> {
        whole_part(self.value).parse().ok()
    }

    /// The index of the row or the column that it names.
    fn index(&self, reading: Reading) -> Result<usize, String> {
        match (self.value.as_bytes(), self.number()) {
            (_, Some(number)) => Ok(reading.index(number)),
            (&[letter], _) if letter.is_ascii_alphabetic() => Ok(letter_index(letter)),
            _ => Err(self.fault("write a Latin letter or a whole number")),
        }
    }
}

/// The one ship that some fields describe.
pub(super) fn ship(fields: &[Field<'_>], found: &Collector<'_>) -> Result<Entry, String> {
    let (mut draft, notation) = (Draft::default(), found.notation);
    for field @ &Field { role, value, .. } in fields.iter().filter(|field| !field.value.is_empty()) {
        match role {
            // In a name, S1 is no cell and 1 is no length.
            Role::Name => (notation.tokens(value).into_iter())
                .filter(Token::is_name)
                .chain(notation.rules.kind_named(value).map(Token::Name))
                .for_each(|token| draft.push(token)),
            Role::Length => {
                draft.push(Token::Number(field.number().ok_or_else(|| field.fault("write a whole number"))?))
            }
            Role::Cells => {
                let tokens = notation.tokens(value);
                if field.is_location() && !tokens.iter().any(Token::is_cell) {
                    let advice = format!("write a cell such as B3; {PAIRS}");
                    return Err(look_alike::find(value, true).unwrap_or_else(|| field.fault(&advice)));
                }
                tokens.into_iter().for_each(|token| draft.push(token));
            }
            Role::Head if notation.rules.has_heads() => {
                let mut cells = notation.tokens(value).into_iter().filter(Token::is_cell);
                let (Some(Token::Cell(head)), None) = (cells.next(), cells.next()) else {
                    return Err(field.fault("write one cell, such as B3"));
                };
                draft.head = Some(head);
            }
            Role::Runs(step) if is_among(value, &["true", "yes", "y", "t", "1"]) => {
                draft.push(Token::Direction(step))
            }
            Role::Runs((down, right)) if is_among(value, &["false", "no", "n", "f", "0"]) => {
                draft.push(Token::Direction((right, down)))
            }
            Role::Direction | Role::Runs(_) => {
                draft.push(Token::Direction(direction(value).ok_or_else(|| field.fault(DIRECTIONS))?))
            }
            _ => {}
        }
    }
    let of = |roles: [Role; 2]| fields.iter().filter(move |field| roles.contains(&field.role));
    for (row, column) in of([Role::Row, Role::Y]).zip(of([Role::Column, Role::X])) {
        if !row.value.is_empty() || !column.value.is_empty() {
            draft.cells.push(cell(row, column, notation.reading)?);
        }
    }
    draft.ship(found.ships(), notation.rules).map(Entry::Ship)
}

/// The names say which is the row. Only numbers under `x` and `y` do not, since programs use them both ways.
fn cell(row: &Field<'_>, column: &Field<'_>, reading: Reading) -> Result<Cell, String> {
    match (row.number(), column.number()) {
        (Some(_), Some(_)) if reading.numbers.is_none() => Err(PAIRS.to_owned()),
        (Some(y), Some(x)) if row.role == Role::Y => Ok(reading.paired(x, y)),
        _ => Ok(Cell::new(row.index(reading)?, column.index(reading)?)),
    }
}

/// A whole number without the zero decimals that a spreadsheet gives it. Three zeros may be a thousand.
pub(super) fn whole_part(number: &str) -> &str {
    [".0", ",0", ".00", ",00"].iter().find_map(|zeros| number.strip_suffix(zeros)).unwrap_or(number)
}
