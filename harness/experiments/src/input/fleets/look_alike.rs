//! Characters that look like a cell's, and are not. Without their names, an error about them is baffling.

use super::tokens::words;

/// A script, its letters that look Latin, and the Latin ones.
const LETTERS: [(&str, &str, &str); 2] = [
    ("Cyrillic", "АВСЕНІЈКМОРЅТХУасеіјорѕху", "ABCEHIJKMOPSTXYaceijopsxy"),
    ("Greek", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEZHIKMNOPTYXo"),
];
/// How far the full-width forms of East Asian keyboards lie from ASCII.
const FULL_WIDTH: u32 = 0xfee0;

/// Names the first look-alike in a word as short as a cell. `Al` may be a name, unless the text `is_ship`.
pub(super) fn find(text: &str, is_ship: bool) -> Option<String> {
    words(text)
        .filter(|word| word.chars().count() <= 3 && (is_ship || word.contains(char::is_numeric)))
        .find_map(|word| foreign(word).or_else(|| for_digit(word)))
}

fn foreign(word: &str) -> Option<String> {
    let odd = word.chars().find(|c| !c.is_ascii()).filter(|_| word.contains(char::is_numeric))?;
    let twin = LETTERS.iter().find_map(|&(script, letters, latin)| {
        letters.chars().zip(latin.chars()).find(|&(letter, _)| letter == odd).map(|(_, twin)| (script, twin))
    });
    let narrow = u32::from(odd).checked_sub(FULL_WIDTH).and_then(char::from_u32).filter(char::is_ascii);
    let (script, twin) = twin.or(narrow.map(|twin| ("full-width", twin)))?;
    let code = u32::from(odd);
    Some(format!(
        "{word} has the {script} letter {odd} (U+{code:04X}), a look-alike of {twin}: type the Latin {twin}"
    ))
}

fn for_digit(word: &str) -> Option<String> {
    let number = word.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let (letter, digit) = match number {
        "1O" | "1o" | "2O" | "2o" => (&number[1..], 0),
        "l" | "I" | "l0" | "I0" | "lO" | "IO" => (&number[..1], 1),
        _ => return None,
    };
    Some(format!("{word} has the letter {letter}, a look-alike of the digit {digit}: type the digit"))
}
