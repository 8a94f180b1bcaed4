//! The ships that a file gives, and matching them to the rules'.

use gunnery_engine::{Axis, Cell, Fleet, FleetError, Kind, ParsePlaceError, Place, Rules, suggest};

use super::tokens::{Step, Token};

pub(super) const DIRECTIONS: &str = "write H, V, across, down, up, left, right, or a point of the compass";

/// Where a ship lies, and which one the file says that it is.
#[derive(Clone, Copy)]
pub(super) struct Ship {
    pub(super) kind: Option<Kind>,
    pub(super) place: Place,
}

/// What a file says of one ship.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) cells: Vec<Cell>,
    pub(super) numbers: Vec<usize>,
    pub(super) step: Option<Step>,
    pub(super) is_dashed: bool,
    kind: Option<Kind>,
    has_two_steps: bool,
    /// The last unknown word before the cells, and the first after them.
    words: (Option<&'a str>, Option<&'a str>),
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
            Token::Word(word) if self.cells.is_empty() => self.words.0 = Some(word),
            Token::Word(word) => self.words.1 = self.words.1.or(Some(word)),
            Token::Dash | Token::Separator(_) => {}
        }
    }

    /// The ship, which is at `position` in the rules if nothing else gives its length.
    pub(super) fn ship(&self, position: usize, rules: &Rules) -> Result<Ship, String> {
        let is_possible = |length| rules.kinds().iter().any(|kind| kind.length() == length);
        let stated = self.numbers.last().copied().or(self.kind.map(Kind::length));
        if self.cells.iter().any(|cell| cell.row().max(cell.column()) == usize::from(u8::MAX)) {
            return Err(format!("a cell is off the {} board, whose numbers start at 1", rules.board()));
        }
        let place = match (&self.cells[..], self.step) {
            ([], _) => return Err("this ship has no cell: write its two ends, such as A1-A5".to_owned()),
            ([start], _) if self.has_two_steps => {
                return Err(format!("{start} has two directions: give one"));
            }
            (&[start], Some(step)) => {
                reach(start, step, stated.map_or_else(|| self.length_by_order(position, rules), Ok)?)?
            }
            ([start], None) if stated.is_some_and(|length| length > 1) || !is_possible(1) => {
                return Err(match self.words.1 {
                    Some(word) => {
                        format!("{word:?} after {start} is neither a cell nor a direction: {DIRECTIONS}")
                    }
                    None => format!(
                        "{start} has no other end and no direction: write a whole ship on one line, as A1-A5 or \
                         as A1 down, and start a remark with #"
                    ),
                });
            }
            (cells, _) => through(cells).ok_or_else(|| match *cells {
                [first, last] => ParsePlaceError::Crooked(first, last).to_string(),
                _ => format!("the {} cells from {} make neither one ship nor a fleet", cells.len(), cells[0]),
            })?,
        };
        match self.numbers.iter().find(|&&number| number != place.length()) {
            Some(number) => Err(format!(
                "{number} is not the length of {place}: if it is another column, name the columns in a header, \
                 such as fleet,count"
            )),
            None if !is_possible(place.length()) => Err(format!(
                "{place} is {} long, and the rules' ships are {}",
                place.length(),
                lengths(rules)
            )),
            None => Ok(Ship { kind: self.kind, place }),
        }
    }

    fn length_by_order(&self, position: usize, rules: &Rules) -> Result<usize, String> {
        let Some(word) = self.words.0.or(self.words.1) else {
            return Ok(rules.ships()[position % rules.ships().len()].length());
        };
        let advice = suggest(word, rules.kinds().iter().map(|&kind| rules.ship_name(kind)));
        Err(format!("{word:?} is not one ship of the rules, so give its length or its two ends; or {advice}"))
    }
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

/// Puts ships in the rules' order, by length and then by name. An error has the index of the ship at fault.
pub(super) fn arrange(ships: &[Ship], rules: &Rules) -> Result<Fleet, (usize, String)> {
    let kinds = rules.ships();
    let mut slots = [None; Rules::MAX_SHIPS];
    let mut put = |ship: &Ship, by_name: bool| {
        let fits = |kind: Kind| kind.length() == ship.place.length() && (!by_name || ship.kind == Some(kind));
        let slot = slots.iter_mut().zip(kinds).find(|(slot, kind)| slot.is_none() && fits(**kind));
        slot.map(|(slot, _)| *slot = Some(ship.place)).is_some()
    };
    let mut spare: Vec<_> = (0..ships.len()).filter(|&index| !put(&ships[index], true)).collect();
    spare.retain(|&index| !put(&ships[index], false));
    let lacking = slots.iter().zip(kinds).find(|(slot, _)| slot.is_none()).map(|(_, kind)| kind.length());
    match (spare.first(), lacking) {
        (Some(&index), _) => {
            let (place, all) = (ships[index].place, lengths(rules));
            let instead =
                lacking.map(|length| format!(", and the fleet lacks one of {length}")).unwrap_or_default();
            Err((
                index,
                format!("{place} is one ship of {} too many{instead}: the rules have {all}", place.length()),
            ))
        }
        (None, Some(length)) => Err((
            0,
            format!("the fleet that starts here lacks a ship of {length}: the rules have {}", lengths(rules)),
        )),
        (None, None) => {
            Fleet::new(&slots.into_iter().flatten().collect::<Vec<_>>(), rules).map_err(|error| {
                let is_at_fault = |ship: &Ship| match error {
                    FleetError::OffBoard(place, _) => ship.place == place,
                    FleetError::Overlap(one, other) | FleetError::Touch(one, other, _) => {
                        [one, other].contains(&ship.place)
                    }
                    _ => false,
                };
                (ships.iter().rposition(is_at_fault).unwrap_or(0), error.to_string())
            })
        }
    }
}

pub(super) fn lengths(rules: &Rules) -> String {
    rules.ships().iter().map(|kind| kind.length().to_string()).collect::<Vec<_>>().join(", ")
}
