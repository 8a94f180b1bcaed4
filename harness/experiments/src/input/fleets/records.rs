//! The fields of a sheet's rows.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord, Trim};

/// How many lines one quoted field may run to.
const MOST_LINES: usize = 100;

/// Reads one row at a time, since titles, comments and markdown may lie between them.
pub(super) struct Records {
    pub(super) delimiter: char,
    reader: Reader<Cursor<String>>,
}

impl Records {
    pub(super) fn new(delimiter: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true).trim(Trim::All);
        Self { delimiter, reader: builder.from_reader(Cursor::default()) }
    }

    /// The fields of the row that a text starts with, and the bytes that it takes.
    fn first(&mut self, text: &str) -> (StringRecord, usize) {
        let mut fields = StringRecord::new();
        text.clone_into(self.reader.get_mut().get_mut());
        let read = (self.reader.seek_raw(SeekFrom::Start(0), Position::new()))
            .and_then(|()| self.reader.read_record(&mut fields));
        read.expect("rows of any length can be read from a string");
        (fields, self.reader.position().byte() as usize)
    }

    pub(super) fn fields(&mut self, row: &str) -> StringRecord {
        // People type a space after a comma, and then a quote would not open a field.
        if row.contains(" \"") {
            let delimiter = self.delimiter;
            let parts = row.split(delimiter).map(|part| part.trim_start_matches(' '));
            return self.first(&parts.collect::<Vec<_>>().join(&delimiter.to_string())).0;
        }
        self.first(row).0
    }

    /// The row that a text starts with, through any line breaks in quotes.
    pub(super) fn whole_row<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text.split_inclusive('\n').take(MOST_LINES).map(str::len).sum();
        let window = &text[..text.floor_char_boundary(super::MOST_TEXT.min(end))];
        window[..self.first(window).1].trim_end_matches('\n')
    }
}
