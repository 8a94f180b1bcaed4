use std::{fmt, str::FromStr};

use gunnery_engine::suggest;

/// An instruction set that this CPU has. It changes speed, and never a game.
///
/// ```
/// use gunnery_strategies::Simd;
///
/// assert_eq!("auto".parse(), Ok(Simd::best()));
/// assert_eq!(Simd::available()[0].to_string(), "off");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(pub(crate) Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    Off,
    Neon,
    Avx2,
    Avx512,
}

/// From slowest to fastest.
const SETS: [(Set, &str); 4] =
    [(Set::Off, "off"), (Set::Neon, "neon"), (Set::Avx2, "avx2"), (Set::Avx512, "avx512")];

/// A word that is not an instruction set of this CPU.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseSimdError(String);

impl Simd {
    /// Portable code that asks nothing of the CPU.
    pub const OFF: Self = Self(Set::Off);

    /// What this CPU has, from slowest to fastest.
    pub fn available() -> Vec<Self> {
        SETS.into_iter().filter(|(set, _)| set.is_available()).map(|(set, _)| Self(set)).collect()
    }

    /// The fastest that this CPU has.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::OFF)
    }
}

impl Set {
    fn is_available(self) -> bool {
        match self {
            Self::Off => true,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => pulp::aarch64::Neon::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => pulp::x86::V3::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => pulp::x86::V4::is_available(),
            _ => false,
        }
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(SETS[self.0 as usize].1)
    }
}

impl FromStr for Simd {
    type Err = ParseSimdError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let word = text.trim().to_ascii_lowercase();
        match SETS.into_iter().find(|&(_, name)| name == word) {
            Some((set, _)) if set.is_available() => Ok(Self(set)),
            Some(_) => {
                let here: Vec<_> = Self::available().iter().map(Self::to_string).collect();
                Err(ParseSimdError(format!("this CPU lacks {word}: choose from auto, {}", here.join(", "))))
            }
            None if word == "auto" => Ok(Self::best()),
            None => {
                let advice = suggest(text, ["auto"].into_iter().chain(SETS.map(|(_, name)| name)));
                Err(ParseSimdError(format!("unknown SIMD level {text:?}: {advice}")))
            }
        }
    }
}
