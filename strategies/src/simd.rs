use std::{fmt, str::FromStr};

use gunnery_engine::{InstructionSet, suggest};

/// An instruction set that this CPU has. It changes speed, and never a game.
///
/// ```
/// use gunnery_strategies::Simd;
///
/// assert_eq!("auto".parse(), Ok(Simd::best()));
/// assert_eq!(Simd::available()[0].to_string(), "off");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(pub(crate) InstructionSet);

/// From slowest to fastest.
const SETS: [(InstructionSet, &str); 4] = [
    (InstructionSet::Portable, "off"),
    (InstructionSet::Neon, "neon"),
    (InstructionSet::Avx2, "avx2"),
    (InstructionSet::Avx512, "avx512"),
];

/// A word that is not an instruction set of this CPU.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseSimdError(String);

impl Simd {
    /// Portable code that asks nothing of the CPU.
    pub const OFF: Self = Self(InstructionSet::Portable);

    /// What this CPU has, from slowest to fastest.
    pub fn available() -> Vec<Self> {
        SETS.into_iter().filter(|(set, _)| set.is_available()).map(|(set, _)| Self(set)).collect()
    }

    /// The fastest that this CPU has.
    pub fn best() -> Self {
        Self(InstructionSet::best())
    }
}

impl From<Simd> for InstructionSet {
    fn from(simd: Simd) -> Self {
        simd.0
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
