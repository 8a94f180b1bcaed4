//! Text files, in whatever encoding an editor or a spreadsheet saved them.

use std::{borrow::Cow, fmt::Display, fs::File, io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Error, text::printable};

/// Reads a file as text with `\n` line ends. `what` names it, as in "rules file".
///
/// Every character that a TOML string can hold is kept; [`tidy`] deals with those that nobody can see.
///
/// # Errors
///
/// If the file cannot be read, has more than `most_bytes`, or is not text.
pub fn read_text(path: &Path, what: &str, most_bytes: u64) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let text = match File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(format!("{error}; check the path")),
        Ok(size) if size as u64 > most_bytes => Err(too_large(most_bytes)),
        Ok(_) => decode(&bytes),
    };
    text.map_err(|cause| unreadable(path, what, cause))
}

/// The text without invisible marks, and with plain spaces. Both get pasted in from web pages.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let is_invisible = |c: char| {
        matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
            || matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
    };
    let is_odd_space = |c: char| !c.is_ascii() && c.is_whitespace();
    if text.is_ascii() || !text.contains(|c| is_invisible(c) || is_odd_space(c)) {
        return Cow::Borrowed(text);
    }
    text.chars().filter(|&c| !is_invisible(c)).map(|c| if is_odd_space(c) { ' ' } else { c }).collect()
}

/// The text of some bytes, or why they have none.
pub(super) fn decode(bytes: &[u8]) -> Result<String, String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err("it is not text in a known encoding; save it as plain text or CSV, in UTF-8".to_owned());
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn too_large(most_bytes: u64) -> String {
    format!("it is over {} MB; give a smaller file", most_bytes >> 20)
}

pub(super) fn unreadable(path: &Path, what: &str, cause: impl Display) -> Error {
    Error::input(format!("cannot read the {what} {}: {cause}", shown(path)))
}

/// A path as errors print it.
pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// The number, from 1, of the line that holds a byte.
pub(super) fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset.min(text.trim_end().len())).filter(|&byte| byte == b'\n').count()
}

/// An error at a byte of a file's text, with the line that holds it.
pub(super) fn error_at(path: &Path, text: &str, offset: usize, cause: &str) -> Error {
    let before = &text[..text.floor_char_boundary(offset.min(text.trim_end().len()))];
    let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
    let [cause, line] =
        [(cause, 400), (line.trim(), 160)].map(|(text, most)| match text.char_indices().nth(most) {
            Some((end, _)) => format!("{}...", printable(&text[..end])),
            None => printable(text).into_owned(),
        });
    Error::input(format!("{}, line {}: {cause}\n  {line}", shown(path), line_number(text, offset)))
}

/// An error in a TOML file, with its line.
pub fn toml_error(path: &Path, text: &str, error: &toml::de::Error) -> Error {
    error_at(path, text, error.span().map_or(0, |span| span.start), error.message())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 5] = [
            "\u{feff}A1–A2\r\ncafé\r\n".into(),
            "A1–A2\rcafé\r".into(),
            b"A1\x96A2\ncaf\xe9\n".into(),
            wide("\u{feff}A1–A2\r\ncafé\r\n", u16::to_le_bytes),
            wide("\u{feff}A1–A2\ncafé\n", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok("A1–A2\ncafé\n"), "{bytes:?}");
        }
    }

    #[test]
    fn the_dashes_of_a_windows_file_are_not_taken_for_another_script() {
        let bytes = b"A1\x96A5 C3\x96F3 H2\x96H4 E7\x96G7 J9\x96J10\n".repeat(3);
        assert_eq!(decode(&bytes), Ok("A1–A5 C3–F3 H2–H4 E7–G7 J9–J10\n".repeat(3)));
    }

    #[test]
    fn a_workbook_is_not_text() {
        assert!(decode(b"PK\x03\x04\x14\0\x06\0\x08").unwrap_err().contains("not text"));
    }

    #[test]
    fn invisible_marks_go_only_when_tidied() {
        let text = decode("a\u{202f}b\u{200b}\u{feff}c".as_bytes()).unwrap();
        assert_eq!((text.chars().count(), &*tidy(&text)), (6, "a bc"));
    }
}
