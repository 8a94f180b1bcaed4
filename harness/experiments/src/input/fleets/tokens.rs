//! The words of a line, sorted into cells, names, numbers and directions.

use gunnery_engine::{Cell, Kind, Rules};

use super::{Reading, offset};

/// The way that a ship runs from its start, as a step in rows and columns.
pub(super) type Step = (isize, isize);
pub(super) const ACROSS: Step = (0, 1);
pub(super) const DOWN: Step = (1, 0);

/// Words that may stand beside a ship without naming it.
const FILLERS: &[&str] = &["ship", "at", "on", "from", "and", "facing", "heading", "length", "size"];
/// Words after which a number is a label, not a length. So is the 1 of `Ship 1:`.
const LABELS: &[&str] = &["fleet", "game", "player", "board", "round"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Cell(Cell),
    Name(Kind),
    Number(usize),
    Direction(Step),
    /// What joins the two ends of a ship.
    Dash,
    /// What joins the cells of a shaped ship.
    Slash,
    /// Any other punctuation.
    Separator(char),
    /// Any other word, such as a player's name, or a ship's in other rules.
    Word(&'a str),
}

impl Token<'_> {
    pub(super) fn is_cell(&self) -> bool {
        matches!(self, Self::Cell(_))
    }

    pub(super) fn is_name(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Word(_))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub(super) fn is_direction(&self) -> bool {
        matches!(self, Self::Direction(_))
    }

    /// Whether it is part of a ship's place. Any ship of two cells or more needs two such.
    pub(super) fn is_place(&self) -> bool {
        self.is_cell() || self.is_direction()
    }
}

pub(super) fn count<'a>(tokens: &[Token<'a>], is_counted: fn(&Token<'a>) -> bool) -> usize {
    tokens.iter().filter(|token| is_counted(token)).count()
}

pub(super) fn tokens<'a>(text: &'a str, rules: &Rules, reading: Reading) -> Vec<Token<'a>> {
    let mut tokens = scan(text, rules, reading);
    // In `A1 H 5` the H is a direction. Only where no cell is written as one word is it the cell H5.
    if !tokens.iter().any(Token::is_cell) {
        let join = if reading.numbers.is_some() { join_pairs } else { join_letters };
        tokens = join(&tokens, reading);
    }
    interpret_words(&mut tokens, rules);
    if rules.has_shapes() && tokens.iter().any(|token| matches!(token, Token::Name(_))) {
        name_lengths(&mut tokens, rules);
    }
    tokens
}

fn scan<'a>(text: &'a str, rules: &Rules, reading: Reading) -> Vec<Token<'a>> {
    let (mut tokens, mut rest) = (Vec::with_capacity(32), text.trim_start_matches(' '));
    // `A1 → A3` has two ends, and `A1 → C4 ↓` two directions.
    let arrows_join = || !text.contains(['↓', '↑', '←']) && !text.trim_end().ends_with('→');
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8());
        let (word, mut after) = rest.split_at(end);
        match first {
            '"' | '\'' | '`' | '*' | '#' => {}
            // A ship may be named by its drawing.
            '.' if let Some((kind, past)) = name(rest, rules) => {
                tokens.push(Token::Name(kind));
                after = past;
            }
            // With a space beside it, it may as well stand between two ships.
            '/' if rules.has_shapes()
                && !after.starts_with(' ')
                && !text[..offset(text, rest)].ends_with(' ') =>
            {
                tokens.push(Token::Slash)
            }
            '-' | '‐'..='―' | '−' | ':' | '.' | '…' | '>' | '~' => tokens.push(Token::Dash),
            '→' if arrows_join() => tokens.push(Token::Dash),
            '←'..='↓' => tokens.extend(direction(word).map(Token::Direction)),
            _ if !first.is_alphanumeric() => tokens.push(Token::Separator(first)),
            // The `a1` of an e-mail address is no cell.
            _ if !after.starts_with('@') && push_cells(word, reading, &mut tokens) => {}
            // `2x` is a count, and must not be passed over as a word.
            _ if let Ok(number) = word.trim_end_matches('x').parse() => {
                let is_label =
                    |word| is_among(word, LABELS) || (is_among(word, &["ship"]) && after.starts_with(':'));
                match tokens.last() {
                    Some(Token::Word(word)) if is_label(word) => tokens.truncate(tokens.len() - 1),
                    _ => tokens.push(Token::Number(number)),
                }
            }
            _ if let Some((kind, past)) = name(rest, rules) => {
                tokens.push(Token::Name(kind));
                after = past;
            }
            _ if is_among(word, &["to", "through"]) => tokens.push(Token::Dash),
            _ => tokens.push(Token::Word(word)),
        }
        rest = after.trim_start_matches(' ');
    }
    tokens
}

