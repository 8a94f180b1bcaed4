//! The marks in one row of a drawn board, and the fleet that a whole board of them shows.
//!
//! ```text
//! row   = [label] marks [the same label]
//! marks = between delimiters | between spaces | in brackets | one to a character | between two borders, with blanks for water
//! ```
//!
//! A blank cell is an empty mark.

use gunnery_engine::{Board, Fleet, Rules};

use super::split;

const BORDERS: [char; 4] = ['|', '│', '┃', '║'];

/// Whether a mark is a usual one for water or for a miss.
pub(super) fn is_water(mark: &str) -> bool {
    matches!(
        mark,
        "" | "." | "~" | "-" | "_" | "0" | "o" | "O" | "w" | "W" | "·" | "•" | "○" | "□" | "🌊" | "⬜" | "🟦"
    ) || matches!(mark, "false" | "False" | "FALSE" | "None" | "null" | "-1" | "0.0")
}

/// Whether a text has nothing but the characters of borders, rules and empty rows.
pub(super) fn is_ruled(text: &str) -> bool {
    let is_rule =
        |c| matches!(c, '-' | '=' | '_' | '+' | '|' | ':' | '─'..='╿' | ' ' | ',' | ';' | '\t' | '[' | ']');
    text.chars().all(is_rule) || text.chars().all(|c| c == '*')
}

fn is_label(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'])
}

/// Reads a line into `marks` if it has `width` of them, and gives its label, which may be empty.
///
/// `A,x,x,` may have a label or end in a delimiter. `is_labelled` says that the board has labels.
pub(super) fn row<'a>(
    line: &'a str,
    width: usize,
    is_labelled: bool,
    marks: &mut Vec<&'a str>,
) -> Option<&'a str> {
    let mut attempt = |split: &dyn Fn(&mut Vec<&'a str>)| {
        marks.clear();
        split(marks);
        take_label(marks, width)
    };
    let is_gap = |c: char| matches!(c, ' ' | '\t' | '[' | ']' | '"' | '\'' | ',') || BORDERS.contains(&c);
    let parts = || line.split(is_gap).filter(|part| !part.is_empty());
    if !line.contains(is_gap) && !line.contains(';') {
        return attempt(&|marks| marks.extend(characters(line)));
    }
    if line.contains("][") {
        let cells =
            line.trim().split_inclusive(['[', ']']).filter(|cell| !cell.trim_matches([' ', '[']).is_empty());
        return attempt(&|marks| marks.extend(cells.clone().map(|cell| cell.trim_matches([' ', '[', ']']))));
    }
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter));
    attempt(&|marks| delimited(line, delimiter, width, is_labelled, marks))
        .or_else(|| attempt(&|marks| marks.extend(parts().filter(|_| !line.contains([',', ';'])))))
        .or_else(|| attempt(&|marks| glued(parts(), width, marks)))
        .or_else(|| attempt(&|marks| framed(line, width, is_labelled, marks)))
}

fn take_label<'a>(marks: &mut Vec<&'a str>, width: usize) -> Option<&'a str> {
    if marks.len() == width + 2 && marks.first() == marks.last() {
        marks.pop();
    }
    if marks.len() != width + 1 {
        return (marks.len() == width).then_some("");
    }
    let first = marks.remove(0);
    // With blanks for water, nothing tells a spare column at the left from one at the right.
    let is_margin = first.is_empty() && marks.iter().all(|mark| mark.is_empty() == marks[0].is_empty());
    let label = first.trim_matches(['*', ':', '.', ')']);
    (is_label(label) || is_margin).then_some(label)
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| if c == ' ' { "" } else { &text[at..at + c.len_utf8()] })
}

/// Marks between a delimiter, or between borders.
fn delimited<'a>(
    line: &'a str,
    delimiter: Option<char>,
    width: usize,
    is_labelled: bool,
    marks: &mut Vec<&'a str>,
) {
    if delimiter.is_none() && !line.contains(BORDERS) {
        return;
    }
    let line = line.trim_matches(' ');
    let inside = line.strip_prefix(BORDERS).map_or(line, |rest| rest.strip_suffix(BORDERS).unwrap_or(rest));
    let inside = if inside.contains(']') { inside.trim_end_matches(',') } else { inside };
    let fields = inside.split(|c| Some(c) == delimiter || BORDERS.contains(&c));
    marks.extend(fields.map(|mark| mark.trim_matches([' ', '"', '\'', '[', ']'])));
    // A sheet may have spare columns, or end each row with a delimiter.
    if marks.len() > width + 1 && marks[0].is_empty() && is_label(marks[1]) && is_labelled {
        marks.remove(0);
    }
    while marks.len() > width + 1 && marks.last() == Some(&"") {
        marks.pop();
    }
    if !is_labelled && delimiter.is_some() && marks.iter().position(|mark| mark.is_empty()) == Some(width) {
        marks.pop_if(|mark| mark.is_empty());
    }
}

