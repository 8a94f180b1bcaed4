//! Boards drawn with any marks, one below another, with or without labels and borders.
//!
//! A line is a border, the labels of columns, a row, a whole board, a comment or text.

mod rows;

use gunnery_engine::Rules;

use self::rows::Rows;
use super::{
    Refusal,
    collector::{Collector, Skip},
    lines::{comment, content, refuse_long_line},
    marks::{self, is_ruled, is_water},
    notation::Written,
    offset,
    tokens::Token,
};

pub(super) fn read(text: &str, found: &mut Collector<'_>) -> Result<(), Refusal> {
    let (rules, board, width) = (found.rules, found.rules.board(), found.rules.board().columns());
    let (mut rows, mut marks, labels) = (Rows::default(), Vec::new(), column_labels(width));
    let (mut lines, mut after_picture) = (text.lines().peekable(), None);
    let (mut sample, mut previous) = (None, "");
    while let Some(line) = lines.next() {
        let (at, content) = (offset(text, line), content(line));
        refuse_long_line(line, at)?;
        let neighbours = [std::mem::replace(&mut previous, line), lines.peek().unwrap_or(&"")];
        let label = marks::row(line, width, rows.is_labelled(), &mut marks);
        let is_blank = label == Some("") && marks.iter().all(|mark| mark.is_empty());
        // A row of dashes is water where the other rows have dashes too.
        let is_border = !is_blank
            && is_ruled(content)
            && (label.is_none() || {
                let sample = sample.get_or_insert_with(|| first_plain_row(text, width));
                !sample.is_empty() && marks.iter().any(|mark| !sample.contains(mark))
            });
        if is_border {
            rows.border(content.is_empty(), found)?;
        } else if (label.is_none() || width > 2) && is_column_labels(line, &labels) {
            rows.end(found)?;
            rows.is_under_labels = true;
        } else if let Some(label) = label
            && !(label.is_empty() && rows.may_start() && is_title(&marks, neighbours, rules))
        {
            found.has_seen_water = found.has_seen_water || (!is_blank && is_picture(content));
            rows.push(label, &marks, at, found)?;
            after_picture = None;
            if !is_blank {
                continue;
            }
        } else if let Some(marks) = marks::whole_board(line, board).filter(|_| !is_commented(content)) {
            rows.end(found)?;
            found.add(marks::fleet(&marks, rules).map(Written::Fleet), at)?;
        } else if let Some(rest) = comment(content).filter(|&rest| {
            is_commented(content)
                || (rows.may_start() && marks::row(rest, width, false, &mut marks).is_some())
        }) && (rows.may_start() || !is_picture(rest))
        {
            if is_picture(rest) || found.has_ships(rest) {
                found.skip(Skip::Comment, at);
            }
        } else if is_picture(content)
            && (!rows.may_start() || after_picture.is_some() || content.len() >= width)
        {
            found.has_seen_water = true;
            let cause = format!(
                "this is not a row of {width} cells: draw {board} boards one below another, with a mark for water"
            );
            return Err(Refusal(after_picture.unwrap_or(at), cause));
        } else if lists_ships(content, found) {
            let cause = "this line lists ships among drawn boards: keep to one form, or start it with #";
            return if found.len() == 0 { Ok(()) } else { Err(Refusal(at, cause.to_owned())) };
        } else {
            rows.end(found)?;
            found.skip_text(content, at);
            after_picture = is_picture(content).then_some(at);
        }
        found.idle(at)?;
    }
    rows.end(found)
}

/// A caption may have cells in it. One with two for each ship is a fleet, even if it is illegal.
fn lists_ships(content: &str, found: &Collector<'_>) -> bool {
    let cells = || found.tokens(content).iter().filter(|token| matches!(token, Token::Cell(_))).count();
    match found.parse(content) {
        Ok(written) => !matches!(written, Written::Text),
        Err(_) => cells() == 2 * found.rules.ships().len(),
    }
}

/// Whether a line starts with the mark of a comment, and not with a ship drawn in `#`.
fn is_commented(content: &str) -> bool {
    comment(content).is_some_and(|rest| rest.starts_with(|c: char| c == ' ' || c.is_alphabetic()))
}

/// Whether a line is mostly water or has no letter or digit, whatever its width.
pub(super) fn is_picture(content: &str) -> bool {
    let marks = || content.matches(|c| !matches!(c, ' ' | ',' | ';' | '\t' | '|' | '"' | '`'));
    let water = marks().filter(|mark| is_water(mark)).count();
    2 * water > marks().count() || (marks().next().is_some() && !content.contains(char::is_alphanumeric))
}

/// The marks of the first row that cannot be a border.
fn first_plain_row(text: &str, width: usize) -> Vec<&str> {
    let mut marks = Vec::new();
    let is_mixed = |marks: &[&str]| marks.iter().filter(|mark| is_ruled(mark)).count() < marks.len();
    let has_water = |marks: &[&str]| marks.iter().any(|mark| is_water(mark));
    let is_found = (text.lines()).any(|line| {
        marks::row(line, width, false, &mut marks).is_some() && is_mixed(&marks) && has_water(&marks)
    });
    if is_found { marks } else { Vec::new() }
}

/// Whether what reads as a top row is a title, as `Battleship` and `My boards,,,,` can.
///
/// A row has a letter for each ship at most, and one for water. A word in it marks more than one cell.
fn is_title(marks: &[&str], neighbours: [&str; 2], rules: &Rules) -> bool {
    let lettered = || marks.iter().enumerate().filter(|(_, mark)| mark.contains(char::is_alphabetic));
    let is_lone_word = |mark: &&str| {
        mark.chars().nth(1).is_some()
            && !is_water(mark)
            && marks.iter().filter(|other| *other == mark).count() == 1
            && !neighbours.iter().any(|line| line.contains(mark))
    };
    let ships = if marks.iter().any(|mark| is_water(mark)) { rules.ships() } else { rules.kinds() };
    lettered().filter(|&(index, mark)| !marks[..index].contains(mark)).count() > ships.len() + 1
        || lettered().any(|(_, mark)| is_lone_word(mark))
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
