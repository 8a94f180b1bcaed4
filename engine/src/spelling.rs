//! Words for people: names that they misspelt, and numbers.

use std::fmt::Display;

/// The advice that ends an "unknown name" error: the name that was misspelt or cut short, or else all of them.
///
/// ```
/// use gunnery_engine::suggest;
///
/// assert_eq!(suggest("denisty", ["random", "density"]), "did you mean \"density\"?");
/// assert_eq!(suggest("salvo:3", ["classic", "salvo"]), "choose from classic, salvo");
/// ```
pub fn suggest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // No name is this long, and comparing costs the product of the two lengths.
    let found = found.trim().chars().take(100).collect::<String>().to_lowercase();
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&found, &name.to_lowercase());
    let meant = known.iter().filter(|name| is_slip(&found, &name.to_lowercase()));
    match meant.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("did you mean {nearest:?}?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("choose from {}", known.join(", ")),
    }
}

/// Whether some text differs from a name as by a slip. A number or a word more asks for something else.
fn is_slip(found: &str, name: &str) -> bool {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let is_cut_short = found.len() >= 3 && name.starts_with(found);
    // One slip in a short name, and two in a long one.
    let is_misspelt = strsim::damerau_levenshtein(found, name) <= (name.len() / 3).clamp(1, 2);
    let has_addition = found.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    is_cut_short || is_misspelt && digits(found) == digits(name) && !has_addition
}

/// An integer with commas between its thousands.
pub fn grouped(integer: impl Display) -> String {
    let text = integer.to_string();
    let digits = text.trim_start_matches('-');
    let mut grouped = text[..text.len() - digits.len()].to_owned();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// A number and a regular noun: "1 game", "2,000 games".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slip_gets_a_suggestion() {
        let known = ["classic", "salvo", "salvo-hidden", "admiral", "admiral2"];
        for (found, meant) in [
            ("Clasic", "classic"),
            ("slavo", "salvo"),
            ("salvo_hiden", "salvo-hidden"),
            ("class", "classic"),
            ("admirl2", "admiral2"),
        ] {
            assert_eq!(suggest(found, known), format!("did you mean {meant:?}?"));
        }
        for other in
            ["salvo:3", "salvo3", "salvo-n", "salvo-shown", "classic+8x8", "classic-salvo", "admiral3", "x"]
        {
            assert!(suggest(other, known).starts_with("choose from classic, "), "{other}");
        }
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, -1000, 123_456_789].map(grouped), ["0", "999", "-1,000", "123,456,789"]);
        assert_eq!([counted(1, "game"), counted(2000, "game")], ["1 game", "2,000 games"]);
    }
}
