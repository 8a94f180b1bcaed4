//! Tells a line that is meant as ships, which must be read or refused, from the other lines of a file.

use gunnery_engine::Rules;

use super::{
    columns::DELIMITERS,
    notation::is_mistyped,
    tokens::{Token, cell, is_among, is_label, mentions_a_cell, tokens, words},
};

const TOTALS: &str =
    "total totals subtotal sum summe gesamt average avg mean median min max count grand overall";
/// What spreadsheets put where a formula fails.
const FAILURES: &str =
    "#N/A #NV #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #WERT! #BEZUG!";

/// The cells of the board that a text has, written as `B3`.
pub(super) fn count_cells(text: &str, rules: &Rules) -> usize {
    words(text).filter_map(cell).filter(|&cell| rules.board().contains(cell)).count()
}

pub(super) fn may_be_ships(line: &str, rules: &Rules) -> bool {
    if words(line).filter_map(cell).any(|cell| rules.board().contains(cell)) {
        return true;
    }
    let tokens = tokens(line, rules);
    let count = |wanted: &dyn Fn(&Token<'_>) -> bool| tokens.iter().filter(|token| wanted(token)).count();
    let slips = count(&|token| {
        matches!(token, Token::Cell(_)) || matches!(token, Token::Word(word) if is_mistyped(word))
    });
    let cells = count(&|token| matches!(token, Token::Cell(cell) if rules.board().contains(*cell)));
    let prose = count(&|token| matches!(token, Token::Word(word) if !is_mistyped(word)));
    cells > 0 || slips > prose.max(1) || (prose == 0 && has_number_pairs(line, &tokens, rules))
}

fn has_number_pairs(line: &str, tokens: &[Token<'_>], rules: &Rules) -> bool {
    let number = |token: &Token<'_>| if let Token::Number(number) = *token { Some(number) } else { None };
    let numbers: Vec<_> = tokens.iter().filter_map(number).collect();
    let side = rules.board().rows().max(rules.board().columns());
    let is_length = |number: &usize| rules.ships().iter().any(|kind| kind.length() == *number);
    // A header may name the ships by their lengths, and a title may give a date.
    let is_lengths = numbers.len() <= rules.ships().len() + 1
        && numbers.iter().rev().take(rules.ships().len()).all(is_length);
    let is_of_ship = tokens.iter().any(|token| matches!(token, Token::Name(_) | Token::Direction(_)));
    let least = if is_of_ship {
        2
    } else if line.contains(['/', ':']) {
        6
    } else {
        4
    };
    numbers.len() >= least && numbers.iter().all(|&number| number <= side) && !is_lengths
}

/// The value that a failed formula left in a line.
pub(super) fn failure(line: &str) -> Option<&str> {
    let fields =
        line.contains('#').then(|| line.split(DELIMITERS).map(|field| field.trim_matches(['"', ' '])));
    fields?.find(|field| is_among(field, FAILURES))
}

pub(super) fn is_total(line: &str) -> bool {
    words(line).take(2).any(|word| is_among(word, TOTALS))
}

/// Whether a line only labels what follows, as `Fleet 2` does.
pub(super) fn is_only_label(line: &str) -> bool {
    matches!(words(line).take(3).collect::<Vec<_>>()[..], [word, number] if is_label(word, number))
}

/// Whether a line is a ruled line, a lone bracket, or the fence of a block in markdown.
pub(super) fn is_decoration(line: &str) -> bool {
    let is_rule = |c: char| matches!(c, '-' | '=' | '_' | '*' | '+' | '|' | ':' | '~' | ' ' | '─'..='╿');
    (line.len() >= 3 && line.chars().all(is_rule))
        || line.chars().all(|c| matches!(c, '[' | ']' | '(' | ')' | '{' | '}'))
        || (line.starts_with("```") && !mentions_a_cell(line))
}
