use std::{fmt, str::FromStr};

use crate::{Cell, Place, suggest};

/// A word that is not a value of a setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {setting} rule {found:?}: {advice}")]
pub struct ParseSettingError {
    setting: &'static str,
    found: String,
    advice: String,
}

/// Declares a setting once, with the word that users write for each value.
macro_rules! setting {
    ($(#[$doc:meta])* $type:ident $setting:literal { $($(#[$value_doc:meta])* $value:ident $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type {
            $($(#[$value_doc])* $value,)+
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// The word that users write.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $word,)+
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $type {
            type Err = ParseSettingError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text.trim().to_ascii_lowercase().replace('_', "-").as_str() {
                    $($word => Ok(Self::$value),)+
                    _ => Err(ParseSettingError {
                        setting: $setting,
                        found: text.to_owned(),
                        advice: suggest(text, [$($word),+]),
                    }),
                }
            }
        }
    };
}

setting! {
    /// How close two ships may lie.
    Touching "touching" {
        /// Side by side.
        Any "any",
        /// Corner to corner, but not side by side.
        Corners "corners",
        /// With water all round each ship.
        None "none",
    }
}

setting! {
    /// What a shooter is told.
    Answers "answers" {
        /// Hit or miss.
        Hit "hit",
        /// Also that a ship sank.
        Sunk "sunk",
        /// Also the sunk ship's name.
        SunkName "sunk-name",
        /// Also the name of each ship hit.
        HitName "hit-name",
    }
}

setting! {
    /// Whether a sunk ship's cells are told.
    Wrecks "wrecks" {
        /// They are not.
        Hidden "hidden",
        /// They come with its sinking.
        Shown "shown",
    }
}

setting! {
    /// How players take turns.
    Turns "turns" {
        /// One shot a turn.
        Single "single",
        /// A turn lasts until a miss.
        AgainOnHit "again-on-hit",
        /// One shot for each of the player's own ships afloat, or a fixed number, answered together.
        Salvo "salvo",
    }
}

impl Touching {
    /// The rule in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Any => "ships may lie side by side",
            Self::Corners => "ships may touch only at their corners",
            Self::None => "ships may not touch",
        }
    }

    /// Whether two ships may lie in these places.
    #[inline]
    pub fn allows(self, one: Place, other: Place) -> bool {
        self.allows_gap(one.distance(other))
            || !(one.is_line() && other.is_line()) && self.allows_each_cell(one, other)
    }

    /// The rules that keep ships further apart than this one, the strictest last.
    pub fn stricter(self) -> &'static [Self] {
        &Self::ALL[self as usize + 1..]
    }

    /// The strictest rule that some ships keep. They must not overlap.
    pub fn kept_by(ships: &[Place]) -> Self {
        let is_kept = |rule: &Self| {
            (0..ships.len()).all(|ship| ships[..ship].iter().all(|&other| rule.allows(ships[ship], other)))
        };
        [Self::None, Self::Corners].into_iter().find(is_kept).unwrap_or(Self::Any)
    }

    /// Shapes can keep clear of each other although the boxes round them do not.
    fn allows_each_cell(self, one: Place, other: Place) -> bool {
        let gap = |a: Cell, b: Cell| (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
        one.cells().all(|a| other.cells().all(|b| self.allows_gap(gap(a, b))))
    }

    #[inline]
    fn allows_gap(self, (rows, columns): (usize, usize)) -> bool {
        match self {
            Self::Any => rows + columns > 0,
            Self::Corners => rows + columns > 1,
            Self::None => rows.max(columns) > 1,
        }
    }
}

impl Turns {
    /// The rule in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Single => "one shot a turn",
            Self::AgainOnHit => "a turn lasts until a miss",
            Self::Salvo => "a volley a turn",
        }
    }
}

impl Answers {
    /// The rule in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Hit => "only hit or miss",
            Self::Sunk => "hit, miss or sunk, with no names",
            Self::SunkName => "a ship is named when it sinks",
            Self::HitName => "a ship is named whenever it is hit",
        }
    }

    /// Whether a sinking is announced.
    #[inline]
    pub fn announces_sinkings(self) -> bool {
        self != Self::Hit
    }

    /// Whether a sinking comes with the ship's name.
    #[inline]
    pub fn names_sinkings(self) -> bool {
        matches!(self, Self::SunkName | Self::HitName)
    }

    /// Whether a hit comes with the ship's name.
    #[inline]
    pub fn names_hits(self) -> bool {
        self == Self::HitName
    }
}
