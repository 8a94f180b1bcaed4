//! Boards drawn with any marks, one below another, with or without labels and borders.

use std::collections::HashMap;

use gunnery_engine::Board;

use super::{
    MOST_TEXT, Refusal,
    collector::{FleetCollector, Skip},
    marks::{self, Row},
    offset,
    skipping::{count_cells, is_decoration, is_only_label},
    tokens::words,
};

/// The lines from which the form of a file and its mark for water are judged.
const SAMPLE: usize = 200;

pub(super) fn is_drawn(text: &str, board: Board) -> bool {
    let lines =
        || sample(text).filter(|line| line.contains(|c: char| !c.is_whitespace() && !matches!(c, ',' | ';')));
    let is_row = |line: &&str| marks::row(line, board.columns()).is_some() || is_picture(line);
    lines().filter(is_row).count() >= board.rows().min(3)
        || lines().any(|line| whole_board(line, board).is_some())
}

fn sample(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\n').lines().take(SAMPLE).filter(|line| line.len() < MOST_TEXT)
}

/// The marks of a board that is written on one line.
pub(super) fn whole_board(line: &str, board: Board) -> Option<Vec<&str>> {
    let by_rows = || {
        let rows = line.split(['/', ' ', '\n', '|']).filter(|row| !row.is_empty());
        let rows =
            rows.map(|row| Some(marks::row(row, board.columns())?.marks)).collect::<Option<Vec<_>>>()?;
        (rows.len() == board.rows()).then(|| rows.concat())
    };
    (line.len() >= board.area() && board.rows() > 1)
        .then(|| marks::row(line, board.area()).map(|row| row.marks).or_else(by_rows))?
}

/// Whether a line is drawn with a few marks, one of them often, whatever its width.
fn is_picture(line: &str) -> bool {
    let mut counts = HashMap::new();
    let marks = line.chars().filter(|c| !matches!(c, ' ' | ',' | ';' | '\t' | '|' | '"'));
    marks.for_each(|c| *counts.entry(c).or_insert(0) += 1);
    let (all, most) = (counts.values().sum::<usize>(), counts.values().copied().max().unwrap_or(0));
    let is_prose = words(line).any(|word| {
        word.contains(char::is_lowercase)
            && word.chars().zip(word.chars().skip(1)).filter(|(a, b)| a != b).count() > 2
    });
    all >= 4 && 2 * most >= all && !is_prose && !is_decoration(line.trim())
}

/// Whether a line labels the columns, by numbers from 0 or 1 or by letters.
fn is_column_labels(line: &str, width: usize) -> bool {
    let labels: String =
        line.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_uppercase()).collect();
    let spellings: [fn(usize) -> String; 6] = [
        |column| (column + 1).to_string(),
        |column| column.to_string(),
        |column| format!("{:02}", column + 1),
        |column| ((column + 1) % 10).to_string(),
        |column| char::from(b'A' + column as u8).to_string(),
        |column| format!("{column:02}"),
    ];
    // The corner may hold a word, but not the label of a row.
    let is_corner = |corner: &str| corner.is_empty() || width > 4;
    spellings
        .iter()
        .any(|spell| labels.strip_suffix(&(0..width).map(spell).collect::<String>()).is_some_and(is_corner))
}

