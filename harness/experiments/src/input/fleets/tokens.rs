//! The words of a line of ships, sorted into cells, names, numbers and directions.

use gunnery_engine::{Cell, Kind, Rules};

/// The way that a ship runs from its start, as a step in rows and columns.
pub(super) type Step = (isize, isize);

const DIRECTIONS: [(Step, &str); 4] = [
    ((0, 1), "h hor horz horiz horizontal horizontally across r right e east →"),
    ((1, 0), "v ver vert vertical vertically d down s south ↓"),
    ((0, -1), "l left w west ←"),
    ((-1, 0), "u up n north ↑"),
];
/// Words that may stand beside a ship without naming it.
const FILLERS: &str = "at on from and in of is facing heading going length len size long cell cells squares \
                       start starts starting end ends direction dir orientation name row column col place put boat";
/// Words after which a number is a label, not a length.
const LABELS: &str = "ship fleet game player board round no nr layout";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Cell(Cell),
    Name(Kind),
    Number(usize),
    Direction(Step),
    /// What joins the two ends of a ship.
    Dash,
    /// Punctuation that may part two ships.
    Separator(char),
    /// A word that means nothing here, such as a ship's name in other rules.
    Word(&'a str),
}

/// The runs of letters and digits.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a word is in a list of words, in any case.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

/// The cell that a word is, such as `B3`.
pub(super) fn cell(word: &str) -> Option<Cell> {
    let is_shaped = matches!(word.as_bytes(), [_, b'0'..=b'9'] | [_, b'0'..=b'9', b'0'..=b'9']);
    is_shaped.then(|| word.parse().ok()).flatten()
}

/// Whether a text has a cell, as `B3` or `B 3`.
pub(super) fn mentions_a_cell(text: &str) -> bool {
    let mut previous = "";
    words(text).any(|word| cell(word).or(spaced_cell(std::mem::replace(&mut previous, word), word)).is_some())
}

/// Whether a word is a number that labels a fleet or a ship, as in `Fleet 2`.
pub(super) fn is_label(word: &str, number: &str) -> bool {
    is_among(word, LABELS) && number.parse::<u64>().is_ok()
}

fn spaced_cell(letter: &str, number: &str) -> Option<Cell> {
    (letter.len() == 1 && number.len() <= 2).then(|| cell(&format!("{letter}{number}"))).flatten()
}

fn direction(word: &str) -> Option<Step> {
    DIRECTIONS.iter().find(|(_, spellings)| is_among(word, spellings)).map(|&(step, _)| step)
}

/// A cell with its direction joined on, as in `A1H`.
fn directed_cell(word: &str) -> Option<(Cell, Step)> {
    let (start, letter) = word.split_at_checked(word.len().checked_sub(1)?)?;
    cell(start).zip(direction(letter))
}

pub(super) fn tokens<'a>(text: &'a str, rules: &Rules) -> Vec<Token<'a>> {
    // In `A1 H 5` the H is a direction, and in `G 5 H 5` it is a row.
    let is_spaced = !words(text).any(|word| cell(word).is_some() || directed_cell(word).is_some());
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let word = if first.is_alphanumeric() {
            words(rest).next().unwrap_or(rest)
        } else {
            &rest[..first.len_utf8()]
        };
        let mut after = &rest[word.len()..];
        let next =
            if first.is_alphabetic() { words(after).next().unwrap_or(&after[after.len()..]) } else { "" };
        let past_next = || &after[super::offset(after, next) + next.len()..];
        if let Some(cell) = cell(word) {
            tokens.push(Token::Cell(cell));
        } else if let Some(cell) = spaced_cell(word, next).filter(|_| is_spaced) {
            tokens.push(Token::Cell(cell));
            after = past_next();
        } else if let Some((cell, step)) = directed_cell(word) {
            tokens.extend([Token::Cell(cell), Token::Direction(step)]);
        } else if let Ok(number) = word.parse() {
            tokens.push(Token::Number(number));
        } else if let Some((kind, past_name)) = name(rest, rules) {
            tokens.push(Token::Name(kind));
            after = past_name;
        } else if word == "→" && !text.contains(['↓', '↑', '←']) && !text.trim_end().ends_with('→')
        {
            // With no arrow after the last cell, arrows join the ends of ships.
            tokens.push(Token::Dash);
        } else if is_label(word, next) && !after.trim_start().starts_with('(') {
            after = past_next();
        } else {
            tokens.extend(other(word, &tokens, rules));
        }
        rest = after.trim_start_matches(' ');
    }
    tokens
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

fn other<'a>(word: &'a str, before: &[Token<'_>], rules: &Rules) -> Option<Token<'a>> {
    let is_telling = |token: &&Token<'_>| matches!(token, Token::Cell(_) | Token::Direction(_));
    let follows_cell = matches!(before.iter().rev().take(8).find(is_telling), Some(Token::Cell(_)));
    // Before a cell, the letters S and D are more likely a submarine and a destroyer.
    let step = direction(word).filter(|_| follows_cell || word.len() > 1 || is_among(word, "h v"));
    Some(match word.chars().next()? {
        '-' | '‐'..='―' | '−' | ':' | '.' | '…' | '>' | '~' => Token::Dash,
        _ if is_among(word, "to through") => Token::Dash,
        _ if step.is_some() => Token::Direction(step?),
        mark @ (';' | '|' | '/' | ']' | '}' | '\t' | '\n' | ',' | ')') => Token::Separator(mark),
        first if !first.is_alphanumeric() || is_among(word, FILLERS) || is_among(word, LABELS) => {
            return None;
        }
        _ => abbreviated(word, rules.kinds().iter().copied(), rules).map_or(Token::Word(word), Token::Name),
    })
}
