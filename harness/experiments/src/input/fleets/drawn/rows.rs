//! Cuts a run of drawn rows into boards.

use super::{board, row::Row};
use crate::input::fleets::{Refusal, collector::Collector, notation::Entry, refuse};

const UNCLEAR_TOP: &str = "with blanks for water, it is not clear on which line each board starts: \
                           label the rows or the columns, or draw water with a mark such as a dot";

/// The rows since the last board.
#[derive(Default)]
pub(super) struct Rows<'a> {
    pub(super) is_under_labels: bool,
    /// How many have a label or no blank cell, and so are surely part of a board.
    sure: usize,
    /// Each with its offset.
    rows: Vec<(Row<'a>, usize)>,
    /// How many lie above the first empty line.
    above_gap: Option<usize>,
}

impl<'a> Rows<'a> {
    pub(super) fn has_begun(&self) -> bool {
        self.sure > 0 || (self.is_under_labels && self.rows.is_empty())
    }

    pub(super) fn push(&mut self, row: Row<'a>, at: usize, found: &mut Collector<'_>) -> Result<(), Refusal> {
        self.sure += usize::from(!row.label.is_empty() || !row.marks.contains(&""));
        self.rows.push((row, at));
        if self.sure == found.notation.rules.board().rows() { self.end(found) } else { Ok(()) }
    }

    /// A border or an empty line may also run between the rows of one board.
    pub(super) fn border(&mut self, is_empty: bool, found: &mut Collector<'_>) -> Result<(), Refusal> {
        self.above_gap = self.above_gap.or((is_empty && self.sure > 0).then_some(self.sure));
        let is_whole = self.sure == 0 && self.rows.len() == found.notation.rules.board().rows();
        if is_whole { self.end(found) } else { Ok(()) }
    }

    /// Requires that the rows make whole boards, and adds their fleets.
    pub(super) fn end(&mut self, found: &mut Collector<'_>) -> Result<(), Refusal> {
        let (rules, height) = (found.notation.rules, found.notation.rules.board().rows());
        let too_short = |rows| format!("the board that starts here has {rows} of the {height} rows");
        self.drop_gaps(height)?;
        for rows in self.rows.chunks(height) {
            if let Some(pair) = rows.windows(2).find(|pair| !follows(pair[0].0.label, pair[1].0.label)) {
                return refuse(
                    pair[1].1,
                    "this is not the next row: check its label and its number of cells",
                );
            } else if rows.len() < height {
                return refuse(rows[0].1, too_short(rows.len()));
            }
            let marks = rows.iter().map(|(row, _)| &row.marks[..]).collect::<Vec<_>>().concat();
            // An empty line is stray if the rows round it make a fleet, and else it ends a board.
            let explain = |cause| self.above_gap.filter(|&rows| rows > 1).map_or(cause, too_short);
            found.add(board::fleet(&marks, rules).map(Entry::Fleet).map_err(explain), rows[0].1)?;
        }
        self.rows.clear();
        (self.sure, self.above_gap, self.is_under_labels) = (0, None, false);
        Ok(())
    }

    /// Drops the blank rows that are not water. Where water is blank, only their number tells which they are.
    fn drop_gaps(&mut self, height: usize) -> Result<(), Refusal> {
        let rows = &mut self.rows;
        let blank: Vec<_> = rows.iter().map(|(row, _)| row.is_blank()).collect();
        if self.sure == height || !blank.contains(&false) || rows.iter().any(|(row, _)| !row.label.is_empty())
        {
            rows.retain(|(row, _)| !row.is_blank());
        } else if rows.len() % (height + 1) == height
            && blank.iter().skip(height).step_by(height + 1).all(|&it| it)
        {
            let mut places = (0..=height).cycle();
            rows.retain(|_| places.next() != Some(height));
        } else if self.is_under_labels && blank.iter().skip(height).all(|&it| it) {
            rows.truncate(height);
        } else if !rows.len().is_multiple_of(height) && blank.contains(&true) {
            return refuse(rows[0].1, UNCLEAR_TOP);
        }
        Ok(())
    }
}

/// Whether two rows have neighbouring labels, or none. Some drawings label the tenth row 0.
fn follows(above: &str, below: &str) -> bool {
    let rank = |label: &str| label.parse().ok().or(label.bytes().next().map(|it| it.to_ascii_uppercase()));
    match (rank(above), rank(below)) {
        (Some(above), Some(below)) => above.abs_diff(below) == 1 || (above, below) == (9, 0),
        (above, below) => above == below,
    }
}
