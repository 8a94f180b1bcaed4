//! The marks in one row of a drawn board.
//!
//! ```text
//! row   = [label] marks [the same label]
//! marks = between delimiters or borders | between spaces | one to a character | in slots of equal width
//! ```
//!
//! The first of these that gives a mark for each column is the row's. A blank cell is an empty mark.

use gunnery_engine::Rules;

use super::board::is_water;
use crate::input::fleets::LONGEST_ROW;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Adds the label, if any, and the marks of a line of some width.
type Grammar = for<'a> fn(&'a str, usize, &mut Vec<&'a str>) -> Option<()>;

pub(super) struct Row<'a> {
    line: &'a str,
    /// It is empty if the row has none.
    pub(super) label: &'a str,
    pub(super) marks: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub(super) fn read(line: &'a str, width: usize) -> Option<Self> {
        let mut marks = Vec::with_capacity(width + 2);
        let grammars = if line.contains(is_gap) {
            &[delimited, spaced, packed, slotted][..]
        } else {
            &[packed as Grammar]
        };
        let label = grammars.iter().filter(|_| line.len() <= LONGEST_ROW).find_map(|grammar| {
            marks.clear();
            grammar(line, width, &mut marks)?;
            if marks.len() == width + 2 && marks.first() == marks.last() {
                marks.pop();
            }
            match marks.len().checked_sub(width)? {
                0 => Some(""),
                1 => Some(marks.remove(0).trim_matches(['*', ':', '.', ')'])).filter(|label| is_label(label)),
                _ => None,
            }
        })?;
        Some(Self { line, label, marks })
    }

    pub(super) fn is_blank(&self) -> bool {
        self.label.is_empty() && self.marks.iter().all(|mark| mark.is_empty())
    }

    /// Whether it is words as wide as a row, such as `Battleship`.
    ///
    /// A ship's letter is seen again beside, above or below it, unless the ship has one cell, gaps or a head.
    /// A blocked cell may have a letter too.
    pub(super) fn is_title(&self, neighbours: &[&str], rules: &Rules) -> bool {
        let is_lone = |mark: &&&str| {
            self.line.matches(*mark).count() == 1
                && !neighbours.iter().any(|line| line.contains(*mark))
                && rules.kind_named(mark).is_none_or(|kind| kind.length() > 1)
        };
        let mut letters =
            self.marks.iter().filter(is_lone).flat_map(|mark| mark.matches(char::is_alphabetic));
        let ships = rules.ships().iter().filter(|kind| kind.length() == 1 || !kind.is_line()).count();
        has_word(self.line) && letters.nth(ships + rules.blocked().len().min(1)).is_some()
    }
}

fn delimited<'a>(line: &'a str, width: usize, marks: &mut Vec<&'a str>) -> Option<()> {
    let delimiter = DELIMITERS.into_iter().find(|&it| line.contains(it));
    let delimiter = delimiter.or_else(|| line.contains("][").then_some('['));
    let delimiter = delimiter.or_else(|| line.contains(is_border).then_some('|'))?;
    let line = line.trim_matches(' ');
    let inside =
        line.strip_prefix(is_border).map_or(line, |rest| rest.strip_suffix(is_border).unwrap_or(rest));
    let fields = inside.trim_start_matches('[').split(|c| c == delimiter || is_border(c));
    marks.extend(fields.map(|mark| mark.trim_matches(is_wrapping)));
    // Empty columns are margins if water has a mark, or if they lie beyond a labelled row.
    let mut runs = marks.split(|mark| mark.is_empty()).filter(|run| !run.is_empty());
    if runs.next().is_some_and(|run| run.len() >= width && run.iter().any(|it| is_water(it)))
        && runs.next().is_none()
    {
        marks.retain(|mark| !mark.is_empty());
    }
    while marks.len() > width + 1 && marks.pop_if(|mark| mark.is_empty()).is_some() {}
    Some(())
}

fn spaced<'a>(line: &'a str, _: usize, marks: &mut Vec<&'a str>) -> Option<()> {
    (!line.contains([',', ';'])).then(|| marks.extend(parts(line)))
}

fn packed<'a>(line: &'a str, width: usize, marks: &mut Vec<&'a str>) -> Option<()> {
    let mut parts = parts(line);
    match (parts.next()?, parts.next()) {
        (row, None) => marks.extend(characters(row)),
        (label, Some(row)) if row.chars().count() == width => {
            marks.extend([label].into_iter().chain(characters(row)).chain(parts));
        }
        _ => return None,
    }
    Some(())
}

/// Spaces for water: between two borders, in a line of just the board's width, or after a label.
fn slotted<'a>(line: &'a str, width: usize, marks: &mut Vec<&'a str>) -> Option<()> {
    let fills_slots = |&(_, rest): &(&str, &str)| [width, 2 * width - 1].contains(&rest.chars().count());
    let (label, inside) = match line.split_once(is_border) {
        Some((label, rest)) => (label.trim(), rest.rsplit_once(is_border)?.0),
        None if line.contains(DELIMITERS) => return None,
        None if line.chars().count() == width => ("", line),
        None => line.trim_start().split_once(' ').filter(fills_slots)?,
    };
    let length = Some(inside.chars().count()).filter(|&length| length >= width)?;
    // The last slot may lack the space that follows the others.
    let slot = (length + 1) / width;
    marks.resize(width, "");
    for (index, mark) in characters(inside).enumerate().filter(|(_, mark)| !mark.is_empty()) {
        *marks.get_mut(index / slot).filter(|cell| cell.is_empty() || **cell == mark)? = mark;
    }
    marks.splice(..0, (!label.is_empty()).then_some(label));
    Some(())
}

/// Whether two different letters stand together.
pub(super) fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(one, next)| one != next && one.is_alphabetic() && next.is_alphabetic())
}

fn is_label(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'])
}

fn is_border(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// What other programs print round a mark.
fn is_wrapping(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '"' | '\'' | '[' | ']')
}

fn is_gap(c: char) -> bool {
    is_wrapping(c) || is_border(c) || c == ',' || c == ';'
}

fn parts(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|part| !part.is_empty())
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| if c == ' ' { "" } else { &text[at..at + c.len_utf8()] })
}