pub(super) fn read(text: &str, found: &mut FleetCollector<'_>) -> Result<(), Refusal> {
    let (rules, board) = (found.rules, found.rules.board());
    let water = commonest_mark(text, board);
    let mut drawing = Drawing::default();
    let mut last_board = 0;
    for line in text.lines() {
        let at = offset(text, line);
        if at - last_board > MOST_TEXT {
            return Err(Refusal(at, format!("no {board} board has come in all the text up to here")));
        }
        let row = marks::row(line, board.columns()).filter(|row| !is_title(row, water));
        if line.trim_matches(' ').is_empty()
            || row.as_ref().map_or(is_ruled(line), |row| is_filler(row, water))
        {
            drawing.after_gap |= !line.contains(|c: char| !c.is_whitespace() && !matches!(c, ',' | ';'));
        } else if (row.is_none() || drawing.rows.is_empty() || board.columns() > 4)
            && is_column_labels(line, board.columns())
        {
            drawing.require_none(board)?;
            drawing.is_anchored = true;
        } else if let Some(row) = row {
            // With blanks for water, only labels tell an empty row from the gap between two boards.
            if water.is_empty() && row.label.is_none() && drawing.rows.is_empty() && !drawing.is_anchored {
                match drawing.place_blank_row(&text[at..], board) {
                    Some(true) => {}
                    Some(false) => continue,
                    None => return Err(Refusal(at, UNCLEAR_TOP.to_owned())),
                }
            } else if drawing.is_stray_blank(&row) {
                continue;
            }
            drawing.push(row, at, board)?;
            if drawing.rows.len() == board.rows() {
                let marks: Vec<_> = drawing.rows.drain(..).flat_map(|row| row.marks).collect();
                found.add(&marks::fleet(&marks, rules).map_err(|cause| drawing.refusal(cause, board))?)?;
                (last_board, drawing.is_anchored) = (at, false);
            }
        } else if let Some(marks) = whole_board(line, board) {
            drawing.require_none(board)?;
            found.add(&marks::fleet(&marks, rules).map_err(|cause| Refusal(at, cause))?)?;
            last_board = at;
        } else if line
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(' ') || marks::row(rest, board.columns()).is_some())
            && drawing.rows.is_empty()
        {
            if is_picture(line) || count_cells(line, rules) > 1 {
                found.skip(Skip::Comment, at);
            }
        } else if is_picture(line) {
            let cause = format!(
                "this is not a row of {} cells: draw {board} boards, one below another",
                board.columns()
            );
            return Err(Refusal(at, cause));
        } else {
            drawing.require_none(board)?;
            if line.contains(char::is_numeric) && !is_only_label(line) {
                found.skip(Skip::Text, at);
            }
        }
    }
    drawing.require_none(board)
}

const UNCLEAR_TOP: &str = "with blanks for water, it is not clear on which line each board starts: \
                           label the rows or the columns, or draw water with a mark such as a dot";

/// Water, unless the board is crowded. Rows of one mark may be borders, and do not count.
fn commonest_mark(text: &str, board: Board) -> &str {
    let rows = sample(text).filter_map(|line| marks::row(line, board.columns()));
    let mut counts = HashMap::new();
    for row in rows.filter(|row| row.marks.iter().any(|mark| *mark != row.marks[0])) {
        row.marks.into_iter().for_each(|mark| *counts.entry(mark).or_insert(0) += 1);
    }
    counts.into_iter().max_by_key(|&(mark, count)| (count, mark)).map_or(".", |(mark, _)| mark)
}

/// Whether a line has no letter or digit, and only the characters of borders and of empty rows of a sheet.
fn is_ruled(line: &str) -> bool {
    is_decoration(line.trim().trim_matches([',', ';', '\t', '"']))
}

/// Whether what reads as a row is a border, or the gap between two boards.
fn is_filler(row: &Row<'_>, water: &str) -> bool {
    let is_rule =
        |mark: &&str| *mark != water && mark.chars().all(|c| matches!(c, '-' | '=' | '+' | ':' | '─'..='╿'));
    let is_banner =
        row.marks.len() >= 8 && row.marks.iter().all(|mark| *mark != water && matches!(*mark, "*" | "_"));
    row.label.is_none() && (is_banner || row.marks.iter().all(is_rule))
}

/// Whether what reads as a row is a title, which a sheet has padded with empty cells.
fn is_title(row: &Row<'_>, water: &str) -> bool {
    !water.is_empty() && row.marks[0].len() > 3 && row.marks.len() > 1 && row.marks[1..].concat().is_empty()
}

