use std::{fmt, str::FromStr};

use gunnery_engine::suggest;

/// A command that plays games into a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Shots to sink a fleet.
    Run,
    /// Those, and each strategy's difference from the first.
    Compare,
    /// Duels.
    Tournament,
    /// Where a strategy loses its shots against another.
    Analyse,
    /// A run for each combination of some values.
    Sweep,
    /// A search for a strategy's best options.
    Tune,
    /// A search for the fleets that a strategy is slowest to sink.
    Exploit,
    /// A fit of the weights of `admiral2`.
    Train,
}

impl Command {
    const ALL: [Self; 8] = [
        Self::Run,
        Self::Compare,
        Self::Tournament,
        Self::Analyse,
        Self::Sweep,
        Self::Tune,
        Self::Exploit,
        Self::Train,
    ];

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Compare => "compare",
            Self::Tournament => "tournament",
            Self::Analyse => "analyse",
            Self::Sweep => "sweep",
            Self::Tune => "tune",
            Self::Exploit => "exploit",
            Self::Train => "train",
        }
    }

    /// Whether it plays many runs, for which the settings of one can serve.
    pub(crate) fn varies_a_run(self) -> bool {
        matches!(self, Self::Sweep | Self::Tune | Self::Exploit)
    }

    /// Whether it takes the luck out, where it can, without being asked.
    pub(crate) fn adjusts_luck(self) -> bool {
        matches!(self, Self::Analyse | Self::Tune | Self::Train)
    }
}

impl FromStr for Command {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|command| command.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            format!("command cannot be {text:?}: {}", suggest(text, Self::ALL.map(Self::name)))
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
