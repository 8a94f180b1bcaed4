//! TOML files of rules and settings. They are small, but for the `[fleets]` table that a stored run may end with.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use serde::Deserialize;
use toml::de::{DeTable, ValueDeserializer};
use toml_parser::{Source, lexer::TokenKind};

use super::text::{decode, tidy, toml_error, too_large, unreadable};
use crate::Error;

/// Parsing TOML can take a hundred times the memory of its text.
const MOST_BYTES: u64 = 1 << 20;
const MOST_PATHS: usize = 10_000;
const LONGEST_PATH: usize = 8192;
/// Shapes are written cell by cell, and may fill the largest board.
const LONGEST_FLEET: u64 = 4096;

type Fleets = BTreeMap<String, Vec<String>>;

/// A file of rules or settings, and the fleets stored in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SettingsText {
    /// Valid TOML, with the file's own line numbers. Only a small file's `fleets` table is still in it.
    pub(crate) text: String,
    /// The `fleets` table: fleets in their notation, by the path that they were read from.
    pub(crate) fleets: BTreeMap<String, Vec<String>>,
}

/// Reads a TOML file and leaves its strings as they are. `what` names it, as in "rules file".
pub(crate) fn read_settings(path: &Path, what: &str) -> Result<SettingsText, Error> {
    let file =
        File::open(path).map_err(|error| unreadable(path, what, format!("{error}; check the path")))?;
    SettingsText::read(file, path, what)
}

impl SettingsText {
    /// Refuses what is not TOML, or is over 1 MB without a last table `[fleets]` as runs store it.
    pub(crate) fn read(mut file: impl Read, path: &Path, what: &str) -> Result<Self, Error> {
        let refuse = |cause: String| unreadable(path, what, cause);
        let mut head = Vec::new();
        let read = file.by_ref().take(MOST_BYTES + 1).read_to_end(&mut head);
        let is_large = read.map_err(|error| refuse(format!("{error}; check the path")))? as u64 > MOST_BYTES;
        let (settings, table) = if is_large {
            split(&head).ok_or_else(|| refuse(too_large(MOST_BYTES)))?
        } else {
            (&*head, &[][..])
        };

        let text = tidy_between_strings(&decode(settings).map_err(refuse)?);
        let at_line = |error| toml_error(path, &text, &error);
        let root = DeTable::parse(&text).map_err(at_line)?.into_inner();
        let inline = root.into_iter().find(|(key, _)| key.get_ref().trim().eq_ignore_ascii_case("fleets"));
        let fleets = match inline {
            _ if is_large => read_table(&mut BufReader::new(table.chain(file))).map_err(|error| {
                refuse(format!("its [fleets] table is damaged ({error}); restore the file"))
            })?,
            Some((_, value)) => Fleets::deserialize(ValueDeserializer::from(value)).map_err(at_line)?,
            None => Fleets::new(),
        };
        Ok(Self { text, fleets })
    }
}

/// What comes before the line `[fleets]`, and what comes after it.
fn split(head: &[u8]) -> Option<(&[u8], &[u8])> {
    let (mut end, mut found) = (0, None);
    for line in head.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        if line.trim_ascii() == b"[fleets]" {
            found = Some((&head[..end - line.len()], &head[end..]));
        }
    }
    found
}

/// Mends what a word processor or a web page does to TOML. A string may be a path, so it stays as it is.
fn tidy_between_strings(text: &str) -> String {
    let mend = |token: toml_parser::lexer::Token| {
        let part = &text[token.span().start()..token.span().end()];
        match token.kind() {
            TokenKind::Atom if part.starts_with("```") => String::new(),
            TokenKind::Atom => tidy(part).replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'"),
            _ => part.to_owned(),
        }
    };
    Source::new(text).lex().map(mend).collect()
}

/// Reads lines of `"path" = ["A1-A5 B1-B4", ...]`. The TOML library would need gigabytes for a long one.
fn read_table(input: &mut impl BufRead) -> io::Result<Fleets> {
    // The fleets stay packed until all are read, so that a damaged file costs no more than its size.
    let mut packed = BTreeMap::new();
    while let Some(first) = next_mark(input)? {
        let path = read_path(first, input)?;
        if packed.insert(path, read_list(input)?).is_some() || packed.len() > MOST_PATHS {
            return Err(io::Error::other("a path is repeated, or there are too many"));
        }
    }
    let unpack = |list: String| list.split_terminator('"').map(str::to_owned).collect();
    let mut fleets = Fleets::new();
    fleets.extend(packed.into_iter().map(|(path, list)| (path, unpack(list))));
    Ok(fleets)
}

