//! The two halves of a player, as one thread drives them from game to game.

use gunnery_engine::{Attack, Debrief, Fault, Fleet, Gunner, Key, Placer, Rules, Score, Stream};

/// A gunner and its referee.
pub(super) struct Gun {
    pub(super) attack: Attack,
    /// Whether a match is under way that the next game can continue.
    in_match: bool,
}

impl Gun {
    pub(super) fn new(rules: &Rules, gunner: Box<dyn Gunner>) -> Self {
        Self { attack: Attack::new(rules, gunner), in_match: false }
    }

    pub(super) fn begin(&mut self, fleet: &Fleet, key: Key) -> Result<(), Fault> {
        if !self.in_match {
            self.attack.parts().0.begin_match()?;
            self.in_match = true;
        }
        self.attack.begin(fleet, key)
    }

    /// Plays a whole game with no opponent.
    pub(super) fn solo(&mut self, new_match: bool, fleet: &Fleet, key: Key) -> Result<Score, Fault> {
        self.in_match &= !new_match;
        let mut play = || {
            self.begin(fleet, key)?;
            let score = self.attack.finish()?;
            let (gunner, shots) = self.attack.parts();
            gunner.end_game(&Debrief::default().with_attack(fleet, shots))?;
            Ok(score)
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

    pub(super) fn estimated(&mut self) -> bool {
        self.attack.parts().0.estimated()
    }
}

/// A placer.
pub(super) struct Hider {
    placer: Box<dyn Placer>,
    in_match: bool,
}

impl Hider {
    pub(super) fn new(placer: Box<dyn Placer>) -> Self {
        Self { placer, in_match: false }
    }

    pub(super) fn place(
        &mut self,
        new_match: bool,
        rules: &Rules,
        game: u64,
        key: Key,
    ) -> Result<Fleet, Fault> {
        if !std::mem::take(&mut self.in_match) || new_match {
            self.placer.begin_match()?;
        }
        let fleet = self.placer.place(rules, game, &mut Stream::new(key))?;
        self.in_match = true;
        Ok(fleet)
    }

    pub(super) fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.placer.end_game(debrief).inspect_err(|_| self.in_match = false)
    }
}
