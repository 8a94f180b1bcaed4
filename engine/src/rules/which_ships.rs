use super::{Kind, Rules};
use crate::suggest;

/// Some of the rules' ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichShips {
    /// Those with so many cells.
    Length(usize),
    /// Those with one name.
    Kind(Kind),
}

impl WhichShips {
    /// The ships with this name, in any letter case.
    ///
    /// # Errors
    /// A sentence that says what the names are, if no ship has it.
    pub fn named(name: &str, rules: &Rules) -> Result<Self, String> {
        let advice = || suggest(name, rules.kinds().iter().map(|&kind| rules.ship_name(kind)));
        rules
            .kind_named(name)
            .map(Self::Kind)
            .ok_or_else(|| format!("no ship is named {name:?}: {}", advice()))
    }

    /// The cells in each.
    #[inline]
    pub fn length(self) -> usize {
        match self {
            Self::Length(length) => length,
            Self::Kind(kind) => kind.length(),
        }
    }

    /// Whether the ships of a kind are among them.
    #[inline]
    pub fn includes(self, kind: Kind) -> bool {
        match self {
            Self::Length(length) => kind.length() == length,
            Self::Kind(own) => kind == own,
        }
    }
}

impl From<usize> for WhichShips {
    fn from(length: usize) -> Self {
        Self::Length(length)
    }
}

impl From<Kind> for WhichShips {
    fn from(kind: Kind) -> Self {
        Self::Kind(kind)
    }
}