/// The rows of a board so far.
#[derive(Default)]
struct Drawing<'a> {
    rows: Vec<Row<'a>>,
    start: usize,
    /// Whether labels of columns said where this board starts.
    is_anchored: bool,
    after_gap: bool,
    /// Whether a blank line follows each row.
    is_double_spaced: bool,
    /// Where any other blank line falls. It is stray if the board makes a fleet, and else the board's end.
    rows_before_gap: Option<usize>,
    /// In a run of boards with blanks for water: how many are to come, and whether an empty row parts them.
    blank_run: (usize, bool),
    is_gap_due: bool,
}

impl<'a> Drawing<'a> {
    fn push(&mut self, row: Row<'a>, at: usize, board: Board) -> Result<(), Refusal> {
        let after_gap = std::mem::take(&mut self.after_gap);
        match &self.rows[..] {
            [] => (self.start, self.rows_before_gap) = (at, None),
            [_] => self.is_double_spaced = after_gap,
            _ if after_gap != self.is_double_spaced => {
                self.rows_before_gap = self.rows_before_gap.or(Some(self.rows.len()))
            }
            _ => {}
        }
        let rank = |row: &Row<'_>| {
            row.label
                .map(|label| label.parse().unwrap_or(i32::from(label.as_bytes()[0].to_ascii_uppercase())))
        };
        let follows = |last: &Row<'_>| match (rank(last), rank(&row)) {
            // Some drawings label the tenth row 0.
            (Some(last), Some(this)) => last.abs_diff(this) == 1 || (last, this) == (9, 0),
            (last, this) => last == this,
        };
        if !self.rows.last().is_none_or(follows) {
            let cause = format!(
                "this is not the next row of a {board} board: check its label and its number of cells"
            );
            return Err(Refusal(at, cause));
        }
        self.rows.push(row);
        Ok(())
    }

    /// Whether an empty row with no label lies between rows that have labels.
    fn is_stray_blank(&self, row: &Row<'_>) -> bool {
        row.label.is_none()
            && row.marks.concat().is_empty()
            && self.rows.last().is_some_and(|last| last.label.is_some())
    }

    /// Whether the unlabelled row that a text starts with is the top of a board, or `None` if that is unclear.
    fn place_blank_row(&mut self, text: &str, board: Board) -> Option<bool> {
        if std::mem::take(&mut self.is_gap_due) {
            return marks::row(text.lines().next()?, board.columns())?
                .marks
                .concat()
                .is_empty()
                .then_some(false);
        }
        if self.blank_run.0 == 0 {
            let rows = text.lines().take_while(|line| !is_column_labels(line, board.columns()));
            let rows =
                rows.map_while(|line| marks::row(line, board.columns()).filter(|row| row.label.is_none()));
            let is_empty: Vec<_> = rows.map(|row| row.marks.concat().is_empty()).collect();
            let (lines, height) = (is_empty.len(), board.rows());
            let has_gaps = is_empty.iter().skip(height).step_by(height + 1).all(|&is_empty| is_empty);
            self.blank_run = match () {
                () if !is_empty.contains(&false) => return Some(false),
                () if (lines + 1) % (height + 1) == 0 && has_gaps => ((lines + 1) / (height + 1), true),
                () if lines % height == 0 => (lines / height, false),
                () => return None,
            };
        }
        self.blank_run.0 -= 1;
        self.is_gap_due = self.blank_run.1 && self.blank_run.0 > 0;
        Some(true)
    }

    fn require_none(&self, board: Board) -> Result<(), Refusal> {
        if self.rows.is_empty() {
            Ok(())
        } else {
            Err(self.refusal(too_short(self.rows.len(), board), board))
        }
    }

    fn refusal(&self, cause: String, board: Board) -> Refusal {
        Refusal(self.start, self.rows_before_gap.map_or(cause, |rows| too_short(rows, board)))
    }
}

fn too_short(rows: usize, board: Board) -> String {
    format!("the board that starts here has {rows} of the {} rows of a {board} board", board.rows())
}
