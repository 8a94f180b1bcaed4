//! The ingredients in order, so that the worth of each can be measured.

use std::str::FromStr;

use gunnery_engine::{Rules, Turns};

use super::sight::Formula;

/// A Salvo turn tells nothing until it is over, so a wounded ship that waits costs whole turns.
const SALVO_URGENCY: f32 = 1.0;

/// Each stage adds one ingredient to the stage before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// The likeliest cell.
    Odds,
    /// Small ships count for more.
    Small,
    /// Wounded ships count for less.
    Patient,
    /// Cells of a least cover or of the sparsest lattice count for more.
    Cover,
    /// The network chooses among the best cells.
    Network,
}

impl Stage {
    pub(super) fn formula(self, rules: &Rules) -> Formula {
        let from = |stage, with: f32, without: f32| if self >= stage { with } else { without };
        let tune = |name: &str, or: f32| std::env::var(name).map_or(or, |v| v.parse().unwrap());
        let urgency = if rules.turns() == Turns::Salvo { SALVO_URGENCY } else { Formula::FULL.urgency };
        Formula {
            favours_small: self >= Self::Small,
            urgency: from(Self::Patient, tune("URG", urgency), 1.0),
            cover: from(Self::Cover, tune("COV", Formula::FULL.cover), 0.0),
            lattice: from(Self::Cover, tune("LAT", Formula::FULL.lattice), 0.0),
        }
    }
}

impl FromStr for Stage {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "odds" => Ok(Self::Odds),
            "small" => Ok(Self::Small),
            "patient" => Ok(Self::Patient),
            "cover" => Ok(Self::Cover),
            "network" => Ok(Self::Network),
            _ => Err("choose from odds, small, patient, cover, network"),
        }
    }
}
