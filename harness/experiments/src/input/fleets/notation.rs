//! The grammar of ships, which is the same in a line, a sheet's field and a JSON string.
//!
//! ```text
//! entry = [number | label ": "] ship+
//! ship  = place, with any name and length before or after it, on the same side for each ship
//! place = cell "-" cell | cell direction | cell+ | cell ("/" cell)+
//! ```
//!
//! [`tokens`](super::tokens) has the words, [`ships`] finds where each ship ends, and [`ship`](super::ship) places it.

use gunnery_engine::{Fleet, Rules};

use super::{
    EXAMPLE, LONGEST_ROW, Reading, look_alike,
    reading::PAIRS,
    ship::Ship,
    ships,
    tokens::{Token, count, tokens, words},
};

const ODD_NUMBERS: &str = "it is not clear which two of these numbers are the cell: write it in brackets, as in \
                           5 (0, 0) H, or name the columns in a header, such as length,row,column,direction";

pub(super) enum Entry {
    Fleet(Fleet),
    /// A fleet after a bare number, which may be its row's or a count.
    Numbered(usize, Fleet),
    Ship(Ship),
    /// A title, a remark, or anything else with no cell.
    Text,
}

#[derive(Clone, Copy)]
pub(super) struct Notation<'a> {
    pub(super) rules: &'a Rules,
    pub(super) reading: Reading,
}

impl Notation<'_> {
    pub(super) fn tokens(self, text: &str) -> Vec<Token<'_>> {
        tokens(text, self.rules, self.reading)
    }

    pub(super) fn has_ships(self, text: &str) -> bool {
        self.are_ships(&self.tokens(text))
    }

    /// Tokens must be read or refused if they have a cell of the board, or one off it that a ship goes on from.
    fn are_ships(self, tokens: &[Token<'_>]) -> bool {
        let parts = || {
            tokens.iter().filter(|token| !matches!(token, Token::Dash | Token::Slash | Token::Separator(_)))
        };
        parts().any(|token| matches!(token, &Token::Cell(cell) if self.rules.board().contains(cell)))
            || parts().zip(parts().skip(1)).any(|(one, next)| one.is_cell() && next.is_place())
    }

    /// Reads a fleet, or one ship that comes after `earlier` ships of its fleet.
    pub(super) fn ships(self, text: &str, earlier: usize) -> Result<Entry, String> {
        check_length(text)?;
        let text = without_list_number(text);
        // Large files are nearly all in Gunnery's own notation, which needs no tokens.
        if self.reading == Reading::DEFAULT
            && let Ok(fleet) = Fleet::parse(text, self.rules)
        {
            return Ok(Entry::Fleet(fleet));
        }
        let all = self.tokens(text);
        if !self.are_ships(&all) {
            let has_direction = all.iter().any(Token::is_direction);
            let is_odd = has_direction && self.reading.numbers.is_some() && count(&all, Token::is_number) > 2;
            let cause = look_alike::find(text, has_direction).or(is_odd.then(|| ODD_NUMBERS.to_owned()));
            return cause.map_or(Ok(Entry::Text), Err);
        }
        // The label of a fleet may be like a cell, as `P1` is, but not like a ship.
        let after_label = || {
            let (label, rest) = text.split_once(": ")?;
            let entry = self.numbered(&self.tokens(rest), earlier).ok()?;
            (count(&self.tokens(label), Token::is_cell) < 2 && !matches!(entry, Entry::Ship(_)))
                .then_some(entry)
        };
        self.numbered(&all, earlier)
            .or_else(|cause| after_label().ok_or_else(|| look_alike::find(text, true).unwrap_or(cause)))
    }

    /// A first number is that of the row, unless it is a length that the first ship needs or the others have too.
    fn numbered(self, tokens: &[Token<'_>], earlier: usize) -> Result<Entry, String> {
        let (numbers, ships) = (count(tokens, Token::is_number), || ships::cut(tokens, "").len());
        let is_needed = || {
            let is_start = count(tokens, Token::is_cell) == 1 && tokens.iter().any(Token::is_direction);
            is_start && !tokens.iter().any(|token| matches!(token, Token::Name(_)))
        };
        if let [Token::Number(number), ref rest @ ..] = *tokens
            && ((numbers == 1 && !is_needed()) || numbers > ships())
        {
            return ships::read(rest, earlier, self.rules).map(|entry| match entry {
                Entry::Fleet(fleet) => Entry::Numbered(number, fleet),
                ship => ship,
            });
        }
        // A count before or after a fleet may equal the length of the ship next to it.
        let mut parts = tokens.split(Token::is_cell);
        let mut outside = [parts.next(), parts.next_back()].into_iter().flatten().flatten();
        match outside.find(|token| token.is_number()) {
            Some(&Token::Number(number)) if numbers == 1 && ships() > 1 => Err(beside_a_fleet(number)),
            _ => ships::read(tokens, earlier, self.rules),
        }
    }

    /// Why a text with no cell cannot be left out: it is ships whose cells are written in another way.
    pub(super) fn unread_cells(self, text: &str) -> Option<String> {
        let is_reversed = |word: &str| {
            word.strip_suffix(|c: char| c.is_ascii_alphabetic()).is_some_and(|it| it.parse::<u8>().is_ok())
        };
        if words(text).zip(words(text).skip(1)).any(|(one, next)| is_reversed(one) && is_reversed(next)) {
            return Some("these cells have the number first: write B3 for 3B".to_owned());
        }
        let tokens = tokens(text, self.rules, Reading::all_paired().next()?);
        let is_pairs = |reading| match (Self { reading, ..self }).ships(text, 0) {
            Ok(Entry::Fleet(_) | Entry::Numbered(..)) => true,
            // A row of totals may pass for one ship, but not with a word beside it.
            Ok(Entry::Ship(ship)) => {
                self.rules.board().contains(ship.place.end())
                    && !tokens.iter().any(|it| matches!(it, Token::Word(_)))
            }
            _ => false,
        };
        (self.reading.numbers.is_none()
            && count(&tokens, Token::is_place) > 1
            && Reading::all_paired().any(is_pairs))
        .then(|| format!("{PAIRS}; keep to one form in a file"))
    }
}

pub(super) fn beside_a_fleet(number: usize) -> String {
    format!(
        "{number} stands beside a fleet, and may be a count: name such numbers \"count\" or \"id\", \
         in a header such as count,fleet or as a key in JSON"
    )
}

/// A text without the `1.`, `1)` or `#1` of a numbered list.
fn without_list_number(text: &str) -> &str {
    let number = text.trim_start_matches('#');
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let unmarked = rest.strip_prefix(['.', ')']).or(text.starts_with('#').then_some(rest));
    unmarked.filter(|_| rest.len() < number.len()).unwrap_or(text)
}

pub(super) fn check_length(line: &str) -> Result<(), String> {
    let too_long = || Err(format!("this line is over {} KB: {EXAMPLE}", LONGEST_ROW >> 10));
    if line.len() > LONGEST_ROW { too_long() } else { Ok(()) }
}
