//! Cuts the tokens of a line into ships.

use gunnery_engine::{Cell, Fleet, Rules};

use super::{
    arrange::arrange,
    notation::Entry,
    ship::{Draft, Ship, on_cells},
    split,
    tokens::Token,
};

/// Ships of one cell need nothing between them.
const EACH_CELL: &str = " ";
/// A list of cells has no end of its own. These may end one, from the strongest.
const ENDINGS: [&str; 4] = ["]", "];|\t\n", "];|\t\n,)", EACH_CELL];

/// A list of cells goes on until a separator that is in `ending`.
pub(super) fn cut<'a>(tokens: &[Token<'a>], ending: &str) -> Vec<Draft<'a>> {
    let leading = &tokens[..tokens.iter().position(Token::is_cell).unwrap_or(0)];
    let last_cell = tokens.iter().rposition(Token::is_cell).unwrap_or(0);
    let (mut drafts, mut draft) = (Vec::with_capacity(8), Draft::default());
    // The joint is the dash or the slash that follows the latest cell.
    let (mut after_cell, mut joint, mut is_ended) = (false, None, false);
    for (index, &token) in tokens.iter().enumerate() {
        let is_whole = is_ended || draft.is_dashed || draft.is_slashed || ending == EACH_CELL;
        let starts_ship = match token {
            Token::Cell(_) => draft.step.is_some() || (is_whole && joint.is_none()),
            // A name or a length that stands before the first ship's cells does so for all.
            Token::Name(_) | Token::Word(_) => leading.iter().any(Token::is_name),
            Token::Number(_) => leading.iter().any(Token::is_number),
            _ => false,
        };
        if starts_ship && index <= last_cell && !draft.cells.is_empty() {
            drafts.push(std::mem::take(&mut draft));
        }
        draft.is_dashed |= token.is_cell() && joint == Some(Token::Dash);
        draft.is_slashed |= token.is_cell() && joint == Some(Token::Slash);
        draft.push(token);
        match token {
            Token::Separator(mark) => is_ended |= ending.contains(mark),
            Token::Dash | Token::Slash => joint = after_cell.then_some(token),
            Token::Cell(_) => (after_cell, joint, is_ended) = (true, None, false),
            _ => (after_cell, joint) = (false, None),
        }
    }
    drafts.push(draft);
    drafts
}

/// One ship or a fleet. Failing that, lists of cells end where that gives as many ships as the rules have.
pub(super) fn read(tokens: &[Token<'_>], earlier: usize, rules: &Rules) -> Result<Entry, String> {
    let wanted = rules.ships().len();
    let entry = match &cut(tokens, "")[..] {
        [draft] if let Some(fleet) = from_bare_cells(draft, rules) => fleet.map(Entry::Fleet),
        [draft] if wanted > 1 => draft.ship(earlier, rules).map(Entry::Ship),
        drafts => fleet(drafts, rules).map(Entry::Fleet),
    };
    entry.or_else(|cause| {
        let mut cuts = ENDINGS.into_iter().map(|ending| (ending, cut(tokens, ending)));
        match cuts.find(|(_, drafts)| drafts.len() == wanted) {
            Some((EACH_CELL, drafts)) => fleet(&drafts, rules).or(Err(cause)).map(Entry::Fleet),
            Some((_, drafts)) => fleet(&drafts, rules).map(Entry::Fleet),
            None => Err(cause),
        }
    })
}

fn fleet(drafts: &[Draft<'_>], rules: &Rules) -> Result<Fleet, String> {
    let ships = drafts.iter().enumerate().map(|(position, draft)| draft.ship(position, rules));
    let ships = ships.collect::<Result<Vec<_>, _>>()?;
    arrange(&ships, rules).map_err(|(_, cause)| {
        let is_alike = ships.iter().all(|ship| ship.place.length() == ships[0].place.length());
        // Where all ships have one shape, as planes do, a row of alike ships says nothing about columns.
        let is_uniform = rules.has_shapes() && rules.kinds().iter().all(|&kind| rules.shape_index(kind) == 0);
        match ships.len() {
            2.. if is_alike && !is_uniform => {
                format!("{cause}; if each column is a fleet, turn the columns into rows")
            }
            count if count > rules.ships().len() => format!("{cause}; write each fleet on its own line"),
            _ => cause,
        }
    })
}

/// A whole fleet with nothing between its ships: every cell of all, or the ends of each.
fn from_bare_cells(draft: &Draft<'_>, rules: &Rules) -> Option<Result<Fleet, String>> {
    let (cells, kinds) =
        (draft.bare_cells().filter(|cells| on_cells(cells, rules).is_none())?, rules.ships());
    let from_parts = |parts: Vec<&[Cell]>| {
        let ships = parts
            .into_iter()
            .map(|part| on_cells(part, rules).map(|place| Ship { kind: None, place, seems_headless: false }));
        Some(arrange(&ships.collect::<Option<Vec<_>>>()?, rules).map_err(|(_, cause)| cause))
    };
    if cells.len() != rules.ship_cells() {
        let are_ends = cells.len() == 2 * kinds.len() && !rules.has_shapes();
        return are_ends.then(|| from_parts(cells.chunks(2).collect()))?;
    }
    let mut rest = cells;
    let in_order = kinds.iter().filter_map(|kind| rest.split_off(..kind.length())).collect();
    // Sorted cells may fall into the rules' order by chance.
    let listed = from_parts(in_order).filter(|fleet| fleet.is_ok() && !cells.is_sorted());
    listed.or_else(|| Some(split::fleet(cells.iter().map(|&cell| (cell, "")), rules)))
}
