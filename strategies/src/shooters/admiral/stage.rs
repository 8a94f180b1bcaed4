//! The ingredients in order, so that the worth of each can be measured.

use std::str::FromStr;

use gunnery_engine::{Rules, Touching, Turns};

use super::model::Formula;

/// In a Salvo duel each sinking costs the enemy a shot a turn. Leaving wounded ships for later would shorten solo games, and lose duels.
const SALVO_WOUNDED: f32 = 1.0;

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
    pub(super) const NAMES: [&str; 5] = ["odds", "small", "patient", "cover", "network"];

    pub(super) fn formula(self, rules: &Rules) -> Formula {
        // Small ships are found along the way too among many ships, on a small board, or where wrecks clear much water.
        let is_crowded = rules.touching() != Touching::Any && 4 * rules.ship_cells() > rules.open_cells();
        let is_small = rules.open_cells() < 7 * 7;
        let is_plain = is_crowded || is_small || rules.ships().len() > 7;
        let (stage, full) = match rules.turns() {
            _ if rules.has_shapes() => (self, Formula::for_rules(rules)),
            _ if is_plain => (Self::Odds, Formula::FULL),
            Turns::Salvo => (self, Formula { wounded: SALVO_WOUNDED, ..Formula::FULL }),
            Turns::Single | Turns::AgainOnHit => (self, Formula::FULL),
        };
        let from = |first, with: f32, without: f32| if stage >= first { with } else { without };
        Formula {
            small: from(Self::Small, full.small, 0.0),
            wounded: from(Self::Patient, full.wounded, 1.0),
            cover: from(Self::Cover, full.cover, 0.0),
            lattice: from(Self::Cover, full.lattice, 0.0),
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
