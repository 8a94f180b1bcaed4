//! The grammar of a line: a label, and then one ship or a whole fleet.
//!
//! ```text
//! line  = [row number | label ": "] ship*
//! ship  = [name] [length] place, in any order that is the same for each ship
//! place = cell "-" cell | cell cell* | cell direction
//! ```

use gunnery_engine::{Cell, Fleet, Rules};

use super::{
    EXAMPLE, LONGEST_ROW, Reading, look_alike,
    ship::{Draft, Ship, arrange, through},
    split,
    tokens::{Token, has_ships, tokens},
};

/// Lists of cells have no end of their own. These are the marks that may end one, from the likeliest.
const PARTINGS: [Parting; 4] =
    [Parting::At(";|/]}\t\n"), Parting::At(";|/]}\t\n,)"), Parting::At(""), Parting::AtEachCell];

#[derive(Clone, Copy, PartialEq)]
enum Parting {
    At(&'static str),
    /// Ships of one cell need nothing between them.
    AtEachCell,
}

pub(super) enum Written {
    Fleet(Fleet),
    Ship(Ship),
    /// A title, a remark, or anything else with no cell.
    Text,
}

/// Reads a fleet, or one ship that comes after `earlier` ships of its fleet.
pub(super) fn read(text: &str, earlier: usize, rules: &Rules, reading: Reading) -> Result<Written, String> {
    if text.len() > LONGEST_ROW {
        return Err(format!("this is too long for one fleet: {EXAMPLE}"));
    }
    let all = tokens(text, rules, reading);
    if !has_ships(&all, rules.board()) {
        let has_direction = all.iter().any(|token| matches!(token, Token::Direction(_)));
        let numbers = all.iter().filter(|token| matches!(token, Token::Number(_))).count();
        return match look_alike::find(text, has_direction) {
            Some(cause) => Err(cause),
            None if has_direction && numbers > 2 && reading.numbers.is_some() => Err(ODD_NUMBERS.to_owned()),
            None => Ok(Written::Text),
        };
    }
    let unlabelled = || {
        let written = ships(&tokens(text.split_once(": ")?.1, rules, reading), earlier, rules);
        written.ok().filter(|written| matches!(written, Written::Fleet(_)))
    };
    numbered(&all, text, earlier, rules)
        .or_else(|cause| unlabelled().ok_or_else(|| look_alike::find(text, true).unwrap_or(cause)))
}

const ODD_NUMBERS: &str = "it is not clear which two of these numbers are the cell: write it in brackets, as in \
                           5 (0, 0) H, or name the columns in a header, such as length,row,column,direction";

/// Reads ships after any number of their row. A first number is a length only where a direction needs one.
fn numbered(tokens: &[Token<'_>], text: &str, earlier: usize, rules: &Rules) -> Result<Written, String> {
    let first = tokens.iter().position(|token| !matches!(token, Token::Separator(_)));
    let [Token::Number(_), rest @ ..] = &tokens[first.unwrap_or(0)..] else {
        return ships(tokens, earlier, rules);
    };
    let is_listed =
        text.trim_start_matches([' ', '#']).trim_start_matches(char::is_numeric).starts_with(['.', ')']);
    let before_cell = rest.iter().take_while(|token| !matches!(token, Token::Cell(_)));
    if is_listed
        || before_cell.into_iter().any(|token| matches!(token, Token::Name(_) | Token::Number(_)))
        || !rest.iter().any(|token| matches!(token, Token::Direction(_)))
    {
        return ships(rest, earlier, rules);
    }
    ships(tokens, earlier, rules).or_else(|cause| {
        ships(rest, earlier, rules).ok().filter(|written| matches!(written, Written::Fleet(_))).ok_or(cause)
    })
}

fn ships(tokens: &[Token<'_>], earlier: usize, rules: &Rules) -> Result<Written, String> {
    let by = |parting| written(&drafts(tokens, parting), earlier, rules);
    by(PARTINGS[0]).or_else(|cause| {
        // Where a later parting gives the right number of ships, its fault is the true one.
        let mut apt = PARTINGS.into_iter().filter(|&it| drafts(tokens, it).len() == rules.ships().len());
        let legal = PARTINGS[1..].iter().find_map(|&parting| by(parting).ok());
        legal.ok_or_else(|| {
            apt.find(|&it| it != Parting::AtEachCell).and_then(|it| by(it).err()).unwrap_or(cause)
        })
    })
}

fn written(drafts: &[Draft<'_>], earlier: usize, rules: &Rules) -> Result<Written, String> {
    if let [draft] = drafts {
        return match bare_cells(draft, rules) {
            Some(fleet) => fleet.map(Written::Fleet),
            None => draft.ship(earlier, rules).map(Written::Ship),
        };
    }
    // A count may equal the length of the ship next to it.
    if let [first, middle @ .., last] = drafts
        && middle.iter().all(|draft| draft.numbers.is_empty())
        && let ([number], [], true, _) | ([], [number], _, true) =
            (&first.numbers[..], &last.numbers[..], first.is_dashed, last.is_dashed)
    {
        return Err(format!(
            "{number} stands beside a fleet: name the columns in a header, such as fleet,count"
        ));
    }
    let ships = drafts.iter().enumerate().map(|(position, draft)| draft.ship(position, rules));
    let (ships, wanted) = (ships.collect::<Result<Vec<_>, _>>()?, rules.ships().len());
    arrange(&ships, rules).map(Written::Fleet).map_err(|(_, cause)| {
        let (count, length) = (ships.len(), ships[0].place.length());
        if count > wanted && count % wanted == 0 {
            format!(
                "there are {count} ships here, and a fleet has {wanted}: write each fleet on its own line"
            )
        } else if ships.iter().all(|ship| ship.place.length() == length) {
            format!("{cause}; if each column is a fleet, turn the columns into rows")
        } else {
            cause
        }
    })
}

/// Cuts a line into ships. What stands before the first ship's cells, such as a name, does so for all.
fn drafts<'a>(tokens: &[Token<'a>], parting: Parting) -> Vec<Draft<'a>> {
    let class = |token: &Token<'a>| match token {
        Token::Name(_) | Token::Word(_) => 1,
        Token::Number(_) => 2,
        Token::Direction(_) => 4,
        Token::Cell(_) | Token::Dash | Token::Separator(_) => 0,
    };
    let is_cell = |token: &Token<'a>| matches!(token, Token::Cell(_));
    let leading = tokens.iter().take_while(|token| !is_cell(token)).fold(0, |all, token| all | class(token));
    let last_cell = tokens.iter().rposition(is_cell).unwrap_or(0);
    let (mut drafts, mut draft) = (Vec::new(), Draft::default());
    let (mut after_dash, mut is_parted) = (false, false);
    for (index, &token) in tokens.iter().enumerate() {
        let is_closed = is_parted || draft.is_dashed || parting == Parting::AtEachCell;
        let starts_ship = match token {
            Token::Cell(_) => draft.step.is_some() || (is_closed && !after_dash),
            _ => leading & class(&token) != 0 && index < last_cell,
        };
        if starts_ship && !draft.cells.is_empty() {
            drafts.push(std::mem::take(&mut draft));
        }
        match token {
            Token::Cell(_) => {
                draft.is_dashed |= after_dash && !draft.cells.is_empty();
                (after_dash, is_parted) = (false, false);
            }
            Token::Dash => after_dash = draft.step.is_none() && !draft.cells.is_empty(),
            Token::Separator(mark) => {
                is_parted |= matches!(parting, Parting::At(marks) if marks.contains(mark))
            }
            _ => after_dash = false,
        }
        draft.push(token);
    }
    drafts.push(draft);
    drafts
}

/// A whole fleet as bare cells: the ends of each ship, or every cell of all.
fn bare_cells(draft: &Draft<'_>, rules: &Rules) -> Option<Result<Fleet, String>> {
    let (cells, kinds) = (&draft.cells, rules.ships());
    if draft.is_dashed || draft.step.is_some() || !draft.numbers.is_empty() || through(cells).is_some() {
        return None;
    }
    let from_parts = |parts: Vec<&[Cell]>| {
        let ships = parts.into_iter().map(|part| through(part).map(|place| Ship { kind: None, place }));
        Some(arrange(&ships.collect::<Option<Vec<_>>>()?, rules).map_err(|(_, cause)| cause))
    };
    if cells.len() != rules.ship_cells() {
        return (cells.len() == 2 * kinds.len()).then(|| from_parts(cells.chunks(2).collect()))?;
    }
    let mut rest = &cells[..];
    let in_order = kinds.iter().filter_map(|kind| rest.split_off(..kind.length())).collect();
    // Sorted cells may fall into the rules' order by chance.
    let listed = from_parts(in_order).filter(|fleet| fleet.is_ok() && !cells.is_sorted());
    listed.or_else(|| Some(split::fleet(cells.iter().map(|&cell| (cell, "")), rules)))
}