/// Reads a key, and the bracket that opens its list.
fn read_path(first: u8, input: &mut impl BufRead) -> io::Result<String> {
    let mut line = vec![first];
    while input.take((LONGEST_PATH - line.len()) as u64).read_until(b'[', &mut line)? > 0 {
        let table = str::from_utf8(&line).ok().and_then(|line| toml::from_str(&format!("{line}]")).ok());
        if let Some((path, _)) =
            table.filter(|table: &Fleets| table.len() == 1).and_then(|table| table.into_iter().next())
        {
            return Ok(path);
        }
    }
    Err(io::Error::other("a line does not start with a path and a list"))
}

/// Reads to the end of a list. Each fleet keeps its closing quote.
fn read_list(input: &mut impl BufRead) -> io::Result<String> {
    let is_notation = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-' | b'/');
    let mut list = Vec::new();
    loop {
        let start = list.len();
        match next_mark(input)? {
            Some(b']') => return String::from_utf8(list).map_err(io::Error::other),
            Some(b',') => continue,
            Some(b'"') => input.take(LONGEST_FLEET).read_until(b'"', &mut list)?,
            _ => return Err(io::Error::other("a list is cut short, or holds more than fleets")),
        };
        if !matches!(&list[start..], [fleet @ .., b'"'] if fleet.len() > 1 && fleet.iter().all(is_notation)) {
            return Err(io::Error::other("a fleet is cut short, or is no fleet"));
        }
    }
}

/// The next byte that is not white space.
fn next_mark(input: &mut impl BufRead) -> io::Result<Option<u8>> {
    input.bytes().find(|byte| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<SettingsText, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        read_settings(file.path(), "settings file").map_err(|error| error.to_string())
    }

    fn stored(fleets_in_each: usize) -> (String, Fleets) {
        let list = vec!["A1-A5 C3-F3 H2-H4 E7-G7 J9/J10/I9".to_owned(); fleets_in_each];
        let paths = ["plain", "9.41\u{202f}AM\u{200b}.csv", "a \"b\" = [c]\\d", "two\nlines", "é's"];
        let fleets: Fleets = paths.map(|path| (path.to_owned(), list.clone())).into();
        let table = toml::to_string(&BTreeMap::from([("fleets", &fleets)])).unwrap();
        (format!("games = 5\n\n{table}"), fleets)
    }

    #[test]
    fn stored_fleets_read_back_at_any_size() {
        for size in [2, 8_000] {
            let (text, fleets) = stored(size);
            let settings = read(&text).unwrap();
            assert!(settings.text.starts_with("games = 5\n") && settings.text.len() < 1_000);
            assert!(settings.fleets == fleets, "{size}");
        }
    }

    #[test]
    fn a_large_file_is_refused_unless_its_bulk_is_stored_fleets() {
        let (whole, _) = stored(8_000);
        let ones = "1,".repeat(600_000);
        for (text, cause) in [
            (format!("fleet = [{ones}]"), "over 1 MB"),
            (format!("[fleets]\na = [{ones}]"), "more than fleets"),
            (format!("[fleets]\n{ones}"), "a path and a list"),
            (whole[..whole.len() - 9].to_owned(), "cut short"),
            (format!("{whole}[rules]\nboard = \"8x8\"\n"), "damaged"),
            (format!("fleet = {}", "[".repeat(50_000)), "line 1"),
        ] {
            assert!(read(&text).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn pasted_marks_are_mended_only_outside_strings() {
        let settings = read("\u{200b}a\u{a0}= “b c”\nd = \"e\u{202f}“f”\"\n").unwrap();
        assert_eq!(read("```toml\na = 1\n```\n").unwrap().text, "\na = 1\n\n");
        assert_eq!(settings.text, "a = \"b c\"\nd = \"e\u{202f}“f”\"\n");
    }
}
