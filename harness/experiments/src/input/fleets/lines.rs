//! A fleet or a ship on each line: typed, saved from a spreadsheet, or a `games.csv`.
//!
//! A line is empty, a comment, a header, ships or text. Text is counted in the note, and ends the fleet above it.

use std::cell::OnceCell;

use super::{
    EXAMPLE, LONGEST_ROW, Refusal,
    collector::{Collector, Skip},
    columns::Role,
    marks::is_ruled,
    notation::Written,
    sheet::{DELIMITERS, Sheet, is_failed_formula, refuse_failed_formula},
    tokens::{Token, words},
};

pub(super) fn read(text: &str, found: &mut Collector<'_>) -> Result<(), Refusal> {
    let mut reader = Reader { text, found, sheet: None, plain_rows: OnceCell::new() };
    let mut at = 0;
    while at < text.len() {
        let row = reader.row(&text[at..]);
        if !reader.read(row, at)? {
            reader.found.idle(at)?;
        }
        at += row.len() + 1;
    }
    reader.found.end_fleet()
}

pub(super) fn refuse_long_line(line: &str, at: usize) -> Result<(), Refusal> {
    match line.len() > LONGEST_ROW {
        true => Err(Refusal(at, format!("this line is over {} KB: {EXAMPLE}", LONGEST_ROW >> 10))),
        false => Ok(()),
    }
}

/// A line without the quotes and the empty fields that a spreadsheet puts round it.
pub(super) fn content(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"' || DELIMITERS.contains(&c))
}

/// What follows the mark that starts a comment.
pub(super) fn comment(content: &str) -> Option<&str> {
    content.strip_prefix('#').or_else(|| content.strip_prefix("//"))
}

struct Reader<'a, 'r> {
    text: &'a str,
    found: &'a mut Collector<'r>,
    sheet: Option<Sheet>,
    /// Whether any line of ships has no `#`, and whether any such starts with a digit.
    plain_rows: OnceCell<(bool, bool)>,
}

impl<'a> Reader<'a, '_> {
    /// The first line of a text, with any more that the quotes of a sheet's field enclose.
    fn row(&self, rest: &'a str) -> &'a str {
        let mut lines = rest.split('\n');
        let line = lines.next().unwrap_or_default();
        let is_open = |line: &str| line.matches('"').count() % 2 == 1;
        let Some(sheet) = self.sheet.as_ref().filter(|_| is_open(line) && comment(line).is_none()) else {
            return line;
        };
        let mut end = line.len();
        for later in lines {
            end += 1 + later.len();
            // A stray quote must not swallow the fleets below it.
            if end > LONGEST_ROW || (sheet.is_whole_row(later) && self.is_whole_fleet_in(later)) {
                break;
            } else if is_open(later) {
                return &rest[..end];
            }
        }
        line
    }

    /// Whether a line has ships, other than as the end of a fleet in quotes.
    fn is_whole_fleet_in(&self, line: &str) -> bool {
        let is_cut_fleet = |(inside, _): (&str, &str)| {
            !inside.contains(DELIMITERS) && matches!(self.found.parse(inside), Ok(Written::Ship(_)))
        };
        self.found.has_ships(line) && !line.split_once('"').is_some_and(is_cut_fleet)
    }

    /// Reads a row, and says whether it had ships.
    fn read(&mut self, row: &str, at: usize) -> Result<bool, Refusal> {
        refuse_long_line(row, at)?;
        let content = content(row);
        let values = || content.split(DELIMITERS).map(|value| value.trim_matches([' ', '"']));
        if is_ruled(content) || content.starts_with("```") && !self.found.has_ships(content) {
            return Ok(false);
        }
        if let Some(comment) = comment(content)
            && !values().next().is_some_and(is_failed_formula)
            && !self.is_numbered_row(row, comment)
        {
            if self.found.has_ships(comment) {
                self.found.skip(Skip::Comment, at);
                // A row that is commented out leaves a gap in the numbers.
                if !self.found.doubts.numbers.is_empty() {
                    self.keep_first_number(comment.trim_start(), at);
                }
            } else if self.sheet.is_none() && self.found.len() == 0 {
                // numpy writes its header as a comment.
                self.sheet = Sheet::from_header(row, self.found.rules);
            }
            return Ok(false);
        }
        // A header such as `x1,y1,x2,y2` seems to have cells.
        let is_all_names = || values().all(|name| name.is_empty() || Role::of(name).is_some());
        let has_ships = match &mut self.sheet {
            _ if is_all_names() => false,
            Some(sheet) => sheet.read(row, at, self.found)?,
            None => {
                let written = self.found.parse(content);
                if matches!(written, Ok(Written::Fleet(_))) {
                    self.keep_first_number(content, at);
                } else {
                    refuse_failed_formula(values(), at)?;
                }
                self.found.add(written, at)?
            }
        };
        if has_ships {
            return Ok(true);
        }
        if let Some(sheet) = Sheet::from_header(row, self.found.rules) {
            self.sheet = Some(sheet);
        } else if !is_all_names() {
            self.found.end_fleet()?;
            self.refuse_spaced_header(row, at)?;
            self.found.skip_text(content, at);
        }
        Ok(false)
    }

    /// A number before a fleet is its row's or a count, unless it is a list's `1.` or the first ship's length.
    fn keep_first_number(&mut self, fleet: &str, at: usize) {
        let rest = fleet.trim_start_matches(|c: char| c.is_ascii_digit());
        let Ok(number) = fleet[..fleet.len() - rest.len()].parse() else { return };
        let numbers =
            self.found.tokens(fleet).iter().filter(|token| matches!(token, Token::Number(_))).count();
        let ships = self.found.rules.ships().len();
        let is_spare = numbers != ships && [1, ships + 1].contains(&numbers);
        if rest.starts_with("x ") || (is_spare && !rest.starts_with(['.', ')'])) {
            self.found.doubts.numbers.push((number, at));
        }
    }

    /// Spaces also part a fleet's ships, so they cannot part it from its count.
    fn refuse_spaced_header(&self, row: &str, at: usize) -> Result<(), Refusal> {
        let names = |role| words(row).any(|word| Role::of(word) == Some(role));
        let has_number = |line: &str| line.split_whitespace().any(|word| word.parse::<u64>().is_ok());
        let mut below = self.text[at + row.len()..].lines().filter(|line| !is_ruled(content(line)));
        if names(Role::Count)
            && names(Role::Fleet)
            && below.next().is_some_and(|line| has_number(line) && self.found.has_ships(line))
        {
            return Err(Refusal(
                at,
                "spaces separate these columns: use commas or tabs, in each row too".to_owned(),
            ));
        }
        Ok(())
    }

    /// Whether a `#` starts the number of a row. It does if no line of ships is without one.
    ///
    /// In a sheet whose rows start with no digit, `#1 fan` is not one of them commented out either.
    fn is_numbered_row(&self, row: &str, after_mark: &str) -> bool {
        let is_numbered = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        if !is_numbered(after_mark) {
            return false;
        }
        let &(has_plain, has_numbered) = self.plain_rows.get_or_init(|| {
            let lines = self.text.lines().map(content);
            let mut plain =
                lines.filter(|line| comment(line).is_none() && self.found.has_ships(line)).peekable();
            (plain.peek().is_some(), plain.any(is_numbered))
        });
        !has_plain || (!has_numbered && self.sheet.as_ref().is_some_and(|sheet| sheet.is_whole_row(row)))
    }
}
