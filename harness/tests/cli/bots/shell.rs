//! Small bots, written as shell scripts.

use crate::scratch::{Ran, Scratch};

/// Fires along row A, which is all of the board in [`ROW`].
pub const SWEEP: &str = "echo A$shot";
/// Flags for short games on one thread.
pub const ROW: &str = "--board 1x6 --fleet 2 --threads 1";

impl Scratch {
    /// A folder with `bot.sh`, which runs `on_shoot` for each request, with `$shot`, `$seed` and `$games` set.
    pub fn with_bot(on_shoot: &str) -> Self {
        Self::with_script(&script("", on_shoot))
    }

    pub fn with_script(script: &str) -> Self {
        let scratch = Self::new();
        scratch.write("bot.sh", script);
        scratch
    }

    /// Runs the program with `bot.sh` as the bot `mine`.
    pub fn with_mine(&self, line: &str) -> Ran {
        self.run(&format!("{line} --bot 'mine=sh bot.sh'"))
    }
}

/// A bot that runs `prelude` once, hides at A1-A2, and runs `on_shoot` for each request.
pub fn script(prelude: &str, on_shoot: &str) -> String {
    format!(
        "{prelude}
        games=0
        while read -r word rest; do
            case $word in
                'ready?') echo ready shoot place ;;
                game) games=$((games + 1)) shot=0 seed=$rest ;;
                place) echo A1-A2 ;;
                shoot) shot=$((shot + 1)); {on_shoot} ;;
            esac
        done\n"
    )
}
