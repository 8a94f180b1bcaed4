//! What tells one experiment from another.

use gunnery_strategies::Order;

use super::{Dealing, Experiment};

impl Experiment {
    /// The first setting that makes these two different experiments, as "seed is 1, not 2".
    /// The number of games and the shard are left for the caller to compare.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let mut pairs = self
            .identity()
            .into_iter()
            .chain(self.later_identity())
            .zip(other.identity().into_iter().chain(other.later_identity()));
        let ((setting, own), (_, others)) = pairs.find(|(own, others)| own != others)?;
        Some(match own.len() + others.len() {
            ..200 => format!("its {setting} setting is {own:?}, not {others:?}"),
            _ => format!("its {setting} setting differs"),
        })
    }

    /// A digest of the settings that [`Self::difference`] compares. Checkpoints hold it, so it cannot change.
    pub fn fingerprint(&self) -> u32 {
        let later = self
            .later_identity()
            .into_iter()
            .filter(|(_, value)| !["", "false", "shared", "file"].contains(&&**value));
        let later: String = later.map(|(setting, value)| format!("\n{setting}={value}")).collect();
        crc32fast::hash((self.identity().map(|(_, value)| value).join("\n") + &later).as_bytes())
    }

    /// The settings that format 1 lacks. At their defaults they leave its fingerprints as they are.
    fn later_identity(&self) -> Vec<(&'static str, String)> {
        let order = if self.leaves_order_open() { self.usual_order() } else { Order::File };
        vec![
            ("per-shot", self.per_shot.to_string()),
            ("luck-adjusted", self.luck_adjusted.to_string()),
            ("gauntlet", self.gauntlet.to_string()),
            ("newcomers", self.newcomers.join(" ")),
            ("disqualified", self.disqualified.keys().cloned().collect::<Vec<_>>().join(" ")),
            ("dealing", self.dealing.unwrap_or(Dealing::Shared).to_string()),
            ("order", order.to_string()),
            ("redealt", self.redealt.iter().map(|(label, times)| format!("{label}={times} ")).collect()),
        ]
    }

    fn identity(&self) -> [(&'static str, String); 16] {
        let rules = &self.rules;
        let ships = rules.ships().iter().map(|&kind| format!("{} {}", rules.ship_name(kind), kind.length()));
        let bots = self.bots.iter().map(|(name, command)| format!("{name}={command}"));
        [
            ("command", self.mode.to_string()),
            ("rules", rules.name().to_owned()),
            ("board", rules.board().to_string()),
            ("fleet", ships.collect::<Vec<_>>().join(", ")),
            ("touching", rules.touching().to_string()),
            ("answers", rules.answers().to_string()),
            ("turns", rules.turns().to_string()),
            ("players", self.players.join(" ")),
            ("placement", self.placement.clone()),
            ("seed", self.seed.to_string()),
            ("match-length", self.match_length.to_string()),
            ("on-fault", self.on_fault().to_owned()),
            ("margin", self.margin.map_or_else(|| "none".to_owned(), |margin| margin.to_string())),
            ("per-game", self.per_game.to_string()),
            ("bot", bots.collect::<Vec<_>>().join(", ")),
            ("fleets", self.fleets.values().map(|fleets| fleets.join(", ")).collect::<Vec<_>>().join("; ")),
        ]
    }
}
