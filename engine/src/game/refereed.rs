use std::fmt;

use super::{side::Side, turns::Score};
use crate::{Cell, Fault, Fleet, History, Rules, View, Volley};

/// A solo game or a duel, as a plain value: look at it, fire into it, clone it.
///
/// The players are numbered 0 and 1, and a solo game has only player 0. Methods that take a player panic
/// if there is no such player. A clone can be fired into to find the ships, so give a strategy only a [`View`].
///
/// ```
/// use gunnery_engine::{Fleet, Game, Rules, SMALL};
///
/// let rules = Rules::classic();
/// let mut game = Game::new(&rules, &Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules)?);
/// while !game.is_over() {
///     let cell = game.view::<SMALL>(0).untried().first().unwrap();
///     game.fire(&[cell])?;
/// }
/// assert_eq!(game.score(0).shots, 42);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) sides: Vec<Side>,
    mover: usize,
    first: usize,
    is_over: bool,
}

impl Game {
    /// A solo game against a fleet that is legal under these rules.
    pub fn new(rules: &Rules, fleet: &Fleet) -> Self {
        Self { sides: vec![Side::new(rules, fleet)], mover: 0, first: 0, is_over: false }
    }

    /// A duel in which player 0 owns `fleets[0]` and fires at `fleets[1]`.
    ///
    /// # Panics
    /// If `first`, the player who moves first, is neither 0 nor 1.
    pub fn duel(rules: &Rules, fleets: [&Fleet; 2], first: usize) -> Self {
        assert!(first < 2, "the first mover is 0 or 1");
        let sides = vec![Side::new(rules, fleets[1]), Side::new(rules, fleets[0])];
        Self { sides, mover: first, first, is_over: false }
    }

    /// Starts a solo game against another fleet under the same rules, reusing the memory.
    pub fn restart(&mut self, fleet: &Fleet) {
        self.sides.truncate(1);
        self.sides[0].restart(fleet);
        (self.mover, self.first, self.is_over) = (0, 0, false);
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        self.sides[0].referee.rules()
    }

    /// The number of players: 1 or 2.
    pub fn players(&self) -> usize {
        self.sides.len()
    }

    /// The player who fires next, or who fired last if the game is over.
    #[inline]
    pub fn mover(&self) -> usize {
        self.mover
    }

    /// The number of cells that [`Game::fire`] takes next: 1 outside Salvo, and 0 once the game is over.
    #[inline]
    pub fn shots_due(&self) -> usize {
        if self.is_over() { 0 } else { self.sides[self.mover].shots_due() }
    }

    /// Whether a fleet is sunk, and under [equal turns](Rules::equal_turns) the round is finished.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The player who sank a fleet, if the game is over and not drawn.
    pub fn winner(&self) -> Option<usize> {
        self.sides.iter().position(Side::has_won).filter(|_| self.is_over && !self.is_drawn())
    }

    /// Whether both fleets of a duel are sunk, as they can be under equal turns.
    pub fn is_drawn(&self) -> bool {
        matches!(&self.sides[..], [one, other] if one.has_won() && other.has_won())
    }

    /// A player's shots and their answers.
    #[inline]
    pub fn history(&self, player: usize) -> &History {
        self.sides[player].history()
    }

    /// The shots and turns that a player has taken.
    #[inline]
    pub fn score(&self, player: usize) -> Score {
        self.sides[player].score()
    }

    /// The ships that a player has still to sink. Under some rules the player is not told this.
    #[inline]
    pub fn enemy_afloat(&self, player: usize) -> usize {
        self.sides[player].referee.afloat()
    }

    /// What a player knows. It is worked out from the whole history, so a hot loop should keep one view
    /// and let it [hear](View::hear) each volley. Choose `W` with [`with_width!`](crate::with_width).
    pub fn view<const W: usize>(&self, player: usize) -> View<W> {
        View::after(self.rules(), self.history(player))
    }

    /// Fires the mover's next volley, of [`Game::shots_due`] cells, and returns its answers.
    ///
    /// # Errors
    /// If the game is over, the volley has the wrong size, or a cell is off the board, blocked or already tried.
    /// The game is then unchanged.
    pub fn fire(&mut self, cells: &[Cell]) -> Result<Volley<'_>, Fault> {
        if self.is_over() {
            return Err(Fault::GameOver);
        }
        let shooter = self.mover;
        let side = &mut self.sides[shooter];
        side.fire(cells)?;
        if side.has_won() || !side.turn.is_in_turn() {
            self.end_turn();
        }
        Ok(self.history(shooter).volleys().next_back().expect("a volley was just fired"))
    }

    fn end_turn(&mut self) {
        let (shooter, other) = (self.mover, 1 - self.mover);
        if self.players() == 1 {
            self.is_over = self.sides[0].has_won();
        } else if self.rules().equal_turns() && shooter == self.first {
            self.mover = other;
        } else if self.sides.iter().any(Side::has_won) {
            self.is_over = true;
        } else {
            for player in [shooter, other] {
                self.sides[player].turn.own_afloat = self.enemy_afloat(1 - player);
            }
            self.mover = other;
        }
    }
}

/// It shows the shots, and never a fleet.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let histories: Vec<_> = self.sides.iter().map(Side::history).collect();
        f.debug_struct("Game")
            .field("mover", &self.mover)
            .field("histories", &histories)
            .finish_non_exhaustive()
    }
}
