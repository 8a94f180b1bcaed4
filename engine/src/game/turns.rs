//! The turn rules: how many shots are due, and when a turn ends.

use crate::{History, Rules, Turns, Volley};

/// How long one player took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The shots fired.
    pub shots: u16,
    /// The turns taken.
    pub turns: u16,
}

impl Score {
    /// The score of a solo game that sank the fleet with this many shots, and hit all its cells.
    ///
    /// Ships with heads can sink with fewer hits: see [`Score::follows_from_shots`].
    #[inline]
    pub fn solo(rules: &Rules, shots: usize) -> Self {
        Self::solo_with_hits(rules, shots, rules.ship_cells().min(shots))
    }

    /// The score of a solo game that sank the fleet with this many shots, of which so many hit.
    #[inline]
    pub fn solo_with_hits(rules: &Rules, shots: usize, hits: usize) -> Self {
        let turns = match rules.turns() {
            Turns::Single => shots,
            Turns::AgainOnHit => shots - hits + 1,
            Turns::Salvo => shots.div_ceil(rules.full_volley()),
        };
        Self { shots: shots as u16, turns: turns as u16 }
    }

    /// Whether a solo game's shots decide its turns, so that [`Score::solo`] is right for every game.
    pub fn follows_from_shots(rules: &Rules) -> bool {
        !(rules.has_heads() && rules.turns() == Turns::AgainOnHit)
    }
}

/// The size of the next volley of a player with some ships afloat, who has fired some shots.
#[inline]
pub(crate) fn volley_size(rules: &Rules, own_afloat: usize, fired: usize) -> usize {
    rules.volley_size(own_afloat).min(rules.open_cells() - fired)
}

/// Where one player stands in its turns.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurnState {
    /// The player's own ships afloat, which set the size of a Salvo volley.
    pub(super) own_afloat: usize,
    turns: u16,
    is_in_turn: bool,
}

impl TurnState {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { own_afloat: rules.ships().len(), turns: 0, is_in_turn: false }
    }

    /// The size of the next volley.
    #[inline]
    pub(super) fn shots_due(&self, rules: &Rules, history: &History) -> usize {
        volley_size(rules, self.own_afloat, history.shots().len())
    }

    /// Counts a new turn, unless one is under way.
    #[inline]
    pub(super) fn begin_turn(&mut self) {
        self.turns += u16::from(!self.is_in_turn);
        self.is_in_turn = true;
    }

    /// Takes account of an answered volley, which ends the turn unless a hit earns another shot.
    #[inline]
    pub(super) fn record(&mut self, turns: Turns, volley: Volley<'_>) {
        self.begin_turn();
        self.is_in_turn = turns == Turns::AgainOnHit && volley.shots().iter().any(|shot| shot.is_hit());
    }

    /// Whether the same player fires again.
    #[inline]
    pub(super) fn is_in_turn(&self) -> bool {
        self.is_in_turn
    }

    #[inline]
    pub(super) fn score(&self, history: &History) -> Score {
        Score { shots: history.shots().len() as u16, turns: self.turns }
    }
}
