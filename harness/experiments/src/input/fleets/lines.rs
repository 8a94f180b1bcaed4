//! A fleet or a ship on each line.
//!
//! ```text
//! line = empty or ruled | "#" comment | header | a row of the sheet above | ships ["#" comment] | text
//! ```
//!
//! Text is any line with no cell. It is counted in the note, and ends the fleet above it.

use std::cell::OnceCell;

use super::{
    Refusal,
    collector::Collector,
    columns::Role,
    drawn,
    header::{DELIMITERS, Header},
    left_out::Skip,
    line_kinds::{comment, content, is_ruled, starts_with_digit},
    notation::{Entry, check_length},
    offset, refuse,
    sheet::{Sheet, failed_formula},
    tokens::words,
};

const SPACED_COLUMNS: &str = "spaces separate these columns: use commas or tabs, in each row too";

pub(super) fn read(text: &str, found: &mut Collector<'_>) -> Result<(), Refusal> {
    let rules = found.notation.rules;
    // A board between the lines of ships would be lost as text.
    let refuse_board = |between: &str| match drawn::find_board(between.lines(), rules) {
        Some(top) => {
            refuse(offset(text, top), "this is a drawn board among lines of ships: keep to one form")
        }
        None => Ok(()),
    };
    let mut reader = Reader { text, found, sheet: None, plain_rows: OnceCell::new() };
    let (mut at, mut after_ships) = (0, 0);
    while let Some(line) = text[at..].lines().next() {
        check_length(line).or_else(|cause| refuse(at, cause))?;
        let row = reader.sheet.as_ref().map_or(line, |sheet| sheet.first_row(&text[at..], reader.found));
        let next = text.len().min(at + row.len() + 1);
        if reader.read(row, at)? {
            refuse_board(&text[after_ships..at])?;
            after_ships = next;
        } else {
            reader.found.idle(at)?;
        }
        at = next;
    }
    refuse_board(&text[after_ships..])
}

struct Reader<'a, 'r> {
    text: &'a str,
    found: &'a mut Collector<'r>,
    sheet: Option<Sheet>,
    /// Whether any line of ships has no `#`, and whether any such starts with a digit.
    plain_rows: OnceCell<(bool, bool)>,
}

impl Reader<'_, '_> {
    /// Reads a row, and says whether it had ships.
    fn read(&mut self, row: &str, at: usize) -> Result<bool, Refusal> {
        let content = content(row);
        // A header such as `x1,y1,x2,y2` seems to have cells.
        let is_all_names = || values(content).all(|name| name.is_empty() || Role::of(name).is_some());
        if is_ruled(content) {
            return Ok(false);
        } else if let Some(comment) = self.comment(row) {
            self.read_comment(row, comment, at);
            return Ok(false);
        } else if !is_all_names() && self.read_ships(row, at)? {
            return Ok(true);
        } else if let Some(header) = Header::read(row, self.found.notation.rules) {
            self.sheet = Some(Sheet::new(header));
        } else if self.is_spaced_header(row, at) {
            return refuse(at, SPACED_COLUMNS);
        } else if !is_all_names() {
            self.found.end_fleet()?;
            self.found.skip_text(content, at)?;
        }
        Ok(false)
    }

    fn read_ships(&mut self, row: &str, at: usize) -> Result<bool, Refusal> {
        if let Some(sheet) = &mut self.sheet {
            return sheet.read(row, at, self.found);
        }
        let (line, notation) = (content(row), self.found.notation);
        let mut marks = line.match_indices(['#', '/']).map(|(end, _)| line.split_at(end));
        let remark = marks.find(|(_, rest)| comment(rest).is_some_and(|it| !starts_with_digit(it)));
        let ships = remark.map(|(ships, _)| ships).filter(|ships| notation.has_ships(ships)).unwrap_or(line);
        let entry = match notation.ships(ships, self.found.ships()) {
            fleet @ Ok(Entry::Fleet(_)) => fleet,
            entry => failed_formula(values(line)).map_or(entry, Err),
        };
        self.found.add(entry, at)
    }

    /// What follows the `#` of a comment. That of `#N/A` starts none, and nor does that of a row's number.
    fn comment<'t>(&self, row: &'t str) -> Option<&'t str> {
        let comment = comment(content(row))?;
        let is_failure = failed_formula(values(content(row)).take(1)).is_some();
        (!(is_failure || starts_with_digit(comment) && self.may_start_with_hash(row))).then_some(comment)
    }

    /// A row may start with `#1` if no line of ships lacks a `#`, or in a sheet whose others start with no digit.
    fn may_start_with_hash(&self, row: &str) -> bool {
        let &(has_plain, has_numbered) = self.plain_rows.get_or_init(|| {
            let is_plain = |line: &&str| comment(line).is_none() && self.found.notation.has_ships(line);
            let mut plain = self.text.lines().map(content).filter(is_plain).peekable();
            (plain.peek().is_some(), plain.any(starts_with_digit))
        });
        !has_plain || (!has_numbered && self.sheet.as_ref().is_some_and(|sheet| sheet.is_whole_row(row)))
    }

    fn read_comment(&mut self, row: &str, comment: &str, at: usize) {
        if self.found.notation.has_ships(comment) {
            self.found.left_out.add(Skip::Comment, at);
            // A row that is commented out keeps its place in the numbering.
            let number = words(comment).next().and_then(|word| word.parse().ok());
            let number = number.filter(|_| !self.found.numbers.is_empty());
            self.found.numbers.extend(number.map(|number| (number, at)));
        } else if self.sheet.is_none() && self.found.fleets.is_empty() {
            // numpy writes its header as a comment.
            self.sheet = Header::read(row, self.found.notation.rules).map(Sheet::new);
        }
    }

    /// Whether a row is like `count  fleet`, above a number. Counts of 1, 2, 3 would pass for the rows' numbers.
    fn is_spaced_header(&self, row: &str, at: usize) -> bool {
        let names = |role| words(row).any(|word| Role::of(word) == Some(role));
        let has_number = |line: &str| line.split_whitespace().any(|word| word.parse::<u64>().is_ok());
        let mut below = self.text[at + row.len()..].lines().filter(|line| !is_ruled(content(line)));
        names(Role::Count) && names(Role::Fleet) && below.next().is_some_and(has_number)
    }
}

fn values(content: &str) -> impl Iterator<Item = &str> {
    content.split(DELIMITERS).map(|value| value.trim_matches([' ', '"']))
}
