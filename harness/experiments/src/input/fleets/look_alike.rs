//! Characters that look like a cell's, and are not. Without their names, an error about them is baffling.

use super::tokens::words;

/// Names the first look-alike in a word that is like a cell. `Al` may be a name, unless the text `is_ship`.
pub(super) fn find(text: &str, is_ship: bool) -> Option<String> {
    words(text).filter(|word| is_ship || word.contains(char::is_numeric)).find_map(|word| {
        let first = word.chars().next()?;
        let number = &word[first.len_utf8()..];
        let for_digit = |letter, digit| {
            format!("{word} has the letter {letter}, a look-alike of the digit {digit}: type the digit")
        };
        let script = match (first, number) {
            ('A'..='Z' | 'a'..='z', "1O" | "1o" | "2O" | "2o") => return Some(for_digit(&number[1..], 0)),
            ('A'..='Z' | 'a'..='z', "l" | "I" | "l0" | "I0" | "lO" | "IO") => {
                return Some(for_digit(&number[..1], 1));
            }
            _ if number.is_empty() || !number.chars().all(char::is_numeric) => return None,
            ('Ѐ'..='џ', _) => "Cyrillic",
            ('Α'..='ω', _) => "Greek",
            ('Ａ'..='ｚ', _) => "full-width",
            _ => return None,
        };
        Some(format!(
            "{word} has the {script} letter {first} (U+{:04X}), a look-alike: type a Latin one",
            u32::from(first)
        ))
    })
}
