//! What tells one experiment from another. The number of games and the shard do not.

use gunnery_engine::Rules;
use gunnery_strategies::Order;

use super::{Dealing, Experiment};
use crate::input::house_rules;

/// Some settings by name, each with its value as text.
pub(crate) type Identity = Vec<(&'static str, String)>;

/// The first setting that differs, as in "its seed setting is 1, not 2".
pub(crate) fn first_difference(own: Identity, other: Identity) -> Option<String> {
    let ((setting, own), (_, other)) = own.into_iter().zip(other).find(|(own, other)| own != other)?;
    Some(match own.len() + other.len() {
        ..200 => format!("its {setting} setting is {own:?}, not {other:?}"),
        _ => format!("its {setting} setting differs"),
    })
}

impl Experiment {
    pub(crate) fn identity(&self) -> Identity {
        self.basics().into_iter().chain(self.refinements()).chain(house_rules(&self.rules)).collect()
    }

    /// A digest of its [identity](Self::identity). Folders hold it, so it cannot change.
    pub(crate) fn fingerprint(&self) -> u32 {
        let basics: Vec<_> = self.basics().into_iter().map(|(_, value)| value).collect();
        let is_set = |(_, value): &(&str, String)| !["", "false", "shared", "file"].contains(&&**value);
        let usual = house_rules(&Rules::classic());
        let house_rules = house_rules(&self.rules).into_iter().filter(|setting| !usual.contains(setting));
        let refinements = self.refinements().into_iter().filter(is_set).chain(house_rules);
        let refinements: String =
            refinements.map(|(setting, value)| format!("\n{setting}={value}")).collect();
        crc32fast::hash((basics.join("\n") + &refinements).as_bytes())
    }

    fn basics(&self) -> Identity {
        let rules = &self.rules;
        let ships =
            rules.ships().iter().map(|&kind| format!("{} {}", rules.ship_name(kind), rules.shape(kind)));
        let bots = self.bots.iter().map(|(name, command)| format!("{name}={command}"));
        vec![
            ("command", self.command().to_string()),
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
            ("on-fault", if self.forfeit { "forfeit" } else { "stop" }.to_owned()),
            ("margin", self.margin().map_or_else(|| "none".to_owned(), |margin| margin.to_string())),
            ("per-game", self.per_game.to_string()),
            ("bot", bots.collect::<Vec<_>>().join(", ")),
            ("fleets", self.fleets.values().map(|fleets| fleets.join(", ")).collect::<Vec<_>>().join("; ")),
        ]
    }

    /// At their defaults these leave a fingerprint as it is, so a new setting goes here.
    fn refinements(&self) -> Identity {
        let order = if self.leaves_order_open() { self.usual_order() } else { Order::File };
        let contest = self.contest().cloned().unwrap_or_default();
        vec![
            ("per-shot", self.extras().per_shot.to_string()),
            ("luck-adjusted", self.is_luck_adjusted().to_string()),
            ("gauntlet", contest.gauntlet.to_string()),
            ("newcomers", contest.newcomers.join(" ")),
            ("disqualified", contest.disqualified.into_keys().collect::<Vec<_>>().join(" ")),
            ("dealing", contest.dealing.unwrap_or(Dealing::Shared).to_string()),
            ("order", order.to_string()),
            ("prior, equilibrium or weights", self.attachments.iter().map(|it| it.text.as_str()).collect()),
            ("redealt", contest.redealt.iter().map(|(label, times)| format!("{label}={times} ")).collect()),
        ]
    }
}
