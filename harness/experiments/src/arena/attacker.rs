use std::sync::LazyLock;

use gunnery_engine::{Attack, Corrections, Debrief, Fault, Fleet, Gunner, History, Key, Rules, Score};

use super::guard;

/// The shooting half of a player, as one thread drives it from game to game: a plain form, or a bot.
pub(super) struct Attacker {
    pub(super) attack: Attack,
    /// Whether a match is under way that the next game can continue.
    in_match: bool,
    has_begun: bool,
}

impl Attacker {
    pub(super) fn new(rules: &Rules, gunner: Box<dyn Gunner>) -> Self {
        Self { attack: Attack::new(rules, gunner), in_match: false, has_begun: false }
    }

    /// Starts a game.
    pub(super) fn begin(&mut self, fleet: &Fleet, key: Key) -> Result<(), Fault> {
        if !self.in_match {
            self.has_begun = false;
            self.attack.parts().0.begin_match()?;
            self.in_match = true;
        }
        self.has_begun = true;
        self.attack.begin(fleet, key)
    }

    /// The shots of the last game that was dealt to it: none, if it failed before that could begin.
    pub(super) fn history(&self) -> &History {
        static NO_SHOTS: LazyLock<History> = LazyLock::new(History::default);
        if self.has_begun { self.attack.history() } else { &NO_SHOTS }
    }

    /// Plays a whole game with no opponent, and says whether the gunner fell back on an estimate.
    pub(super) fn solo(&mut self, new_match: bool, fleet: &Fleet, key: Key) -> Result<(Score, bool), Fault> {
        self.in_match &= !new_match;
        let mut play = || {
            self.begin(fleet, key)?;
            let score = self.attack.finish()?;
            let (gunner, shots) = self.attack.parts();
            gunner.end_game(&Debrief::default().with_attack(fleet, shots))?;
            Ok((score, self.estimated()?))
        };
        play().map_err(|fault| self.abandon(fault))
    }

    /// Makes the next game start a match.
    pub(super) fn end_match(&mut self) {
        self.in_match = false;
    }

    /// Ends the game, and the gunner's memory of the match, after its fault.
    pub(super) fn abandon(&mut self, fault: Fault) -> Fault {
        self.end_match();
        self.attack.parts().0.abandon(fault)
    }

    /// Adds what has been put right for the gunner since the last call.
    pub(super) fn count_corrections(&mut self, total: &mut Option<Corrections>) {
        Corrections::add_to(total, self.attack.parts().0.take_corrections());
    }

    pub(super) fn estimated(&mut self) -> Result<bool, Fault> {
        guard::guard(|| Ok(self.attack.parts().0.estimated()))
    }
}
