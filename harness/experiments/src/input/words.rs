//! Values that are one of a few words.

use std::{fmt, str::FromStr};

use gunnery_engine::suggest;

/// The meaning of a word in any letter case.
pub(crate) fn one_of<T: Copy>(text: &str, meanings: &[(&str, T)]) -> Result<T, String> {
    let found = meanings.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    let advice = || suggest(text, meanings.iter().map(|&(word, _)| word));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| format!("it cannot be {text:?}: {}", advice()))
}

/// Whether a switch is on.
pub(crate) struct YesOrNo(pub(crate) bool);

impl FromStr for YesOrNo {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        one_of(text, &[("true", true), ("false", false), ("yes", true), ("no", false)]).map(Self)
    }
}

impl fmt::Display for YesOrNo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
