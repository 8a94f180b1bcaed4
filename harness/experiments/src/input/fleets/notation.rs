//! Ships as text: `A1-A5`, `A1 A2 A3 A4 A5`, `Carrier A1 H` or `5 A1 down`, in any order.

use gunnery_engine::{Axis, Cell, Fleet, Kind, ParsePlaceError, Place, Rules};

use super::{
    look_alike,
    ship::{Ship, arrange, no_such_length},
    split,
    tokens::{Step, Token, tokens},
};

/// No fleet takes more bytes to write, even as named lists of cells.
const LONGEST: usize = 1 << 14;
/// What may part two ships that are lists of cells, from the likeliest.
const SEPARATORS: [&str; 3] = [";|/]}\t\n", ";|/]}\t\n,)", ""];

pub(super) enum Written {
    Fleet(Fleet),
    Ship(Ship),
}

/// Reads a fleet, or one ship that comes after `earlier` ships of its fleet.
pub(super) fn read(text: &str, earlier: usize, rules: &Rules) -> Result<Written, String> {
    if text.len() > LONGEST {
        return Err("this is too long for one fleet: write each on a line of its own".to_owned());
    }
    if let Ok(fleet) = Fleet::parse(text, rules) {
        return Ok(Written::Fleet(fleet));
    }
    let attempt = |text| {
        let tokens = tokens(text, rules);
        let by = |separators| written(&drafts(&tokens, separators), earlier, rules);
        let retry = |cause| SEPARATORS[1..].iter().find_map(|separators| by(separators).ok()).ok_or(cause);
        by(SEPARATORS[0]).or_else(retry)
    };
    // A row's number, or a label such as `P1: `, can pass for a length or a cell.
    let numbered = text.trim_start_matches([' ', '#', '|', '"']);
    let unnumbered = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = unnumbered.len() < numbered.len() && !unnumbered.starts_with(char::is_alphabetic);
    let has = |wanted: fn(&Token<'_>) -> bool| tokens(text, rules).iter().any(wanted);
    let needs_no_length = |written: &Written| {
        matches!(written, Written::Fleet(_)) || !has(|token| matches!(token, Token::Direction(_)))
    };
    let is_surely_numbered =
        unnumbered.starts_with(['.', ')']) || (is_numbered && has(|token| matches!(token, Token::Name(_))));
    let unlabelled = || attempt(text.split_once(": ")?.1).ok().filter(|it| matches!(it, Written::Fleet(_)));
    let result = match is_numbered {
        true if is_surely_numbered => attempt(unnumbered),
        true => attempt(text).or_else(|cause| attempt(unnumbered).ok().filter(needs_no_length).ok_or(cause)),
        false => attempt(text),
    };
    result.or_else(|cause| unlabelled().ok_or_else(|| look_alike::find(text).unwrap_or(cause)))
}

fn written(drafts: &[Draft<'_>], earlier: usize, rules: &Rules) -> Result<Written, String> {
    if let Some(fleet) = drafts.first().filter(|_| drafts.len() == 1).and_then(|draft| draft.as_fleet(rules))
    {
        return fleet.map(Written::Fleet);
    }
    let first = if drafts.len() == 1 { earlier } else { 0 };
    let ships = drafts.iter().zip(first..).map(|(draft, position)| draft.ship(position, rules));
    match ships.collect::<Result<Vec<_>, _>>()?[..] {
        [ship] if rules.ships().iter().any(|kind| kind.length() == ship.place.length()) => {
            Ok(Written::Ship(ship))
        }
        [ship] => Err(no_such_length(ship.place, rules)),
        ref ships => arrange(ships, rules).map(Written::Fleet),
    }
}

/// The tokens of one ship.
#[derive(Default)]
struct Draft<'a> {
    kind: Option<Kind>,
    word: Option<&'a str>,
    numbers: Vec<usize>,
    cells: Vec<Cell>,
    step: Option<Step>,
    is_dashed: bool,
}

/// Cuts a line into ships. What stands before the first ship's cells, such as a name, does so for all.
fn drafts<'a>(tokens: &[Token<'a>], separators: &str) -> Vec<Draft<'a>> {
    let class = |token: &Token<'a>| match token {
        Token::Name(_) => std::mem::discriminant(&Token::Word("")),
        _ => std::mem::discriminant(token),
    };
    let leading: Vec<_> =
        tokens.iter().take_while(|token| !matches!(token, Token::Cell(_))).map(class).take(16).collect();
    let (mut drafts, mut draft) = (Vec::new(), Draft::default());
    let (mut after_dash, mut is_parted) = (false, false);
    for (index, token) in tokens.iter().enumerate() {
        let is_closed = is_parted || draft.is_dashed || draft.step.is_some();
        let has_sequel = || tokens[index..].iter().any(|token| matches!(token, Token::Cell(_)));
        let starts_ship = match token {
            Token::Cell(_) => draft.step.is_some() || (is_closed && !after_dash),
            Token::Dash | Token::Separator(_) => false,
            _ => leading.contains(&class(token)) && has_sequel(),
        };
        if starts_ship && !draft.cells.is_empty() {
            drafts.push(std::mem::take(&mut draft));
        }
        match *token {
            Token::Cell(cell) => {
                draft.is_dashed |= after_dash && !draft.cells.is_empty();
                draft.cells.push(cell);
                is_parted = false;
            }
            Token::Name(kind) => draft.kind = Some(kind),
            Token::Word(word) => draft.word = draft.word.filter(|word| is_mistyped(word)).or(Some(word)),
            Token::Number(number) => draft.numbers.push(number),
            Token::Direction(step) => draft.step = Some(step),
            Token::Separator(mark) => is_parted |= separators.contains(mark),
            Token::Dash => {}
        }
        after_dash = *token == Token::Dash
            && (after_dash || (index > 0 && matches!(tokens[index - 1], Token::Cell(_))));
    }
    drafts.push(draft);
    drafts
}

