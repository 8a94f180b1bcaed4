//! The words of a line, sorted into cells, names, numbers and directions.

use gunnery_engine::{Board, Cell, Kind, Rules};

use super::{Reading, offset};

/// The way that a ship runs from its start, as a step in rows and columns.
pub(super) type Step = (isize, isize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Cell(Cell),
    Name(Kind),
    Number(usize),
    Direction(Step),
    /// What joins the two ends of a ship.
    Dash,
    /// Punctuation that may part two cells or two ships.
    Separator(char),
    /// Any other word, such as a player's name, or a ship's in other rules.
    Word(&'a str),
}

/// The runs of letters and digits.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a word is in a list of words, in any case.
pub(super) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|other| other.eq_ignore_ascii_case(word))
}

pub(super) fn direction(word: &str) -> Option<Step> {
    const ACROSS: &[&str] = &[
        "h",
        "hor",
        "horz",
        "horiz",
        "horizontal",
        "horizontally",
        "across",
        "r",
        "right",
        "e",
        "east",
        "→",
    ];
    const DOWN: &[&str] = &["v", "ver", "vert", "vertical", "vertically", "d", "down", "s", "south", "↓"];
    const LEFT: &[&str] = &["l", "left", "w", "west", "←"];
    const UP: &[&str] = &["u", "up", "n", "north", "↑"];
    let all = [((0, 1), ACROSS), ((1, 0), DOWN), ((0, -1), LEFT), ((-1, 0), UP)];
    all.into_iter().find(|(_, spellings)| is_among(word, spellings)).map(|(step, _)| step)
}

/// Words that may stand beside a ship without naming it.
const FILLERS: &[&str] = &[
    "at",
    "on",
    "from",
    "and",
    "in",
    "of",
    "is",
    "facing",
    "heading",
    "going",
    "length",
    "len",
    "size",
    "long",
    "cell",
    "cells",
    "squares",
    "start",
    "starts",
    "starting",
    "end",
    "ends",
    "direction",
    "dir",
    "orientation",
    "name",
    "row",
    "column",
    "col",
    "place",
    "put",
    "boat",
];
/// Words after which a number is a label, not a length.
const LABELS: &[&str] = &["ship", "fleet", "game", "player", "board", "round", "no", "nr", "layout"];

/// The tokens of a text, up to any comment after its cells.
pub(super) fn tokens<'a>(text: &'a str, rules: &Rules, reading: Reading) -> Vec<Token<'a>> {
    let tokens = scan(text, rules, reading, false);
    // In `A1 H 5` the H is a direction. Only where no cell is written so is it the cell H5.
    match reading.numbers {
        _ if tokens.iter().any(|token| matches!(token, Token::Cell(_))) => tokens,
        _ if !tokens.iter().any(|token| matches!(token, Token::Number(_))) => tokens,
        Some(_) => pair_numbers(&tokens, reading),
        None => scan(text, rules, reading, true),
    }
}

/// Whether tokens are meant as ships, and so must be read or refused. Any other line is text.
///
/// They are if they have a cell of the board. `Q1` may be in a title, but not if a ship goes on from it.
pub(super) fn has_ships(tokens: &[Token<'_>], board: Board) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let Token::Cell(cell) = token else { return false };
        let mut later =
            tokens[index + 1..].iter().filter(|it| !matches!(it, Token::Dash | Token::Separator(_)));
        board.contains(*cell) || matches!(later.next(), Some(Token::Cell(_) | Token::Direction(_)))
    })
}

fn scan<'a>(text: &'a str, rules: &Rules, reading: Reading, joins_cells: bool) -> Vec<Token<'a>> {
    let (mut tokens, mut rest) = (Vec::with_capacity(16), text.trim_start_matches(' '));
    // Whether there has been a cell, and whether it still lacks a direction.
    let (mut has_cell, mut follows_cell) = (false, false);
    // Arrows are directions if one ends the line, and else they join the ends of ships.
    let arrows_join = !text.is_ascii() && !text.contains(['↓', '↑', '←']) && !text.trim_end().ends_with('→');
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8());
        let (word, mut after) = rest.split_at(end);
        // The number that is the next word, and what follows it.
        let next_number = || {
            let next = words(after).next()?;
            Some((next.parse::<usize>().ok()?, &after[offset(after, next) + next.len()..]))
        };
        if !first.is_alphanumeric() {
            match first {
                '#' if has_cell => break,
                '/' if has_cell && after.starts_with('/') => break,
                '-' | '‐'..='―' | '−' | ':' | '.' | '…' | '>' | '~' => tokens.push(Token::Dash),
                '→' if arrows_join => tokens.push(Token::Dash),
                '←'..='↓' => tokens.extend(direction(word).map(Token::Direction)),
                ',' | ';' | '|' | '/' | '(' | ')' | '[' | ']' | '}' | '\t' | '\n' => {
                    tokens.push(Token::Separator(first))
                }
                _ => {}
            }
        } else if let Some(past) = past_domain(after) {
            after = past;
        } else if let Ok(number) = word.parse() {
            tokens.push(Token::Number(number));
        } else if push_cells(word, reading, &mut tokens) {
        } else if joins_cells
            && word.len() == 1
            && let Some((number @ ..100, past)) = next_number()
        {
            tokens.push(Token::Cell(reading.lettered(first as u8, number)));
            after = past;
        } else if let Some((kind, past)) = name(rest, rules) {
            tokens.push(Token::Name(kind));
            after = past;
        } else if is_among(word, LABELS) {
            let is_length = after.trim_start().starts_with('(');
            after = next_number().filter(|_| !is_length).map_or(after, |(_, past)| past);
        } else {
            tokens.extend(other(word, follows_cell, rules));
        }
        match tokens.last() {
            Some(Token::Cell(_)) => (has_cell, follows_cell) = (true, true),
            Some(Token::Direction(_)) => (has_cell, follows_cell) = (true, false),
            Some(Token::Number(_)) => follows_cell |= reading.numbers.is_some(),
            _ => {}
        }
        rest = after.trim_start_matches(' ');
    }
    tokens
}

