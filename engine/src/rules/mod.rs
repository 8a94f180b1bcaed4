mod builder;
mod presets;
mod settings;

use std::sync::Arc;

pub use builder::{RulesBuilder, RulesError};
pub use settings::{Answers, ParseSettingError, Touching, Turns};

use crate::Board;

/// The ships that share a name. They have one length and are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    index: u8,
    length: u8,
    count: u8,
}

impl Kind {
    /// The position in [`Rules::kinds`].
    #[inline]
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// The cells in one such ship.
    #[inline]
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// How many such ships a fleet has.
    #[inline]
    pub fn count(self) -> usize {
        self.count.into()
    }
}

/// A valid set of rules. It is cheap to clone.
///
/// Valid rules can still be too crowded to play: [`Sampler::new`](crate::Sampler::new) finds that out.
///
/// ```
/// use gunnery_engine::{Rules, Touching};
///
/// let rules = Rules::classic().to_builder().board("12x12".parse()?).touching(Touching::None).build()?;
/// assert_eq!(rules.ship_cells(), 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    board: Board,
    touching: Touching,
    answers: Answers,
    turns: Turns,
    ship_cells: usize,
    name: Arc<str>,
    ships: Arc<[Kind]>,
    kinds: Arc<[Kind]>,
    ship_names: Arc<[String]>,
}

impl Rules {
    /// The most ships in a fleet.
    pub const MAX_SHIPS: usize = 32;

    /// The label in tables and files.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size of the board.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The kind of each ship, in order.
    #[inline]
    pub fn ships(&self) -> &[Kind] {
        &self.ships
    }

    /// Each kind once, in the order of its first ship.
    #[inline]
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The name of a kind of these rules.
    pub fn ship_name(&self, kind: Kind) -> &str {
        &self.ship_names[kind.index()]
    }

    /// The kind with this name, in any letter case.
    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        let name = name.trim().to_lowercase();
        self.kinds.iter().copied().find(|&kind| self.ship_name(kind).to_lowercase() == name)
    }

    /// The cells that a fleet covers, and so the hits that end a game.
    #[inline]
    pub fn ship_cells(&self) -> usize {
        self.ship_cells
    }

    /// How close ships may lie.
    #[inline]
    pub fn touching(&self) -> Touching {
        self.touching
    }

    /// What a shooter is told.
    #[inline]
    pub fn answers(&self) -> Answers {
        self.answers
    }

    /// How players take turns.
    #[inline]
    pub fn turns(&self) -> Turns {
        self.turns
    }
}
