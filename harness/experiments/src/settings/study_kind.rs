use std::fmt;

/// Which command a study belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StudyKind {
    /// A run for each combination of some values.
    Sweep,
    /// A search for a strategy's best options.
    Tune,
    /// A search for the fleets that a strategy is slowest to sink.
    Exploit,
}

impl StudyKind {
    pub(crate) const ALL: [Self; 3] = [Self::Sweep, Self::Tune, Self::Exploit];

    /// The name of the command.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sweep => "sweep",
            Self::Tune => "tune",
            Self::Exploit => "exploit",
        }
    }

    pub(crate) fn default_games(self) -> u64 {
        if self == Self::Sweep { 10_000 } else { 100_000 }
    }
}

impl fmt::Display for StudyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
