//! CSV fields, written several times faster than `format!` would. Workers format rows, so that writing scales too.

use std::hint::select_unpredictable;

use gunnery_engine::{Axis, Cell, Place, Rules};

use super::Observed;
use crate::{Experiment, table::Table, tally::RowFile};

const LONGEST_PLACE: usize = "Z10-Z26 ".len();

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
        self.fleet(&[Place::new(cell, Axis::Horizontal, 1)])
    }

    /// Writes a fleet as its `Display` does.
    pub(super) fn fleet(&mut self, fleet: &[Place]) -> &mut Self {
        let (mut text, mut end) = ([0; LONGEST_PLACE * Rules::MAX_SHIPS], 0);
        for place in fleet {
            if place.length() > 1 {
                end += write_cell(&mut text[end..], place.start(), b'-');
            }
            end += write_cell(&mut text[end..], place.end(), b' ');
        }
        text[end - 1] = b',';
        self.0.extend_from_slice(&text[..end]);
        self
    }

    #[inline]
    pub(super) fn end(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

/// Writes a cell and the byte after it, and returns their length. Always writing four bytes needs no branch.
#[inline(always)]
fn write_cell(text: &mut [u8], cell: Cell, after: u8) -> usize {
    let (row, column) = (b'A' + cell.row() as u8, cell.column() as u8 + 1);
    let short = u32::from_le_bytes([row, b'0' + column, after, 0]);
    let long = u32::from_le_bytes([row, b'0' + column / 10, b'0' + column % 10, after]);
    text[..4].copy_from_slice(&select_unpredictable(column < 10, short, long).to_le_bytes());
    3 + usize::from(column >= 10)
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Board, Fleet};

    use super::*;

    #[test]
    fn a_fleet_is_written_as_it_is_displayed() {
        let rules = Rules::builder().board(Board::new(26, 26).unwrap()).lengths([2, 1, 3]).build().unwrap();
        let (fleet, mut text) = (Fleet::parse("A9-A10 Z26 X20-Z20", &rules).unwrap(), Vec::new());
        Rows(&mut text).text(&field("a:b=1,c=2")).number(676).fleet(fleet.places()).end();
        assert_eq!(String::from_utf8(text).unwrap(), format!("\"a:b=1,c=2\",676,{fleet}\n"));
    }
}