/// What follows the `@example.org` that a text starts with. The `a1` before it is no cell.
fn past_domain(text: &str) -> Option<&str> {
    let domain = text.strip_prefix('@')?;
    let past = domain.trim_start_matches(|c: char| c.is_alphanumeric() || c == '.' || c == '-');
    let (_, last) = domain[..domain.len() - past.len()].rsplit_once('.')?;
    (last.len() > 1 && last.chars().all(char::is_alphabetic)).then_some(past)
}

/// Reads a word such as `A1`, `A1A5` or `A1H`, and says whether it is one.
fn push_cells(word: &str, reading: Reading, tokens: &mut Vec<Token<'_>>) -> bool {
    let (before, mut rest) = (tokens.len(), word);
    while let [letter @ (b'A'..=b'Z' | b'a'..=b'z'), b'0'..=b'9', more @ ..] = rest.as_bytes() {
        let end = 2 + usize::from(more.first().is_some_and(u8::is_ascii_digit));
        let number = rest[1..end].parse().expect("these are digits");
        tokens.push(Token::Cell(reading.lettered(*letter, number)));
        rest = &rest[end..];
    }
    if rest.is_empty() {
        return true;
    }
    let step = (tokens.len() > before).then(|| direction(rest)).flatten();
    match step {
        Some(step) => tokens.push(Token::Direction(step)),
        None => tokens.truncate(before),
    }
    step.is_some()
}

/// Makes cells of each run of numbers. An odd run stays as it is, since any of them could be the length.
fn pair_numbers<'a>(tokens: &[Token<'a>], reading: Reading) -> Vec<Token<'a>> {
    let is_in_run =
        |token: &Token<'_>| matches!(token, Token::Number(..100) | Token::Separator(',' | ';' | '\t' | '|'));
    let mut paired = Vec::with_capacity(tokens.len());
    for run in tokens.chunk_by(|one, next| is_in_run(one) && is_in_run(next)) {
        let is_even = run.iter().filter(|token| matches!(token, Token::Number(_))).count() % 2 == 0;
        let mut first = None;
        for &token in run {
            match (token, first) {
                (Token::Number(number), None) if is_even => first = Some(number),
                (Token::Number(second), Some(number)) => {
                    paired.push(Token::Cell(reading.paired(number, second)));
                    first = None;
                }
                (_, None) => paired.push(token),
                (_, Some(_)) => {}
            }
        }
    }
    paired
}

/// The longest name of a ship that a text starts with, and what follows it.
fn name<'a>(text: &'a str, rules: &Rules) -> Option<(Kind, &'a str)> {
    let matches = rules.kinds().iter().filter_map(|&kind| {
        let name = rules.ship_name(kind);
        let (start, rest) = text.split_at_checked(name.len())?;
        let is_same =
            start.eq_ignore_ascii_case(name) || (!name.is_ascii() && rules.kind_named(start) == Some(kind));
        (is_same && !rest.starts_with(char::is_alphabetic)).then_some((kind, rest))
    });
    matches.min_by_key(|(_, rest)| rest.len())
}

/// The one ship whose name starts so, as `Sub` or `D` does.
pub(super) fn abbreviated(start: &str, kinds: impl Iterator<Item = Kind>, rules: &Rules) -> Option<Kind> {
    let starts_so = |name: &str| name.get(..start.len()).is_some_and(|part| part.eq_ignore_ascii_case(start));
    let mut kinds = kinds.filter(|&kind| starts_so(rules.ship_name(kind)));
    kinds.next().filter(|_| kinds.next().is_none())
}

fn other<'a>(word: &'a str, follows_cell: bool, rules: &Rules) -> Option<Token<'a>> {
    // Before a cell, the letters S and D are a submarine and a destroyer.
    match direction(word).filter(|_| follows_cell || word.len() > 1 || is_among(word, &["h", "v"])) {
        Some(step) => Some(Token::Direction(step)),
        None if is_among(word, &["to", "through"]) => Some(Token::Dash),
        None if is_among(word, FILLERS) => None,
        None => Some(
            abbreviated(word, rules.kinds().iter().copied(), rules).map_or(Token::Word(word), Token::Name),
        ),
    }
}
