use std::fmt;

use gunnery_engine::Fault;

/// A fault, with who committed it and when.
#[derive(Clone, Debug)]
pub struct PlayerFault {
    /// The strategy or placement at fault.
    pub culprit: String,
    /// The game, if the fault belongs to one.
    pub game: Option<u64>,
    /// The players of that game, first mover first, as `replay` takes them.
    pub players: Vec<String>,
    /// What went wrong.
    pub fault: Fault,
}

impl PlayerFault {
    pub(super) fn outside_game(culprit: &str, fault: Fault) -> Self {
        Self { culprit: culprit.to_owned(), game: None, players: Vec::new(), fault }
    }

    pub(super) fn in_game(culprit: &str, game: u64, players: &[&str], fault: Fault) -> Self {
        let players = players.iter().map(|&player| player.to_owned()).collect();
        Self { culprit: culprit.to_owned(), game: Some(game), players, fault }
    }

    pub(crate) fn is_interruption(&self) -> bool {
        self.fault == Fault::Interrupted
    }
}

impl fmt::Display for PlayerFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game {
            Some(game) => write!(f, "in game {game}, {} {}", self.culprit, self.fault),
            None => write!(f, "{} {}", self.culprit, self.fault),
        }
    }
}
