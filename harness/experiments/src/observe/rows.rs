//! CSV fields, written several times faster than `format!` would. Workers format rows, so that writing scales too.

use gunnery_engine::{Axis, Board, Cell, Place};

use super::Observed;
use crate::{Experiment, table::Table, tally::RowFile};

const LONGEST_PLACE: usize = "Z10-Z26 ".len();
/// The blank bytes that are added at a time.
const BLANKS: usize = 4096;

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
///
/// They overwrite blanks, which are cut off when it is dropped. This crate is optimised for size, and so appending to
/// a `Vec` would cost several calls for each field.
pub(super) struct Rows<'a> {
    bytes: &'a mut Vec<u8>,
    written: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn of(observed: &'a mut Observed, file: RowFile) -> Self {
        Self::after(observed.rows.entry(file).or_default())
    }

    fn after(bytes: &'a mut Vec<u8>) -> Self {
        Self { written: bytes.len(), bytes }
    }

    /// At least this many bytes after those written.
    #[inline(always)]
    fn blanks(&mut self, length: usize) -> &mut [u8] {
        while self.bytes.len() < self.written + length {
            self.bytes.extend_from_slice(&[0; BLANKS]);
        }
        &mut self.bytes[self.written..]
    }

    /// Adds text that is already a [`field`].
    #[inline(always)]
    pub(super) fn text(&mut self, field: &str) -> &mut Self {
        let blanks = self.blanks(field.len() + 1);
        blanks[..field.len()].copy_from_slice(field.as_bytes());
        blanks[field.len()] = b',';
        self.written += field.len() + 1;
        self
    }

    #[inline(always)]
    pub(super) fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub(super) fn cell(&mut self, cell: Cell) -> &mut Self {
        self.fleet(&[Place::new(cell, Axis::Horizontal, 1)])
    }

    /// Writes a fleet as its `Display` does.
    pub(super) fn fleet(&mut self, fleet: &[Place]) -> &mut Self {
        let (text, mut end) = (self.blanks(LONGEST_PLACE * fleet.len()), 0);
        for place in fleet {
            if place.length() > 1 {
                end += write_cell(&mut text[end..], place.start(), b'-');
            }
            end += write_cell(&mut text[end..], place.end(), b' ');
        }
        text[end - 1] = b',';
        self.written += end;
        self
    }

    #[inline]
    pub(super) fn end(&mut self) {
        self.bytes[self.written - 1] = b'\n';
    }
}

impl Drop for Rows<'_> {
    fn drop(&mut self) {
        self.bytes.truncate(self.written);
    }
}

/// Writes a cell and the byte after it, and returns their length. Always writing two digits needs no branch.
#[inline(always)]
fn write_cell(text: &mut [u8], cell: Cell, after: u8) -> usize {
    const DIGITS: &[u8; 2 * Board::MAX_SIDE] = b"1 2 3 4 5 6 7 8 9 1011121314151617181920212223242526";
    let (text, column) = (&mut text[..4], cell.column());
    [text[0], text[1], text[2]] = [b'A' + cell.row() as u8, DIGITS[2 * column], DIGITS[2 * column + 1]];
    let length = 2 + usize::from(column >= 9);
    text[length] = after;
    length + 1
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Fleet, Rules};

    use super::*;

    #[test]
    fn a_fleet_is_written_as_it_is_displayed() {
        let rules = Rules::builder().board(Board::new(26, 26).unwrap()).lengths([2, 1, 3]).build().unwrap();
        let (fleet, mut text) = (Fleet::parse("A9-A10 Z26 X20-Z20", &rules).unwrap(), Vec::new());
        Rows::after(&mut text).text(&field("a:b=1,c=2")).number(676).fleet(fleet.places()).end();
        assert_eq!(String::from_utf8(text).unwrap(), format!("\"a:b=1,c=2\",676,{fleet}\n"));
    }

    #[test]
    fn every_cell_is_written_as_it_is_displayed() {
        for cell in Board::new(26, 26).unwrap().cells() {
            let mut text = Vec::new();
            Rows::after(&mut text).cell(cell).end();
            assert_eq!(String::from_utf8(text).unwrap(), format!("{cell}\n"));
        }
    }

    #[test]
    fn a_field_may_be_longer_than_the_blanks_and_none_is_left_behind() {
        let (long, mut text) = ("x".repeat(3 * BLANKS), b"first\n".to_vec());
        Rows::after(&mut text).text(&long).text("").end();
        assert_eq!(String::from_utf8(text).unwrap(), format!("first\n{long},\n"));
    }
}
