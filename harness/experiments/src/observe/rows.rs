//! CSV rows, written several times faster than `format!` would.

use gunnery_engine::{Board, Cell, Place};

const LONGEST_PLACE: usize = "Z10-Z26 ".len();

/// The end of a file, to which fields are added.
pub(super) struct Rows<'a>(&'a mut Vec<u8>);

/// Some fields that many rows share.
pub(super) struct Fields<'a> {
    text: &'a [u8],
    /// The same with spare bytes after it, if it fits. A copy of fixed length needs no call.
    padded: Option<[u8; 32]>,
}

impl<'a> Fields<'a> {
    /// From what a [`Rows`] wrote.
    pub(super) fn new(text: &'a [u8]) -> Self {
        let padded = (text.len() <= 32).then(|| std::array::from_fn(|at| text.get(at).copied().unwrap_or(0)));
        Self { text, padded }
    }
}

impl<'a> Rows<'a> {
    /// Rows that follow these bytes.
    pub(super) fn after(bytes: &'a mut Vec<u8>) -> Self {
        Self(bytes)
    }

    /// Adds text, which the caller has quoted if it needs that.
    #[inline(always)]
    pub(super) fn text(&mut self, field: &str) -> &mut Self {
        if !field.is_empty() {
            self.0.extend_from_slice(field.as_bytes());
        }
        self.0.push(b',');
        self
    }

    #[inline(always)]
    pub(super) fn fields(&mut self, fields: &Fields<'_>) -> &mut Self {
        match &fields.padded {
            Some(padded) => return self.first_of(padded, fields.text.len()),
            None => self.0.extend_from_slice(fields.text),
        }
        self
    }

    /// Adds only so many of these bytes.
    #[inline(always)]
    fn first_of<const N: usize>(&mut self, bytes: &[u8; N], length: usize) -> &mut Self {
        let end = self.0.len() + length;
        self.0.extend_from_slice(bytes);
        self.0.truncate(end);
        self
    }

    /// Adds a whole number.
    #[inline(always)]
    pub(super) fn number(&mut self, number: u64) -> &mut Self {
        // Most are counts of shots, and a copy of fixed length needs no call.
        let digit = |value: u64| b'0' + value as u8;
        match number {
            0..10 => self.0.extend_from_slice(&[digit(number), b',']),
            10..100 => self.0.extend_from_slice(&[digit(number / 10), digit(number % 10), b',']),
            _ => return self.text(itoa::Buffer::new().format(number)),
        }
        self
    }

    /// Adds a cell as its `Display` writes it.
    #[inline(always)]
    pub(super) fn cell(&mut self, cell: Cell) -> &mut Self {
        let mut text = [0; 4];
        let length = write_cell(&mut text, cell, b',');
        self.first_of(&text, length)
    }

    /// Adds a fleet as its `Display` writes it.
    pub(super) fn fleet(&mut self, fleet: impl ExactSizeIterator<Item = Place> + Clone) -> &mut Self {
        if !fleet.clone().all(Place::is_line) {
            return self.text(&fleet.map(|place| place.to_string()).collect::<Vec<_>>().join(" "));
        }
        let mut end = self.0.len();
        self.0.resize(end + LONGEST_PLACE * fleet.len(), 0);
        let text = &mut self.0[..];
        for place in fleet {
            if place.length() > 1 {
                end += write_cell(&mut text[end..], place.start(), b'-');
            }
            end += write_cell(&mut text[end..], place.end(), b' ');
        }
        text[end - 1] = b',';
        self.0.truncate(end);
        self
    }

    /// Ends a row of at least one field.
    pub(super) fn end(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

/// Writes a cell and the byte after it, and returns their length. Always writing two digits needs no branch.
#[inline(always)]
fn write_cell(text: &mut [u8], cell: Cell, after: u8) -> usize {
    const DIGITS: &[u8; 2 * Board::MAX_SIDE] = b"1 2 3 4 5 6 7 8 9 1011121314151617181920212223242526";
    let (column, is_long) = (cell.column(), cell.column() >= 9);
    let third = if is_long { DIGITS[2 * column + 1] } else { after };
    text[..4].copy_from_slice(&[b'A' + cell.row() as u8, DIGITS[2 * column], third, after]);
    3 + usize::from(is_long)
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Fleet, Rules};

    use super::*;

    #[test]
    fn a_fleet_is_written_as_it_is_displayed_after_what_was_there() {
        let rules = Rules::builder().board(Board::new(26, 26).unwrap()).lengths([2, 1, 3]).build().unwrap();
        let (fleet, mut text) = (Fleet::parse("A9-A10 Z26 X20-Z20", &rules).unwrap(), b"first\n".to_vec());
        Rows::after(&mut text).text("a").number(676).fleet(fleet.places().iter().copied()).text("").end();
        assert_eq!(String::from_utf8(text).unwrap(), format!("first\na,676,{fleet},\n"));
    }

    #[test]
    fn numbers_of_every_length_are_written_as_they_are_displayed() {
        for number in (0..1100).chain([u64::MAX]) {
            let mut text = Vec::new();
            Rows::after(&mut text).number(number).end();
            assert_eq!(String::from_utf8(text).unwrap(), format!("{number}\n"));
        }
    }

    #[test]
    fn every_cell_is_written_as_it_is_displayed() {
        for cell in Board::new(26, 26).unwrap().cells() {
            let mut text = Vec::new();
            Rows::after(&mut text).cell(cell).end();
            assert_eq!(String::from_utf8(text).unwrap(), format!("{cell}\n"));
        }
    }
}
