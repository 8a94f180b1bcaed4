//! A fleet or a ship on each line: typed, saved from a spreadsheet, or a `games.csv`.

use std::cell::OnceCell;

use gunnery_engine::Fleet;

use super::{
    EXAMPLE, MOST_TEXT, Refusal,
    collector::{FleetCollector, Skip},
    columns::{Columns, DELIMITERS, Row},
    notation::{self, Written},
    offset,
    skipping::{count_cells, failure, is_decoration, is_only_label, is_total, may_be_ships},
    tokens::mentions_a_cell,
};

/// The titles and headers to remember.
const MOST_HEADINGS: usize = 16;
/// The most rows that may pass with no fleet. A spreadsheet may save all its 1,048,576 rows, however empty.
const MOST_IDLE_ROWS: usize = 1_100_000;

pub(super) fn read(text: &str, found: &mut FleetCollector<'_>) -> Result<(), Refusal> {
    let mut reader = Reader {
        text,
        found,
        columns: None,
        headings: Vec::new(),
        group: Vec::new(),
        text_since_fleet: 0,
        allows_title: true,
        first_characters: OnceCell::new(),
    };
    let (mut rest, mut idle_rows) = (text, 0);
    while !rest.trim_start().is_empty() {
        // Leading tabs are empty fields, so only whole blank lines go.
        let blank = rest[..offset(rest, rest.trim_start())].rfind('\n').map_or(0, |end| end + 1);
        reader.allows_title |= blank > 1;
        rest = &rest[blank..];
        let row = reader.row(rest);
        let fleets = reader.found.len();
        reader.read(row)?;
        idle_rows = if reader.found.len() == fleets { idle_rows + 1 } else { 0 };
        if idle_rows > MOST_IDLE_ROWS {
            let cause = format!(
                "over a million lines up to here hold no fleet: write one on each, such as {EXAMPLE}"
            );
            return Err(Refusal(offset(text, row), cause));
        }
        rest = &rest[row.len()..];
    }
    reader.found.end_fleet()
}

struct Reader<'a, 'r> {
    text: &'a str,
    found: &'a mut FleetCollector<'r>,
    columns: Option<Columns>,
    /// The titles and headers so far. Joined files repeat them.
    headings: Vec<&'a str>,
    group: Vec<String>,
    text_since_fleet: usize,
    /// Within a list of fleets, a line with none is a mistake. Set apart, it is a title.
    allows_title: bool,
    /// Whether any line with a cell starts with a digit, and whether any starts with other than `#`.
    first_characters: OnceCell<(bool, bool)>,
}

