//! Keeps users' text as text, and spells numbers for people.

use std::borrow::Cow;

pub use gunnery_engine::{counted, grouped};

/// The text with escapes, line breaks and marks that reverse it spelt out, so that it cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unprintable =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(unprintable) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if unprintable(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// The text as a CSV field that no spreadsheet takes for a formula. It is not yet quoted.
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    // Where lists are separated by semicolons, a spreadsheet starts a new cell after each one.
    if !text.split(';').any(is_formula) {
        return text;
    }
    let guard = |cell: &str| format!("{}{cell}", if is_formula(cell) { "'" } else { "" });
    text.split(';').map(guard).collect::<Vec<_>>().join(";").into()
}

/// A field without the quotes that [`spreadsheet_safe`] added.
pub fn unguarded(field: &str) -> Cow<'_, str> {
    if !field.contains('\'') {
        return Cow::Borrowed(field);
    }
    let cells =
        field.split(';').map(|cell| cell.strip_prefix('\'').filter(|it| is_formula(it)).unwrap_or(cell));
    cells.collect::<Vec<_>>().join(";").into()
}

fn is_formula(cell: &str) -> bool {
    let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A path as a result folder stores it: with `/`, which every system reads.
pub(crate) fn portable(path: &std::path::Path) -> String {
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_line_breaks_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\n\u{202e}é"), "a\\u{1b}[2J\\n\\u{202e}é");
    }

    #[test]
    fn no_cell_of_a_spreadsheet_starts_a_formula() {
        for (text, safe) in [
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("\t=1", "\\t=1"),
            ("boat;-2", "boat;'-2"),
            ("parity:smart=true", "parity:smart=true"),
        ] {
            assert_eq!(spreadsheet_safe(text), safe);
        }
    }

    #[test]
    fn only_the_guard_is_taken_off_a_field() {
        for text in ["=1+1", " @SUM(A1)", "boat;-2", "'tis", "a'-b", "plain"] {
            assert_eq!(unguarded(&spreadsheet_safe(text)), text);
        }
    }
}
