//! Text files, in whatever encoding an editor or a spreadsheet saved them.

use std::{fs::File, io::Read, path::Path};

use crate::{Error, text::printable};

const MOST_MEGABYTES: u64 = 64;
/// What Windows-1252 has from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads a file as text with `\n` line ends. `what` names it in errors, as in "rules file".
pub fn read_text(path: &Path, what: &str) -> Result<String, Error> {
    let limit = MOST_MEGABYTES << 20;
    let mut bytes = Vec::new();
    let text = match File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(format!("{error}; check the path")),
        Ok(size) if size as u64 > limit => {
            Err(format!("it is over {MOST_MEGABYTES} MB; give a smaller file"))
        }
        Ok(_) => decode(&bytes).ok_or_else(|| "it is not text; save it as plain text or CSV".to_owned()),
    };
    text.map_err(|cause| Error::input(format!("cannot read the {what} {}: {cause}", shown(path))))
}

/// A path as errors print it.
pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// An error at a byte of a file's text, with the line that holds it.
pub(super) fn error_at(path: &Path, text: &str, offset: usize, cause: &str) -> Error {
    let before = &text[..text.floor_char_boundary(offset.min(text.trim_end().len()))];
    let number = before.matches('\n').count();
    let line = text.lines().nth(number).unwrap_or_default();
    let [cause, line] =
        [(cause, 400), (line.trim(), 160)].map(|(text, most)| match text.char_indices().nth(most) {
            Some((end, _)) => format!("{}...", printable(&text[..end])),
            None => printable(text).into_owned(),
        });
    Error::input(format!("{}, line {}: {cause}\n  {line}", shown(path), number + 1))
}

/// An error in a TOML file, with its line.
pub fn toml_error(path: &Path, text: &str, error: &toml::de::Error) -> Error {
    error_at(path, text, error.span().map_or(0, |span| span.start), error.message())
}

fn decode(bytes: &[u8]) -> Option<String> {
    let text = match bytes {
        // Without a byte-order mark, the zero half of a first ASCII character gives UTF-16 away.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).map_or_else(|_| windows_1252(bytes), str::to_owned),
    };
    // Marks and spaces that nobody can see are pasted in from web pages, or left by joining files.
    let text = text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\u{feff}', '\u{200b}'], "").replace(['\u{a0}', '\u{202f}'], " ");
    (!text.contains('\0')).then_some(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, rest) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<_, _>>();
    text.ok().filter(|_| rest.is_empty())
}

fn windows_1252(bytes: &[u8]) -> String {
    let special = |byte: u8| WINDOWS_1252.chars().nth(byte.checked_sub(0x80)?.into());
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.iter().map(|&byte| special(byte).unwrap_or(byte.into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 6] = [
            "\u{feff}A1–A2\r\né\r\n".into(),
            "A1–A2\ré\r\x1a".into(),
            b"A1\x96A2\n\xe9\n".into(),
            wide("\u{feff}A1–A2\r\né\r\n", u16::to_le_bytes),
            wide("\u{feff}A1–A2\né\n", u16::to_be_bytes),
            wide("A1–A2\né\n", u16::to_le_bytes),
        ];
        saved.iter().for_each(|bytes| assert_eq!(decode(bytes).as_deref(), Some("A1–A2\né\n"), "{bytes:?}"));
    }

    #[test]
    fn a_workbook_is_not_text() {
        assert_eq!(decode(b"PK\x03\x04\x14\0\x06\0\x08"), None);
    }
}