impl<'a> Reader<'a, '_> {
    /// The first line of a text, with any more that its quotes enclose.
    fn row(&mut self, rest: &'a str) -> &'a str {
        let (line, rules) = (rest.lines().next().unwrap_or(rest), self.found.rules);
        let is_open = |text: &str| text.contains('"') && text.matches('"').count() % 2 == 1;
        let Some(columns) = self.columns.as_mut().filter(|_| is_open(line) && !line.starts_with('#')) else {
            return line;
        };
        // A stray quote must not swallow the fleets below it.
        let row = columns.records.whole_row(rest);
        let mut later = row.lines().skip(1).filter_map(|line| columns.read(line, rules).ships);
        let is_stray = is_open(row) || later.any(|ships| Fleet::parse(&ships, rules).is_ok());
        if is_stray || row.len() < line.len() { line } else { row }
    }

    fn read(&mut self, line: &'a str) -> Result<(), Refusal> {
        let (at, rules) = (offset(self.text, line), self.found.rules);
        if line.len() > MOST_TEXT {
            return Err(Refusal(
                at,
                format!("this line is too long: write one fleet on each, such as {EXAMPLE}"),
            ));
        }
        let content = line.trim_matches(|c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c));
        if content.is_empty() || is_decoration(content) || self.headings.contains(&content) {
            self.allows_title = true;
            return Ok(());
        }
        if let Some(comment) = content.strip_prefix('#').or(content.strip_prefix("//"))
            && !self.is_row(content, comment)
        {
            if mentions_a_cell(comment) {
                self.found.skip(Skip::Comment, at);
            } else if self.found.len() == 0 && self.text_since_fleet < MOST_TEXT {
                self.text_since_fleet += line.len();
                let header = Columns::from_header(line, rules).filter(Columns::names_ships);
                self.columns = header.or(self.columns.take());
            }
            return Ok(());
        }
        let row = self.columns.as_mut().map(|columns| columns.read(line, rules)).unwrap_or_default();
        let is_attempt = may_be_ships(content, rules)
            || row.ships.as_ref().is_some_and(|ships| may_be_ships(ships, rules))
            || (failure(content).is_some() && !is_total(content));
        if is_attempt { self.ships(line, row, at) } else { self.other_text(line, content, at) }
    }

    /// A title, a header or a row of totals.
    fn other_text(&mut self, line: &str, content: &'a str, at: usize) -> Result<(), Refusal> {
        let refuse = |cause: &str| Err(Refusal(at, format!("{cause}, such as {EXAMPLE}")));
        self.text_since_fleet += line.len();
        if self.text_since_fleet > MOST_TEXT {
            return refuse("no fleet has come in all the text up to here: write one on each line");
        }
        let header = Columns::from_header(line, self.found.rules);
        let is_first = self.found.len() == 0 && !self.found.is_within_fleet();
        if header.as_ref().is_some_and(Columns::is_telling) && !line.contains(char::is_numeric) {
            self.columns = header;
        } else if is_total(content) && !is_first {
            self.found.skip(Skip::Total, at);
            self.allows_title = true;
            return Ok(());
        } else if header.as_ref().is_some_and(Columns::names_ships) {
            self.columns = header;
        } else if is_only_label(content) {
            return self.found.end_fleet();
        } else if !is_first && !self.allows_title && !content.ends_with(':') {
            let cause = super::look_alike::find(line).unwrap_or_else(|| "this line has no fleet".to_owned());
            return refuse(&format!("{cause}: start it with # to skip it, or write a fleet"));
        } else {
            let is_doubtful = !is_first || self.has_header();
            if is_doubtful || content.contains(char::is_numeric) {
                self.found.skip(Skip::Text, at);
            }
            if !self.has_header() {
                self.columns = header;
            }
            if !is_first {
                return self.found.end_fleet();
            }
        }
        self.headings.extend((self.headings.len() < MOST_HEADINGS).then_some(content));
        Ok(())
    }

    fn has_header(&self) -> bool {
        self.columns.as_ref().is_some_and(Columns::is_telling)
    }

    /// Whether what follows a `#` is data: a failed formula, or a row number where all rows have such numbers.
    fn is_row(&self, content: &str, comment: &str) -> bool {
        let first_characters = || {
            let firsts = self.text.lines().filter(|line| mentions_a_cell(line));
            let firsts = firsts.filter_map(|line| line.trim_start_matches([' ', '"', '|']).chars().next());
            firsts.fold((false, false), |(digit, other), c| (digit || c.is_ascii_digit(), other || c != '#'))
        };
        let is_numbered = comment.starts_with(|c: char| c.is_ascii_digit()) && mentions_a_cell(comment) && {
            let (plain_numbers, plain_rows) = *self.first_characters.get_or_init(first_characters);
            !plain_rows || (self.has_header() && !plain_numbers)
        };
        is_numbered || failure(content).is_some_and(|value| content.starts_with(value))
    }

    fn ships(&mut self, line: &str, row: Row, at: usize) -> Result<(), Refusal> {
        if row.group != self.group && row.group.iter().any(|field| !field.is_empty()) {
            self.found.end_fleet()?;
            self.group = row.group;
        }
        let (before, rules) = (self.found.len(), self.found.rules);
        let comment = line.match_indices('#').find(|&(at, _)| mentions_a_cell(&line[..at]));
        let whole_line = &line[..comment.map_or(line.len(), |(at, _)| at)];
        // A title can pass for a header, and the commas in a fleet for columns.
        let is_part_of_line = |ships: &str| {
            count_cells(whole_line, rules) > count_cells(ships, rules)
                && !matches!(notation::read(ships, 0, rules), Ok(Written::Fleet(_)))
                && matches!(notation::read(whole_line, 0, rules), Ok(Written::Fleet(_)))
        };
        let ships = row.ships.as_deref().filter(|ships| !is_part_of_line(ships)).unwrap_or(whole_line);
        let was_within_fleet = self.found.is_within_fleet();
        let read = self.found.read(ships, at);
        read.map_err(|refusal| match failure(line) {
            Some(value) => {
                Refusal(at, format!("{value} is a formula that failed: mend it, or delete the row"))
            }
            None => refusal,
        })?;
        let is_whole = self.found.len() > before;
        self.allows_title = was_within_fleet;
        self.text_since_fleet = 0;
        match (row.count, row.game) {
            (Some(count), _) if is_whole => self.found.repeat_last(&count, at)?,
            (_, Some(game)) if is_whole => {
                let number = game.replace([',', ' '], "").parse();
                let number = number.map_err(|_| Refusal(at, format!("{game:?} is not a game number")))?;
                self.found.number_last(number, at);
            }
            _ => {}
        }
        Ok(())
    }
}