/// Whether a word is short and mixes letters with digits, as a cell with a slip in it does.
pub(super) fn is_mistyped(word: &str) -> bool {
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    (1..=2).contains(&letters) && word.contains(char::is_numeric) && word.chars().count() <= 6
}

impl Draft<'_> {
    /// A whole fleet as bare cells: the ends of each ship, or every cell of all.
    fn as_fleet(&self, rules: &Rules) -> Option<Result<Fleet, String>> {
        let (cells, kinds) = (&self.cells, rules.ships());
        if self.is_dashed || self.step.is_some() || !self.numbers.is_empty() || line(cells).is_some() {
            return None;
        }
        let from_parts = |parts: Vec<&[Cell]>| {
            let ships = parts.into_iter().map(|part| line(part).map(|place| Ship { kind: None, place }));
            arrange(&ships.collect::<Option<Vec<_>>>()?, rules).ok()
        };
        if cells.len() != rules.ship_cells() {
            return (cells.len() == 2 * kinds.len())
                .then(|| from_parts(cells.chunks(2).collect()))
                .flatten()
                .map(Ok);
        }
        let mut rest = &cells[..];
        let in_order = kinds.iter().filter_map(|kind| rest.split_off(..kind.length())).collect();
        // Sorted cells may fall into the rules' order by chance.
        let listed = from_parts(in_order).filter(|_| !cells.is_sorted());
        Some(listed.map_or_else(
            || split::fleet(&cells.iter().map(|&cell| (cell, "")).collect::<Vec<_>>(), rules),
            Ok,
        ))
    }

    /// The ship, which is at `position` in the rules if nothing else gives its length.
    fn ship(&self, position: usize, rules: &Rules) -> Result<Ship, String> {
        let not_a_ship = |text: &str| ParsePlaceError::Syntax(text.to_owned()).to_string();
        let place = match (&self.cells[..], self.step) {
            _ if self.word.is_some_and(is_mistyped) => return Err(not_a_ship(self.word.unwrap_or_default())),
            ([], _) if self.numbers.len() > 1 => {
                return Err(
                    "pairs of numbers do not say whether the row comes first, or whether they count from 0 \
                            or 1: write a row letter and a column number, such as A1-A5"
                        .to_owned(),
                );
            }
            ([], _) => return Err(not_a_ship(self.word.unwrap_or_default())),
            (&[start], Some(step)) => reach(start, step, self.length(position, rules)?)?,
            (cells, _) => line(cells).ok_or_else(|| match *cells {
                [first, last] => ParsePlaceError::Crooked(first, last).to_string(),
                _ => format!("the {} cells from {} make neither one ship nor a fleet", cells.len(), cells[0]),
            })?,
        };
        match self.numbers.iter().find(|&&number| number != place.length()) {
            Some(number) => Err(format!(
                "{number} is not the length of {place}: write a ship as A1-A5 or Carrier A1 H, \
                 and name any other columns in a header"
            )),
            None => Ok(Ship { kind: self.kind, place }),
        }
    }

    fn length(&self, position: usize, rules: &Rules) -> Result<usize, String> {
        match (self.numbers.last(), self.kind, self.word) {
            (Some(&length), ..) => Ok(length),
            (None, Some(kind), _) => Ok(kind.length()),
            (None, None, None) => Ok(rules.ships()[position % rules.ships().len()].length()),
            (None, None, Some(word)) => {
                let advice =
                    gunnery_engine::suggest(word, rules.kinds().iter().map(|&kind| rules.ship_name(kind)));
                Err(format!(
                    "{word:?} is not one ship of the rules, so give its length or its two ends; or {advice}"
                ))
            }
        }
    }
}

/// The place that has these two ends, or just these cells.
fn line(cells: &[Cell]) -> Option<Place> {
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
    end.and_then(|end| line(&[start, end]))
        .ok_or_else(|| format!("a ship of {length} from {start} runs off the board"))
}
