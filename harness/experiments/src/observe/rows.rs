//! CSV fields, written several times faster than `format!` would. Workers format rows, so that writing scales too.

use std::hint::select_unpredictable;

use gunnery_engine::{Cell, Place};

use super::Observed;
use crate::{Experiment, table::Table, tally::RowFile};

/// Text as a field, quoted and guarded as in every other file.
pub(crate) fn field(text: &str) -> String {
    // A table with no rows is its header.
    Table::new([text]).csv().trim_end_matches('\n').to_owned()
}

/// Each player's label as a field.
pub(crate) fn label_fields(experiment: &Experiment) -> Vec<String> {
    experiment.labels().iter().map(|label| field(label)).collect()
}

/// The end of a file, to which fields are added.
pub(super) struct Rows<'a>(&'a mut Vec<u8>);

impl<'a> Rows<'a> {
    pub(super) fn of(observed: &'a mut Observed, file: RowFile) -> Self {
        Self(observed.rows.entry(file).or_default())
    }

    /// Adds text that is already a [`field`].
    #[inline]
    pub(super) fn text(&mut self, field: &str) -> &mut Self {
        self.0.extend_from_slice(field.as_bytes());
        self.0.push(b',');
        self
    }

    #[inline]
    pub(super) fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub(super) fn cell(&mut self, cell: Cell) -> &mut Self {
        self.cell_then(cell, b',');
        self
    }

    pub(super) fn fleet(&mut self, fleet: &[Place]) -> &mut Self {
        for place in fleet {
            if place.length() > 1 {
                self.cell_then(place.start(), b'-');
            }
            self.cell_then(place.end(), b' ');
        }
        self.0.pop();
        self.text("")
    }

    /// Writes four bytes and takes back any that is spare, which needs no branch and no call of `memcpy`.
    #[inline]
    fn cell_then(&mut self, cell: Cell, after: u8) {
        let (row, column) = (b'A' + cell.row() as u8, cell.column() as u8 + 1);
        let (short, long) =
            ([row, b'0' + column, after, 0], [row, b'0' + column / 10, b'0' + column % 10, after]);
        let end = self.0.len() + 3 + usize::from(column >= 10);
        self.0.extend(select_unpredictable(column >= 10, long, short));
        self.0.truncate(end);
    }

    #[inline]
    pub(super) fn end(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Board, Fleet, Rules};

    use super::*;

    #[test]
    fn a_fleet_is_written_as_it_is_displayed() {
        let rules = Rules::builder().board(Board::new(26, 26).unwrap()).lengths([2, 1, 3]).build().unwrap();
        let (fleet, mut text) = (Fleet::parse("A9-A10 Z26 X20-Z20", &rules).unwrap(), Vec::new());
        Rows(&mut text).text(&field("a:b=1,c=2")).number(676).fleet(fleet.places()).end();
        assert_eq!(String::from_utf8(text).unwrap(), format!("\"a:b=1,c=2\",676,{fleet}\n"));
    }
}