/// Reads a word such as `A1`, `A1A5` or `A1H`, and says whether it is one.
fn push_cells(word: &str, reading: Reading, tokens: &mut Vec<Token<'_>>) -> bool {
    let (before, mut rest) = (tokens.len(), word);
    while let [letter @ (b'A'..=b'Z' | b'a'..=b'z'), b'0'..=b'9', more @ ..] = rest.as_bytes() {
        let end = 2 + usize::from(more.first().is_some_and(u8::is_ascii_digit));
        tokens.extend((tokens.len() > before).then_some(Token::Dash));
        tokens.push(Token::Cell(reading.lettered(*letter, rest[1..end].parse().expect("these are digits"))));
        rest = &rest[end..];
    }
    if !rest.is_empty() {
        match (tokens.len() > before).then(|| direction(rest)).flatten() {
            Some(step) => tokens.push(Token::Direction(step)),
            None => tokens.truncate(before),
        }
    }
    tokens.len() > before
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

/// Makes cells of `A 1`, `A-1` and `A, 1`.
fn join_letters<'a>(mut rest: &[Token<'a>], reading: Reading) -> Vec<Token<'a>> {
    use Token::{Dash, Number, Separator, Word};
    let mut joined = Vec::with_capacity(rest.len());
    loop {
        let (token, after) = match rest {
            [Word(word), Number(number @ ..100), after @ ..]
            | [Word(word), Dash | Separator(_), Number(number @ ..100), after @ ..]
                if word.len() == 1 =>
            {
                (Token::Cell(reading.lettered(word.as_bytes()[0], *number)), after)
            }
            [token, after @ ..] => (*token, after),
            [] => return joined,
        };
        joined.push(token);
        rest = after;
    }
}

/// Makes cells of each run of numbers. An odd run stays as it is, since any of them could be the length.
fn join_pairs<'a>(tokens: &[Token<'a>], reading: Reading) -> Vec<Token<'a>> {
    let is_in_run =
        |token: &Token<'_>| matches!(token, Token::Number(..100) | Token::Separator(',' | ';' | '\t' | '|'));
    let (mut joined, mut first) = (Vec::with_capacity(tokens.len()), None);
    for run in tokens.chunk_by(|one, next| is_in_run(one) && is_in_run(next)) {
        let is_even = count(run, Token::is_number).is_multiple_of(2);
        for &token in run {
            match token {
                Token::Number(number) if is_even => match first.take() {
                    Some(first) => joined.push(Token::Cell(reading.paired(first, number))),
                    None => first = Some(number),
                },
                _ => joined.extend(first.is_none().then_some(token)),
            }
        }
    }
    joined
}

/// Finds the directions and the short names. `S` and `D` are directions after a start, and else ships.
fn interpret_words(tokens: &mut Vec<Token<'_>>, rules: &Rules) {
    tokens.retain(|token| !matches!(token, Token::Word(word) if is_among(word, FILLERS)));
    let mut after_start = false;
    for index in 0..tokens.len() {
        if let Token::Word(word) = tokens[index] {
            let step =
                direction(word).filter(|_| after_start || word.len() > 1 || is_among(word, &["h", "v"]));
            let kind = || abbreviated(word, rules.kinds().iter().copied(), rules).map(Token::Name);
            tokens[index] = step.map(Token::Direction).or_else(kind).unwrap_or(Token::Word(word));
        }
        after_start = match tokens[..=index] {
            [.., Token::Cell(_), Token::Dash | Token::Slash, Token::Cell(_)] | [.., Token::Direction(_)] => {
                false
            }
            [.., last] => after_start || last.is_cell(),
            [] => false,
        };
    }
}

/// Where shapes are named by their drawings, the 3 of `X./XX A1/B1/B2 3 D1-D3` is a name too.
fn name_lengths(tokens: &mut [Token<'_>], rules: &Rules) {
    for index in 1..tokens.len() {
        if let [Token::Number(number), Token::Cell(_)] = tokens[index - 1..=index]
            && let Some(kind) = rules.kind_named(&number.to_string())
        {
            tokens[index - 1] = Token::Name(kind);
        }
    }
}

pub(super) fn direction(word: &str) -> Option<Step> {
    let spellings: [(Step, &[&str]); 4] = [
        (ACROSS, &["horizontal", "horizontally", "h", "across", "a", "right", "r", "east", "e", "→"]),
        (DOWN, &["vertical", "vertically", "v", "down", "d", "south", "s", "↓"]),
        ((0, -1), &["left", "l", "west", "w", "←"]),
        ((-1, 0), &["up", "u", "north", "n", "↑"]),
    ];
    spellings.into_iter().find(|(_, words)| is_among(word, words)).map(|(step, _)| step)
}

/// The one ship whose name starts so, as `Sub` or `D` does.
pub(super) fn abbreviated(start: &str, kinds: impl Iterator<Item = Kind>, rules: &Rules) -> Option<Kind> {
    let starts_so = |name: &str| name.get(..start.len()).is_some_and(|part| part.eq_ignore_ascii_case(start));
    let mut kinds = kinds.filter(|&kind| starts_so(rules.ship_name(kind)));
    kinds.next().filter(|_| kinds.next().is_none())
}

/// The runs of letters and digits.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a word is in a list of words, in any case.
pub(super) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|other| other.eq_ignore_ascii_case(word))
}
