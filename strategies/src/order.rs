use std::{fmt, str::FromStr};

/// The order in which games take the fleets of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// From the top, in turn.
    File,
    /// In a seeded order, which is new for each pass and each side of a duel.
    Shuffled,
}

impl FromStr for Order {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |order: &Self| order.to_string().eq_ignore_ascii_case(text);
        [Self::File, Self::Shuffled].into_iter().find(is_named).ok_or("the order is file or shuffled")
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::File { "file" } else { "shuffled" })
    }
}
