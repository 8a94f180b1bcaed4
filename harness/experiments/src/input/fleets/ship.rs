//! What a file says of one ship, and the place that follows from it.

use gunnery_engine::{Axis, Cell, Kind, ParsePlaceError, Place, Rules, suggest};

use super::tokens::{Step, Token};
use gunnery_engine::places::{describe_misfit, fit_place, has_outline, places_on, shapes};

pub(super) const DIRECTIONS: &str = "write H, V, across, down, up, left, right, or a point of the compass";
const LIST_CELLS: &str = "write every cell of a shaped ship, joined by /, such as A1/B1/B2";

/// Where a ship lies, and which one the file says that it is.
#[derive(Clone, Copy)]
pub(super) struct Ship {
    pub(super) kind: Option<Kind>,
    /// Where ships have heads, its head is the cell that the file puts first, which need not be right.
    pub(super) place: Place,
    /// Whether it is written as a ship with no head is.
    pub(super) seems_headless: bool,
}

/// The parts of a ship, not yet checked.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) cells: Vec<Cell>,
    pub(super) step: Option<Step>,
    pub(super) is_dashed: bool,
    pub(super) is_slashed: bool,
    /// The cell that a column names as its head.
    pub(super) head: Option<Cell>,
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
            Token::Dash | Token::Slash | Token::Separator(_) => {}
        }
    }

    pub(super) fn bare_cells(&self) -> Option<&[Cell]> {
        let is_joined = self.is_dashed || self.is_slashed;
        (!is_joined && self.step.is_none() && self.numbers.is_empty()).then_some(&self.cells)
    }

    /// The ship, which is at `position` in the rules if nothing else gives its length.
    pub(super) fn ship(&self, position: usize, rules: &Rules) -> Result<Ship, String> {
        let place = self.place(position, rules)?;
        if let Some(number) = self.numbers.iter().find(|&&number| number != place.length()) {
            let advice = "if it is another column, name the columns in a header, such as fleet,count";
            return Err(format!("{number} is not the length of {place}: {advice}"));
        } else if !has_outline(place, rules.kinds(), rules) {
            let misfit = describe_misfit(place, rules.kinds(), rules);
            return Err(format!("{misfit}, and the rules' ships are {}", shapes(rules)));
        }
        let place = with_head(place, self.head.unwrap_or(self.cells[0]), rules);
        self.check_head(place, rules)?;
        Ok(Ship { kind: self.kind, place, seems_headless: self.is_dashed && self.head.is_none() })
    }

    fn check_head(&self, place: Place, rules: &Rules) -> Result<(), String> {
        let choices = || rules.kinds().iter().flat_map(|&kind| places_on(place, kind, rules));
        let advice = match self.head {
            Some(head) if choices().all(|it| it.head().is_some_and(|it| it != head)) => {
                format!(", not {head}")
            }
            _ if rules.kinds().iter().any(|&kind| fit_place(place, kind, rules).is_some()) => return Ok(()),
            _ => ": write it first".to_owned(),
        };
        let mut heads: Vec<_> = choices().filter_map(Place::head).collect();
        heads.sort_unstable();
        heads.dedup();
        let heads = heads.iter().map(Cell::to_string).collect::<Vec<_>>().join(" or ");
        Err(format!("the head of {} is {heads}{advice}", place.headless()))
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
                let length = stated.map_or_else(|| self.length_by_order(position, rules), Ok)?;
                // A direction does not say which way a shape is turned, or which of its cells the start is.
                let line = Place::new(start, Axis::Horizontal, length);
                let is_shaped = match self.kind {
                    Some(kind) => kind.length() == length && !has_outline(line, &[kind], rules),
                    None => has_length(rules, length) && !has_outline(line, rules.kinds(), rules),
                };
                match is_shaped {
                    true => Err(format!("a start and a direction place only a straight ship: {LIST_CELLS}")),
                    false => reach(start, step, length),
                }
            }
            ([start], None) if rules.has_shapes() && !has_length(rules, 1) && self.word_after.is_none() => {
                Err(format!("{start} is only one cell of a ship: {LIST_CELLS}"))
            }
            ([start], None) if stated.is_some_and(|length| length > 1) || !has_length(rules, 1) => {
                Err(self.unknown_word().unwrap_or(format!(
                    "{start} has no other end and no direction: write a whole ship on one line, as A1-A5 or \
                     as A1 down, and start a remark with #"
                )))
            }
            (cells, _) if self.is_dashed || !rules.has_shapes() => {
                through(cells).ok_or_else(|| self.why_not(rules))
            }
            (cells, _) => {
                let ends = on_cells(cells, rules).filter(|_| !self.is_slashed).map(Place::headless);
                ends.or(Place::from_cells(cells, None)).ok_or_else(|| self.why_not(rules))
            }
        }
    }

    /// Why its cells are no place.
    fn why_not(&self, rules: &Rules) -> String {
        let cells = &self.cells[..];
        let repeated = || (1..cells.len()).find(|&index| cells[..index].contains(&cells[index]));
        match *cells {
            _ if !self.is_dashed
                && let Some(cause) = self.unknown_word() =>
            {
                cause
            }
            _ if self.is_slashed
                && let Some(index) = repeated() =>
            {
                ParsePlaceError::Repeated(cells[index]).to_string()
            }
            _ if self.is_slashed && !self.is_dashed => ParsePlaceError::TooWide(cells[0]).to_string(),
            [first, last] if rules.has_shapes() => {
                format!("{}: {LIST_CELLS}", ParsePlaceError::Crooked(first, last))
            }
            [first, last] => ParsePlaceError::Crooked(first, last).to_string(),
            _ => format!("the {} cells from {} make neither one ship nor a fleet", cells.len(), cells[0]),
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

/// The shape of the rules that has just these cells, or else the line [`through`] them. The first is its head.
pub(super) fn on_cells(cells: &[Cell], rules: &Rules) -> Option<Place> {
    let shape = rules.has_shapes().then(|| Place::from_cells(cells, None)).flatten();
    let place = shape.filter(|&shape| has_outline(shape, rules.kinds(), rules)).or_else(|| through(cells))?;
    Some(with_head(place, cells[0], rules))
}

/// The place with this head, if ships have heads and it can have one.
fn with_head(place: Place, head: Cell, rules: &Rules) -> Place {
    let headed = || Place::from_cells(&place.cells().collect::<Vec<_>>(), Some(head));
    rules.has_heads().then(headed).flatten().unwrap_or(place)
}

/// The line that has these two ends, or just these cells.
fn through(cells: &[Cell]) -> Option<Place> {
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
