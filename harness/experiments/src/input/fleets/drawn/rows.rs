//! Cuts a run of drawn rows into boards.

use crate::input::fleets::{Refusal, collector::Collector, marks, notation::Written};

const UNCLEAR_TOP: &str = "with blanks for water, it is not clear on which line each board starts: \
                           label the rows or the columns, or draw water with a mark such as a dot";

struct Row<'a> {
    label: &'a str,
    at: usize,
    /// The number of its cells that are not blank.
    filled: usize,
    is_after_gap: bool,
}

/// The rows since the last board.
#[derive(Default)]
pub(super) struct Rows<'a> {
    pub(super) is_under_labels: bool,
    rows: Vec<Row<'a>>,
    marks: Vec<&'a str>,
    /// How many rows have a label or no blank cell, and so are surely part of a board.
    sure: usize,
    has_ships_or_water: bool,
    is_after_gap: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn is_labelled(&self) -> bool {
        self.rows.last().map_or(self.is_under_labels, |row| !row.label.is_empty())
    }

    /// Whether the next row may be the top of a board.
    pub(super) fn may_start(&self) -> bool {
        !self.has_ships_or_water || self.sure == 0
    }

    pub(super) fn push(
        &mut self,
        label: &'a str,
        marks: &[&'a str],
        at: usize,
        found: &mut Collector<'_>,
    ) -> Result<(), Refusal> {
        let filled = marks.iter().filter(|mark| !mark.is_empty()).count();
        self.rows.push(Row { label, at, filled, is_after_gap: std::mem::take(&mut self.is_after_gap) });
        self.marks.extend(marks);
        self.sure += usize::from(!label.is_empty() || filled == marks.len());
        self.has_ships_or_water |= filled > 0;
        if self.sure == found.rules.board().rows() { self.end(found) } else { Ok(()) }
    }

    /// A border or an empty line may also run between the rows of one board.
    pub(super) fn border(&mut self, is_empty: bool, found: &mut Collector<'_>) -> Result<(), Refusal> {
        self.is_after_gap |= is_empty;
        let is_whole = self.sure == 0 && self.rows.len() == found.rules.board().rows();
        if is_whole { self.end(found) } else { Ok(()) }
    }

    /// Requires that the rows make whole boards, and adds their fleets.
    pub(super) fn end(&mut self, found: &mut Collector<'_>) -> Result<(), Refusal> {
        let board = found.rules.board();
        let (height, width) = (board.rows(), board.columns());
        let kept =
            if self.has_ships_or_water || self.sure > 0 { self.without_gaps(found)? } else { Vec::new() };
        for indices in kept.chunks(height) {
            let rows: Vec<_> = indices.iter().map(|&index| &self.rows[index]).collect();
            if let Some(pair) = rows.windows(2).find(|pair| !follows(pair[0].label, pair[1].label)) {
                let cause = format!(
                    "this is not the next row of a {board} board: check its label and its number of cells"
                );
                return Err(Refusal(pair[1].at, cause));
            }
            let too_short = |rows| {
                format!("the board that starts here has {rows} of the {height} rows of a {board} board")
            };
            let mut marks = Vec::with_capacity(board.area());
            indices.iter().for_each(|index| marks.extend(&self.marks[index * width..][..width]));
            let fleet = if rows.len() < height {
                Err(too_short(rows.len()))
            } else {
                marks::fleet(&marks, found.rules)
            };
            // An empty line is stray if the rows round it make a fleet, and else it ends a board.
            let gap = (2..rows.len()).find(|&row| rows[row].is_after_gap && !rows[1].is_after_gap);
            found.add(fleet.map(Written::Fleet).map_err(|cause| gap.map_or(cause, too_short)), rows[0].at)?;
        }
        self.rows.clear();
        self.marks.clear();
        (self.sure, self.has_ships_or_water, self.is_under_labels) = (0, false, false);
        Ok(())
    }

    /// The rows that are part of a board. A blank one may be water, or a gap between two boards.
    fn without_gaps(&self, found: &Collector<'_>) -> Result<Vec<usize>, Refusal> {
        let (rows, board) = (&self.rows, found.rules.board());
        let (all, height) = (0..rows.len(), board.rows());
        let is_blank = |index: usize| rows[index].filled == 0 && rows[index].label.is_empty();
        let is_gap = |index: &usize| index % (height + 1) == height;
        let is_water_marked = self.sure * board.columns() > found.rules.ship_cells()
            && all.clone().filter(|&index| !is_blank(index)).count() == self.sure;
        if is_water_marked || rows.iter().any(|row| !row.label.is_empty()) {
            Ok(all.filter(|&index| !is_blank(index)).collect())
        } else if is_gap(&rows.len()) && all.clone().filter(is_gap).all(is_blank) {
            Ok(all.filter(|index| !is_gap(index)).collect())
        } else if self.is_under_labels && all.clone().skip(height).all(is_blank) {
            Ok(all.take(height).collect())
        } else if rows.len() % height == 0 || rows.len() < height && !all.clone().any(is_blank) {
            Ok(all.collect())
        } else {
            Err(Refusal(rows[0].at, UNCLEAR_TOP.to_owned()))
        }
    }
}

/// Whether two rows have neighbouring labels, or none.
fn follows(above: &str, below: &str) -> bool {
    let rank =
        |label: &str| label.parse().ok().or(label.bytes().next().map(|letter| letter.to_ascii_uppercase()));
    match (rank(above), rank(below)) {
        // Some drawings label the tenth row 0.
        (Some(above), Some(below)) => above.abs_diff(below) == 1 || (above, below) == (9, 0),
        (above, below) => above == below,
    }
}
