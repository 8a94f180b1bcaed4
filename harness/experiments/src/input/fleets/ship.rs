//! What a file says of one ship, and the place that follows from it.

use gunnery_engine::{Axis, Cell, Kind, ParsePlaceError, Place, Rules, suggest};

use super::{
    arrange::lengths,
    tokens::{Step, Token},
};

pub(super) const DIRECTIONS: &str = "write H, V, across, down, up, left, right, or a point of the compass";

/// Where a ship lies, and which one the file says that it is.
#[derive(Clone, Copy)]
pub(super) struct Ship {
    pub(super) kind: Option<Kind>,
    pub(super) place: Place,
}

/// The parts of a ship, not yet checked.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) cells: Vec<Cell>,
    pub(super) step: Option<Step>,
    pub(super) is_dashed: bool,
    numbers: Vec<usize>,
    kind: Option<Kind>,
    has_two_steps: bool,
    word_before: Option<&'a str>,
    /// The first unknown word after a cell, and that cell.
    word_after: Option<(&'a str, Cell)>,
}

impl<'a> Draft<'a> {
    pub(super) fn push(&mut self, token: Token<'a>) {
        match token {
            Token::Cell(cell) => self.cells.push(cell),
            Token::Name(kind) => self.kind = Some(kind),
            Token::Number(number) => self.numbers.push(number),
            Token::Direction(step) => {
                self.has_two_steps |= self.step.replace(step).is_some_and(|it| it != step)
            }
            Token::Word(word) if self.cells.is_empty() => self.word_before = Some(word),
            Token::Word(word) => {
                self.word_after = self.word_after.or(self.cells.last().map(|&cell| (word, cell)))
            }
            Token::Dash | Token::Separator(_) => {}
        }
    }

    pub(super) fn bare_cells(&self) -> Option<&[Cell]> {
        (!self.is_dashed && self.step.is_none() && self.numbers.is_empty()).then_some(&self.cells)
    }

    /// The ship, which is at `position` in the rules if nothing else gives its length.
    pub(super) fn ship(&self, position: usize, rules: &Rules) -> Result<Ship, String> {
        let place = self.place(position, rules)?;
        if let Some(number) = self.numbers.iter().find(|&&number| number != place.length()) {
            let advice = "if it is another column, name the columns in a header, such as fleet,count";
            return Err(format!("{number} is not the length of {place}: {advice}"));
        } else if !has_length(rules, place.length()) {
            return Err(format!(
                "{place} is {} long, and the rules' ships are {}",
                place.length(),
                lengths(rules)
            ));
        }
        Ok(Ship { kind: self.kind, place })
    }

    fn place(&self, position: usize, rules: &Rules) -> Result<Place, String> {
        let stated = self.numbers.last().copied().or(self.kind.map(Kind::length));
        match (&self.cells[..], self.step) {
            ([], _) => Err("this ship has no cell: write its two ends, such as A1-A5".to_owned()),
            (cells, _) if cells.iter().any(|cell| cell.row().max(cell.column()) == usize::from(u8::MAX)) => {
                Err(format!("a cell is off the {} board, whose numbers start at 1", rules.board()))
            }
            ([start], _) if self.has_two_steps => Err(format!("{start} has two directions: give one")),
            (&[start], Some(step)) => {
                reach(start, step, stated.map_or_else(|| self.length_by_order(position, rules), Ok)?)
            }
            ([start], None) if stated.is_some_and(|length| length > 1) || !has_length(rules, 1) => {
                Err(self.unknown_word().unwrap_or(format!(
                    "{start} has no other end and no direction: write a whole ship on one line, as A1-A5 or \
                     as A1 down, and start a remark with #"
                )))
            }
            (cells, _) => through(cells).ok_or_else(|| match *cells {
                _ if !self.is_dashed
                    && let Some(cause) = self.unknown_word() =>
                {
                    cause
                }
                [first, last] => ParsePlaceError::Crooked(first, last).to_string(),
                _ => format!("the {} cells from {} make neither one ship nor a fleet", cells.len(), cells[0]),
            }),
        }
    }

    fn unknown_word(&self) -> Option<String> {
        let (word, cell) = self.word_after?;
        Some(format!("{word:?} after {cell} is neither a cell nor a direction: {DIRECTIONS}"))
    }

    fn length_by_order(&self, position: usize, rules: &Rules) -> Result<usize, String> {
        let Some(word) = self.word_before.or(self.word_after.map(|(word, _)| word)) else {
            return Ok(rules.ships()[position % rules.ships().len()].length());
        };
        let advice = suggest(word, rules.kinds().iter().map(|&kind| rules.ship_name(kind)));
        Err(format!("{word:?} is not one ship of the rules, so give its length or its two ends; or {advice}"))
    }
}

fn has_length(rules: &Rules, length: usize) -> bool {
    rules.kinds().iter().any(|kind| kind.length() == length)
}

/// The place that has these two ends, or just these cells.
pub(super) fn through(cells: &[Cell]) -> Option<Place> {
    let (start, end) = (*cells.iter().min()?, *cells.iter().max()?);
    let place = match start.row() == end.row() {
        true => Place::new(start, Axis::Horizontal, end.column() - start.column() + 1),
        false => Place::new(start, Axis::Vertical, end.row() - start.row() + 1),
    };
    let is_filled = || cells.len() == place.length() && place.cells().all(|cell| cells.contains(&cell));
    (place.end() == end && (cells.len() == 2 || is_filled())).then_some(place)
}

/// The place that runs from a cell in a direction.
fn reach(start: Cell, (down, right): Step, length: usize) -> Result<Place, String> {
    let steps = u8::try_from(length).ok().and_then(|length| length.checked_sub(1)).map(isize::from);
    let end = steps.and_then(|steps| {
        let row = start.row().checked_add_signed(down * steps)?;
        Some(Cell::new(row, start.column().checked_add_signed(right * steps)?))
    });
    end.and_then(|end| through(&[start, end]))
        .ok_or_else(|| format!("a ship of {length} from {start} runs off the board"))
}
