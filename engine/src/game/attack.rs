use super::{refereed::Game, turns::Score};
use crate::{Cell, Fault, Fleet, Gunner, History, Key, Rules};

/// A gunner and the [`Game`] that it plays: it passes the shots one way, and the answers the other.
///
/// ```
/// use gunnery_engine::{Attack, Cell, Fleet, Key, Rules, SMALL, Shooter, Stream, View, gunner};
///
/// #[derive(Clone)]
/// struct Reader;
///
/// impl<const W: usize> Shooter<W> for Reader {
///     fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
///         view.untried().first().unwrap()
///     }
/// }
///
/// let rules = Rules::classic();
/// let fleet = Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules)?;
/// let mut attack = Attack::new(&rules, gunner::<SMALL, _>(&rules, Reader));
/// attack.begin(&fleet, Key::new([1, 2, 3, 4]))?;
/// assert_eq!(attack.finish()?.shots, 42);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Attack {
    gunner: Box<dyn Gunner>,
    game: Game,
    cells: Vec<Cell>,
}

impl Attack {
    /// An attack that waits for [`Attack::begin`].
    pub fn new(rules: &Rules, gunner: Box<dyn Gunner>) -> Self {
        Self { gunner, game: Game::new(rules, &Fleet::trusted([])), cells: Vec::new() }
    }

    /// Starts a game against a fleet. The gunner is given the key, and never the fleet.
    ///
    /// # Errors
    /// If the gunner fails to begin.
    pub fn begin(&mut self, fleet: &Fleet, key: Key) -> Result<(), Fault> {
        self.game.restart(fleet);
        self.gunner.begin_game(key)
    }

    /// Plays one turn for a player with `own_afloat` ships left.
    ///
    /// # Errors
    /// If the gunner fails, or calls an illegal volley.
    pub fn turn(&mut self, own_afloat: usize) -> Result<(), Fault> {
        let side = &mut self.game.sides[0];
        side.turn.own_afloat = own_afloat;
        side.turn.begin_turn();
        loop {
            self.cells.clear();
            self.gunner.aim(side.history(), side.shots_due(), &mut self.cells)?;
            side.fire(&self.cells)?;
            if !side.turn.is_in_turn() || side.has_won() {
                return Ok(());
            }
        }
    }

    /// Plays to the end with no opponent.
    ///
    /// # Errors
    /// As [`Attack::turn`].
    pub fn finish(&mut self) -> Result<Score, Fault> {
        let ships = self.game.rules().ships().len();
        while self.enemy_afloat() > 0 {
            self.turn(ships)?;
        }
        Ok(self.score())
    }

    /// The ships still to sink.
    pub fn enemy_afloat(&self) -> usize {
        self.game.enemy_afloat(0)
    }

    /// The shots and turns so far.
    pub fn score(&self) -> Score {
        self.game.score(0)
    }

    /// The answers so far.
    pub fn history(&self) -> &History {
        self.game.history(0)
    }

    /// The solo game that it plays. A clone of it can be played on by other means.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The gunner, and the answers that it has had.
    pub fn parts(&mut self) -> (&mut dyn Gunner, &History) {
        (self.gunner.as_mut(), self.game.history(0))
    }
}

/// How a duel ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The side that won: 0 or 1, or `None` for a draw.
    pub winner: Option<usize>,
    /// The loser's fault, if that is what ended the game.
    pub fault: Option<Fault>,
}

/// Plays two attacks that have begun, turn about, until a fleet is sunk or one of them commits a fault.
///
/// Under [equal turns](Rules::equal_turns) the second mover finishes each round, with the ships that it had at the start.
pub fn duel(attacks: [&mut Attack; 2], first: usize) -> Outcome {
    let equal_turns = attacks[0].game.rules().equal_turns();
    loop {
        let afloat_at_start = attacks[first].enemy_afloat();
        for mover in [first, 1 - first] {
            let is_evened = equal_turns && mover != first;
            let own_afloat = if is_evened { afloat_at_start } else { attacks[1 - mover].enemy_afloat() };
            if own_afloat == 0 {
                break;
            }
            if let Err(fault) = attacks[mover].turn(own_afloat) {
                return Outcome { winner: Some(1 - mover), fault: Some(fault) };
            }
        }
        match [0, 1].map(|side| attacks[side].enemy_afloat() == 0) {
            [false, false] => {}
            [true, true] => return Outcome { winner: None, fault: None },
            [_, second_won] => return Outcome { winner: Some(second_won.into()), fault: None },
        }
    }
}