/// One mark to a character, set apart from any labels.
fn glued<'a>(mut parts: impl Iterator<Item = &'a str>, width: usize, marks: &mut Vec<&'a str>) {
    let (label, row) = match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(row), None, ..] => (None, row),
        [label, Some(row), again, None] if again.is_none() || again == label => (label, row),
        _ => return,
    };
    if row.chars().count() == width {
        marks.extend(label.into_iter().chain(characters(row)));
    }
}

/// Spaces for water: between two borders, after a label, or in a line of just the board's width.
fn framed<'a>(line: &'a str, width: usize, is_labelled: bool, marks: &mut Vec<&'a str>) {
    let bordered =
        line.split_once(BORDERS).and_then(|(label, rest)| Some((label.trim(), rest.rsplit_once(BORDERS)?.0)));
    let is_word =
        |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_lowercase() && pair[0] != pair[1];
    let (label, inside) = match (bordered, line.trim_start().split_once(' ')) {
        (Some(bordered), _) => bordered,
        _ if line.contains([',', ';', '\t']) || line.as_bytes().windows(2).any(is_word) => return,
        _ if line.chars().count() == width => ("", line),
        // With nothing to mark the first column, only the exact width does.
        (_, Some((label, rest))) if is_labelled && [width, 2 * width - 1].contains(&rest.chars().count()) => {
            (label, rest)
        }
        _ => return,
    };
    // The last cell may lack the space that follows the others.
    let stride = ((inside.chars().count() + 1) / width).max(1);
    marks.extend((!label.is_empty()).then_some(label));
    let first = marks.len();
    marks.resize(first + width, "");
    for (index, mark) in characters(inside).enumerate().filter(|(_, mark)| !mark.is_empty()) {
        match marks.get_mut(first + index / stride) {
            Some(cell) if cell.is_empty() || *cell == mark => *cell = mark,
            _ => return marks.clear(),
        }
    }
    if inside.chars().count() < width {
        marks.clear();
    }
}

/// The marks of a board that is written on one line, with or without something between its rows.
pub(super) fn whole_board(line: &str, board: Board) -> Option<Vec<&str>> {
    if line.len() < board.area() {
        return None;
    }
    let (mut all, mut marks) = (Vec::with_capacity(board.area()), Vec::new());
    if row(line, board.area(), false, &mut all).is_none() {
        all.clear();
        for part in line.split(['/', ' ', '\n', '|', ';']).filter(|part| !part.is_empty()) {
            row(part, board.columns(), false, &mut marks)?;
            all.append(&mut marks);
        }
    }
    (all.len() == board.area() && has_water(&all, board)).then_some(all)
}

/// Sentences and lists of cells can have as many parts as a board, but no mark in them fills a row's worth.
pub(super) fn has_water(marks: &[&str], board: Board) -> bool {
    let is_repeated = |mark: &&str| {
        marks.iter().filter(|other| *other == mark).count() >= board.columns().max(board.rows())
    };
    let is_drawing = marks.iter().filter(|mark| is_water(mark)).count() * 2 > marks.len();
    is_drawing || (!marks.contains(&"") && marks.iter().any(is_repeated))
}

/// The fleet on a board, from its marks in reading order. Water is what leaves just the ships' cells.
pub(super) fn fleet(marks: &[&str], rules: &Rules) -> Result<Fleet, String> {
    let water_cells = marks.len() - rules.ship_cells();
    let cells = || rules.board().cells().zip(marks.iter().copied());
    let usual_cells = marks.iter().filter(|mark| is_water(mark)).count();
    if usual_cells == water_cells {
        return split::fleet(cells().filter(|(_, mark)| !is_water(mark)), rules);
    }
    let mut sorted = marks.to_vec();
    sorted.sort_unstable();
    let counts = || sorted.chunk_by(|one, next| one == next).map(|same| (same.len(), same[0]));
    let mut fitting = counts().filter(|&(count, _)| count == water_cells);
    match (fitting.next(), fitting.next()) {
        // On a crowded board, a ship's mark may be as common as water should be.
        (Some((_, water)), None) if is_water(water) || usual_cells == 0 || 2 * water_cells > marks.len() => {
            split::fleet(cells().filter(|&(_, mark)| mark != water), rules)
        }
        _ => {
            let (count, commonest) = counts().max().unwrap_or_default();
            let (found, wanted) = (marks.len() - count, rules.ship_cells());
            Err(format!(
                "this board has {found} cells other than {commonest:?}, and the rules' ships cover {wanted}: \
                 check the ships, and draw water with one mark, such as a dot"
            ))
        }
    }
}
