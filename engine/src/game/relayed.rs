use super::turns::{Score, TurnState};
use crate::{Cell, Fault, History, Rules, Volley, referee::check_shots};

/// One player's half of a game whose fleet somebody else holds, as across a table: the caller relays the answers.
///
/// It checks the shots, and takes the answers on trust. [`Posterior`](crate::Posterior) can say whether
/// any fleet gives them.
///
/// ```
/// use gunnery_engine::{RelayedGame, Rules, Shot, Volley};
///
/// let mut game = RelayedGame::new(&Rules::preset("salvo").unwrap());
/// game.set_own_afloat(1);
/// game.hear(Volley::new(&[Shot::miss("B3".parse()?)], &[]))?;
/// assert!(game.check(&["B3".parse()?]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RelayedGame {
    rules: Rules,
    history: History,
    turn: TurnState,
}

impl RelayedGame {
    /// The game before its first shot.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), history: History::default(), turn: TurnState::new(rules) }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The answers so far.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The shots and turns so far.
    pub fn score(&self) -> Score {
        self.turn.score(&self.history)
    }

    /// Whether the answers show that the fleet is sunk. If ships have heads and sinkings are not announced,
    /// the game can end before they do.
    pub fn is_over(&self) -> bool {
        self.history.shots().iter().filter(|shot| shot.is_hit()).count() >= self.rules.ship_cells()
            || self.rules.has_heads() && self.history.sunk().len() >= self.rules.ships().len()
    }

    /// The size of the next volley: 1 outside Salvo, and 0 once the game is over.
    pub fn shots_due(&self) -> usize {
        if self.is_over() { 0 } else { self.turn.shots_due(&self.rules, &self.history) }
    }

    /// Says how many of the player's own ships are afloat, which is the size of a Salvo volley unless that is fixed.
    pub fn set_own_afloat(&mut self, ships: usize) {
        self.turn.own_afloat = ships;
    }

    /// Checks that these cells are a legal next volley.
    ///
    /// # Errors
    /// As [`Game::fire`](crate::Game::fire).
    pub fn check(&self, cells: &[Cell]) -> Result<(), Fault> {
        if self.is_over() {
            return Err(Fault::GameOver);
        }
        let is_tried = |cell| self.history.shots().iter().any(|shot| shot.cell() == cell);
        check_shots(&self.rules, cells, |cell| is_tried(cell) || self.rules.is_blocked(cell))?;
        match (cells.len(), self.shots_due()) {
            (found, wanted) if found != wanted => Err(Fault::Miscounted { found, wanted }),
            _ => Ok(()),
        }
    }

    /// Takes in the next volley with its answers.
    ///
    /// # Errors
    /// If its cells fail [`RelayedGame::check`]. The game is then unchanged.
    pub fn hear(&mut self, volley: Volley<'_>) -> Result<(), Fault> {
        self.check(&volley.shots().iter().map(|shot| shot.cell()).collect::<Vec<_>>())?;
        self.history.push(volley);
        self.turn.record(self.rules.turns(), volley);
        Ok(())
    }
}
