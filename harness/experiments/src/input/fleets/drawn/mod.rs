//! Boards drawn with any marks, one below another, with or without labels and borders.
//!
//! ```text
//! line = border | the columns' labels | row | a whole board | "# " comment | text
//! ```
//!
//! Text has a word, or is a label such as `12.`. Any other line is a picture of the wrong width.

pub(super) mod board;
mod row;
mod rows;

use std::cell::LazyCell;

use gunnery_engine::{Fleet, Rules};

use self::{row::Row, rows::Rows};
use super::{
    Refusal,
    collector::{Collector, MOST_IDLE_LINES},
    header::Header,
    left_out::Skip,
    line_kinds::{comment, content, is_ruled},
    notation::{Entry, Notation, check_length},
    offset, refuse,
    tokens::words,
};

pub(super) fn read(text: &str, found: &mut Collector<'_>) -> Result<(), Refusal> {
    let (rules, width) = (found.notation.rules, found.notation.rules.board().columns());
    let (mut rows, labels) = (Rows::default(), column_labels(width));
    // A row of dashes is water if the first row with water that cannot be a border has dashes too.
    let sample = LazyCell::new(|| {
        let mut rows =
            text.lines().filter(|line| !is_ruled(content(line))).filter_map(|line| Row::read(line, width));
        rows.find(|row| !row.is_title(&[], rules) && row.marks.iter().any(|mark| board::is_water(mark)))
    });
    let is_water = |row: &Row<'_>| {
        row.is_blank() || sample.iter().all(|sample| row.marks.iter().all(|mark| sample.marks.contains(mark)))
    };
    let (mut lines, mut above) = (text.lines().peekable(), "");
    while let Some(line) = lines.next() {
        let (at, content, row) = (offset(text, line), content(line), Row::read(line, width));
        check_length(line).or_else(|cause| refuse(at, cause))?;
        let neighbours = [std::mem::replace(&mut above, line), lines.peek().unwrap_or(&"")];
        if is_ruled(content) && !row.as_ref().is_some_and(is_water) {
            rows.border(content.is_empty(), found)?;
        } else if (row.is_none() || width > 2) && is_column_labels(line, &labels) {
            rows.end(found)?;
            rows.is_under_labels = true;
        } else if let Some(row) = row.filter(|row| rows.has_begun() || !row.is_title(&neighbours, rules)) {
            rows.push(row, at, found)?;
        } else if let Some(fleet) = whole_board(line, rules) {
            rows.end(found)?;
            found.add(fleet.map(Entry::Fleet), at)?;
        } else if is_comment(content) {
            if !row::has_word(content) || found.notation.has_ships(content) {
                found.left_out.add(Skip::Comment, at);
            }
        } else if lists_ships(content, found.notation) {
            return refuse(
                at,
                "this line lists ships among drawn boards: keep to one form, or start it with #",
            );
        } else if is_picture(content, rules) {
            let advice = "draw boards one below another, with a mark for water, and start a remark with #";
            return refuse(at, format!("this is not a row of {width} cells: {advice}"));
        } else {
            rows.end(found)?;
            found.skip_text(content, at)?;
        }
        found.idle(at)?;
    }
    rows.end(found)
}

/// The top of the first board in some lines: of as many rows as a board has, or of a board on one line.
pub(super) fn find_board<'a>(lines: impl Iterator<Item = &'a str>, rules: &Rules) -> Option<&'a str> {
    let (mut count, mut top) = (0, None);
    for line in lines {
        if let Some(row) = Row::read(line, rules.board().columns()) {
            count += 1;
            top = top.or((!is_ruled(content(line)) && !row.is_title(&[], rules)).then_some(line));
        } else if whole_board(line, rules).is_some() {
            return Some(line);
        } else if !is_ruled(content(line)) {
            (count, top) = (0, None);
        }
        if count >= rules.board().rows() && top.is_some() {
            return top;
        }
    }
    None
}

/// A comment may be as long as a board by chance, but it is no legal one.
fn whole_board(line: &str, rules: &Rules) -> Option<Result<Fleet, String>> {
    board::on_one_line(line, rules).filter(|fleet| fleet.is_ok() || !is_comment(content(line)))
}

/// Whether a file that gives no fleet is meant as boards: it has a picture, and above that no ships and no header.
pub(super) fn is_meant(text: &str, notation: Notation<'_>) -> bool {
    let is_header = |line| row::has_word(line) && Header::read(line, notation.rules).is_some();
    let is_ships =
        |line| lists_ships(line, notation) || notation.unread_cells(line).is_some() || is_header(line);
    let mut above = text.lines().take(MOST_IDLE_LINES).map(content).take_while(|line| !is_ships(line));
    above.any(|line| is_picture(line, notation.rules))
}

/// The row `A 1 1 0` seems to have a cell, but it is no ship.
fn lists_ships(line: &str, notation: Notation<'_>) -> bool {
    match notation.ships(line, 0) {
        Ok(entry) => !matches!(entry, Entry::Text),
        Err(_) if notation.reading.numbers.is_some() => true,
        Err(_) => row::has_word(line) || words(line).any(|word| notation.has_ships(word)),
    }
}

/// Whether a line is a drawing of any width: not a border, a comment, words, or a label such as `12.`.
fn is_picture(content: &str, rules: &Rules) -> bool {
    let label = content.trim_start_matches('#').trim_end_matches(['.', ')', ':']);
    let is_label =
        (1..rules.board().columns()).contains(&label.len()) && label.chars().all(char::is_alphanumeric);
    // A run that is as long as a board is a board with a slip in it, though its marks be letters.
    let is_words =
        row::has_word(content) && content.split(' ').all(|word| word.len() + 1 < rules.board().area());
    !(is_ruled(content) || is_comment(content) || is_words || is_label)
}

/// Ships may be drawn in `#`, so here a comment needs a space or a letter after its mark.
fn is_comment(content: &str) -> bool {
    comment(content).is_some_and(|rest| rest.starts_with(|c: char| c == ' ' || c.is_ascii_alphabetic()))
}

/// The ways to label the columns, with nothing between the labels.
fn column_labels(width: usize) -> [String; 6] {
    let spellings: [fn(usize) -> String; 6] = [
        |column| (column + 1).to_string(),
        |column| column.to_string(),
        |column| format!("{:02}", column + 1),
        |column| format!("{column:02}"),
        |column| ((column + 1) % 10).to_string(),
        |column| char::from(b'A' + column as u8).to_string(),
    ];
    spellings.map(|spell| (0..width).map(spell).collect())
}

fn is_column_labels(line: &str, spellings: &[String]) -> bool {
    let line = line.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    spellings.iter().any(|labels| {
        let mut backwards = line.bytes().rev().filter(u8::is_ascii_alphanumeric);
        // The corner may hold a word, but not the label of a row.
        labels.bytes().rev().all(|label| backwards.next().is_some_and(|it| it.eq_ignore_ascii_case(&label)))
            && backwards.count() != 1
    })
}
