//! The shots in a Salvo volley, as `--salvo-size` and a rules file give them.

use std::{fmt, str::FromStr};

use gunnery_engine::Rules;

/// A fixed number, or with `None` one for each ship afloat, which is written `afloat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SalvoSize(pub Option<usize>);

impl FromStr for SalvoSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "afloat" | "none" => Ok(Self(None)),
            number => number.parse().map(|size| Self(Some(size))).map_err(|_| {
                let most = Rules::MAX_SALVO_SIZE;
                format!("{text:?} is not a salvo size: give from 1 to {most}, or afloat for a shot for each ship afloat")
            }),
        }
    }
}

impl fmt::Display for SalvoSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(size) => size.fmt(f),
            None => f.pad("afloat"),
        }
    }
}
