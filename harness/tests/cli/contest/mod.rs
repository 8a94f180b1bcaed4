//! Tournaments as an organiser runs them.

mod dealing;
mod entrants;
mod evidence;
mod late_entries;
mod report;
mod schedules;

use crate::{bots::shell::script, scratch::Scratch};

/// Flags for short duels, in which a fault loses the game.
const CONTEST: &str = "tournament --entrants class --seed 1 --board 1x6 --fleet 2 --on-fault forfeit";

impl Scratch {
    /// Puts a bot in a folder of `class`, with more lines for its `bot.toml`.
    fn enter(&self, folder: &str, on_shoot: &str, settings: &str) {
        self.write(&format!("class/{folder}/bot.sh"), script("", on_shoot));
        self.write(&format!("class/{folder}/bot.toml"), format!("command = \"sh bot.sh\"\n{settings}"));
    }

    /// Asserts that two folders hold the same tables, but for the times.
    #[track_caller]
    fn assert_same_tables(&self, one: &str, other: &str) {
        assert_eq!(self.list(one), self.list(other));
        for name in self.list(one).iter().filter(|name| name.ends_with(".csv") && *name != "timing.csv") {
            assert_eq!(self.read(&format!("{one}/{name}")), self.read(&format!("{other}/{name}")), "{name}");
        }
    }
}
