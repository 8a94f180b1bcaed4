//! The marks in one row of a drawn board, and the fleet that a whole board of them shows.

use gunnery_engine::{Fleet, Rules};

use super::{split, tokens::is_among};

/// The usual marks for water and for a miss, beside a blank.
const WATER: &str = ". ~ - _ 0 o · • ○ □ 🌊 ⬜ 🟦 w false none null -1 0.0";
/// The widest mark, as in a sheet that spells out each ship's name.
const WIDEST: usize = 20;

/// A row's marks, and its label if it has one. A blank cell is an empty mark.
pub(super) struct Row<'a> {
    pub(super) label: Option<&'a str>,
    pub(super) marks: Vec<&'a str>,
}

fn is_border(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// Reads a line as `width` marks: between delimiters, between spaces, or one to a character.
pub(super) fn row(line: &str, width: usize) -> Option<Row<'_>> {
    if line.len() > (WIDEST + 4) * (width + 4) {
        return None;
    }
    delimited(line, width)
        .or_else(|| spaced(line, width))
        .or_else(|| glued(line, width))
        .or_else(|| framed(line, width))
}

fn is_label(text: &str) -> bool {
    text.len() <= 2
        && !text.is_empty()
        && (text.len() == 1 && text.contains(char::is_alphabetic) || text.parse::<u8>().is_ok())
}

/// Takes off a label at the left, and the same one at the right.
fn labelled(mut marks: Vec<&str>, width: usize) -> Option<Row<'_>> {
    if marks.len() == width + 2 && marks.first() == marks.last() {
        marks.pop();
    }
    let label = (marks.len() == width + 1).then(|| marks.remove(0));
    let label = label.map(|label| label.trim_matches(['*', ':', '.', ')'])).filter(|label| !label.is_empty());
    (marks.len() == width && label.is_none_or(is_label)).then_some(Row { label, marks })
}

fn delimited(line: &str, width: usize) -> Option<Row<'_>> {
    let is_delimiter = |c: char| matches!(c, ',' | ';' | '\t') || is_border(c);
    let inside = line.trim_matches(' ');
    let inside = inside.strip_prefix(is_border).unwrap_or(inside);
    let inside = inside.strip_suffix(is_border).unwrap_or(inside);
    let inside = if inside.contains(']') { inside.trim_end_matches(',') } else { inside };
    let mut marks: Vec<_> =
        inside.split(is_delimiter).map(|mark| mark.trim_matches([' ', '"', '\'', '[', ']'])).collect();
    let is_ruled = inside.contains(is_border);
    if marks.len() < 2 || marks.iter().any(|mark| mark.len() > WIDEST) {
        return None;
    }
    // A sheet may have spare columns, or end each row with a delimiter.
    let has_label = is_label(marks[0]) && (is_ruled || marks.get(width).is_some_and(|mark| !mark.is_empty()));
    while marks.len() > width + 1 && marks.last() == Some(&"") {
        marks.pop();
    }
    if marks.len() == width + 1 && !has_label && marks[width].is_empty() && !marks[..width].contains(&"") {
        marks.pop();
    }
    labelled(marks, width)
}

fn spaced(line: &str, width: usize) -> Option<Row<'_>> {
    let is_gap = |c: char| c.is_whitespace() || is_border(c) || matches!(c, '[' | ']' | '"' | '\'');
    let marks: Vec<_> = line.split(is_gap).filter(|mark| !mark.is_empty()).collect();
    marks.iter().all(|mark| mark.chars().count() <= 3).then(|| labelled(marks, width))?
}

fn characters(text: &str) -> Vec<&str> {
    text.char_indices().map(|(at, c)| text[at..at + c.len_utf8()].trim()).collect()
}

fn glued(line: &str, width: usize) -> Option<Row<'_>> {
    let is_gap = |c: char| c.is_whitespace() || is_border(c) || matches!(c, '"' | '\'' | ',');
    let parts: Vec<_> = line.split(is_gap).filter(|part| !part.is_empty()).collect();
    let (label, marks) = match parts[..] {
        [marks] => (None, characters(marks)),
        [label, marks] => (Some(label), characters(marks)),
        [label, marks, again] if label == again => (Some(label), characters(marks)),
        _ => return None,
    };
    // The word "Battleship" is ten characters too.
    let is_word =
        marks.len() >= 8 && marks.iter().all(|mark| marks.iter().filter(|other| *other == mark).count() <= 2);
    labelled(label.into_iter().chain(marks).collect(), width).filter(|_| !is_word)
}

/// Spaces for water, between two borders.
fn framed(line: &str, width: usize) -> Option<Row<'_>> {
    let (label, rest) = line.split_once(is_border)?;
    let inside = characters(rest.rsplit_once(is_border)?.0);
    let stride = (inside.len() / width).max(1);
    let cells = inside.chunks(stride).take(width).map(|cell| {
        let mut marks = cell.iter().filter(|mark| !mark.is_empty());
        Some(marks.next().copied().unwrap_or_default()).filter(|first| marks.all(|mark| mark == first))
    });
    let marks = [Some(label.trim())].into_iter().chain(cells).collect::<Option<Vec<_>>>()?;
    let rest_is_blank =
        inside.get(stride * width..).is_some_and(|rest| rest.len() <= 1 && rest.concat().is_empty());
    labelled(marks, width).filter(|_| rest_is_blank)
}

/// The fleet on a board, from its marks in reading order. Water is the mark that leaves just the ships' cells.
pub(super) fn fleet(marks: &[&str], rules: &Rules) -> Result<Fleet, String> {
    let water_cells = marks.len() - rules.ship_cells();
    let is_usual = |mark: &str| mark.is_empty() || is_among(mark, WATER);
    let count = |mark: &str| marks.iter().filter(|&&other| other == mark).count();
    let mut distinct = marks.to_vec();
    distinct.sort();
    distinct.dedup();
    let commonest = distinct.iter().copied().max_by_key(|mark| count(mark)).unwrap_or_default();
    let usual_cells = marks.iter().filter(|mark| is_usual(mark)).count();
    distinct.retain(|mark| count(mark) == water_cells);
    let is_water: &dyn Fn(&str) -> bool = match distinct[..] {
        _ if usual_cells == water_cells => &is_usual,
        // On a crowded board, a ship's mark may be as common as water should be.
        [water] if is_usual(water) || usual_cells == 0 || 2 * water_cells > marks.len() => {
            &move |mark| mark == water
        }
        _ => {
            let (found, wanted) = (marks.len() - count(commonest), rules.ship_cells());
            return Err(format!(
                "this board has {found} cells other than {commonest:?}, and the rules' ships cover {wanted}: \
                 draw water with one mark, such as a dot"
            ));
        }
    };
    let ships = rules.board().cells().zip(marks.iter().copied()).filter(|(_, mark)| !is_water(mark));
    split::fleet(&ships.collect::<Vec<_>>(), rules)
}
