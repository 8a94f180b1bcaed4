use crate::{Bitboard, Cell, Fault, Fleet, History, LARGE, MEDIUM, Rules, SMALL, Stream, View};

/// Chooses shots. Implement it once for every `W`, and it plays every board and rule set.
///
/// Each match starts from a fresh clone, so nothing leaks from one match into the next.
/// In Salvo, `shoot` is called once for each shot of the volley, with the earlier ones [pending](View::pending).
///
/// ```
/// use gunnery_engine::{Cell, Shooter, Stream, View};
///
/// /// Fires beside a wounded ship, or else anywhere.
/// #[derive(Clone)]
/// struct Chaser;
///
/// impl<const W: usize> Shooter<W> for Chaser {
///     fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
///         let beside = view.open_hits().neighbours() & view.untried();
///         stream.pick(beside.or(view.untried()))
///     }
/// }
/// ```
pub trait Shooter<const W: usize> {
    /// Chooses one of [`View::untried`].
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell;

    /// Chooses a whole Salvo volley of `size` untried cells, or returns `None` to be asked for each in turn.
    fn volley(&mut self, _view: &View<W>, _size: usize, _stream: &mut Stream) -> Option<Bitboard<W>> {
        None
    }

    /// The cells among which it would pick evenly, for the next shot of a volley of `size`. This is what an
    /// [`Adviser`](crate::Adviser) asks, in a game whose shots may be somebody else's.
    ///
    /// Its `stream` is always the same. So a shooter that ends by picking from a set should return that set.
    fn choices(&mut self, view: &View<W>, _size: usize, stream: &mut Stream) -> Bitboard<W> {
        self.shoot(view, stream).into()
    }

    /// Called before each game: the place to clear what belongs to one game of a match.
    fn begin_game(&mut self) {}

    /// Called after each game, with what the player may remember for the rest of the match.
    fn end_game(&mut self, _debrief: &Debrief<'_>) {}

    /// How much it likes each cell, in the order of [`Board::cells`](crate::Board::cells), for display.
    /// Asking must not change its play.
    fn scores(&mut self, _view: &View<W>) -> Option<Vec<f64>> {
        None
    }

    /// Whether it had to estimate, in this game, something that it promises to compute exactly.
    fn estimated(&self) -> bool {
        false
    }
}

/// A [`Shooter`] for every board size that can be handed to other threads. It is implemented automatically.
pub trait AnyShooter:
    Shooter<SMALL> + Shooter<MEDIUM> + Shooter<LARGE> + Clone + Send + Sync + 'static
{
}

impl<S: Shooter<SMALL> + Shooter<MEDIUM> + Shooter<LARGE> + Clone + Send + Sync + 'static> AnyShooter for S {}

/// Hides fleets.
///
/// ```
/// use gunnery_engine::{Axis, Cell, Fault, Fleet, Place, Placer, Rules, Stream};
///
/// /// Lays the ships along the left edge, on every other row.
/// #[derive(Clone)]
/// struct Harbour;
///
/// impl Placer for Harbour {
///     fn place(&mut self, rules: &Rules, _game: u64, _stream: &mut Stream) -> Result<Fleet, Fault> {
///         let berths = rules.ships().iter().enumerate();
///         let places = berths.map(|(ship, kind)| Place::new(Cell::new(2 * ship, 0), Axis::Horizontal, kind.length()));
///         Ok(Fleet::new(&places.collect::<Vec<_>>(), rules)?)
///     }
/// }
/// ```
pub trait Placer {
    /// Hides the fleet for the game with this number.
    ///
    /// # Errors
    /// If it finds no legal fleet. A fault here, or in the other methods, ends the game against its player.
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault>;

    /// Called before each match, when everything learnt must be forgotten.
    fn begin_match(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Called after each game, with what the player may remember for the rest of the match.
    fn end_game(&mut self, _debrief: &Debrief<'_>) -> Result<(), Fault> {
        Ok(())
    }
}

/// What a player learns when a game is over.
///
/// A solo game has only one fleet: its shooter is shown no enemy shots, and its placer no enemy fleet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Debrief<'a> {
    attack: Option<(&'a Fleet, &'a History)>,
    enemy_shots: Option<&'a History>,
    won: Option<bool>,
    is_drawn: bool,
}

impl<'a> Debrief<'a> {
    /// Adds the fleet that the player fired at, and its shots.
    pub fn with_attack(self, enemy_fleet: &'a Fleet, own_shots: &'a History) -> Self {
        Self { attack: Some((enemy_fleet, own_shots)), ..self }
    }

    /// Adds the shots fired at the player's fleet.
    pub fn with_defence(self, enemy_shots: &'a History) -> Self {
        Self { enemy_shots: Some(enemy_shots), ..self }
    }

    /// Adds the result of a duel.
    pub fn with_result(self, won: bool) -> Self {
        Self { won: Some(won), ..self }
    }

    /// Says that a duel was drawn.
    pub fn with_draw(self) -> Self {
        Self { is_drawn: true, ..self.with_result(false) }
    }

    /// The fleet that the player fired at.
    pub fn enemy_fleet(&self) -> Option<&'a Fleet> {
        self.attack.map(|(fleet, _)| fleet)
    }

    /// The player's shots, the last volley included.
    pub fn own_shots(&self) -> Option<&'a History> {
        self.attack.map(|(_, shots)| shots)
    }

    /// The shots fired at the player's fleet.
    pub fn enemy_shots(&self) -> Option<&'a History> {
        self.enemy_shots
    }

    /// Whether the player won, in a duel.
    pub fn won(&self) -> Option<bool> {
        self.won
    }

    /// Whether both fleets sank, as they can under equal turns.
    pub fn is_drawn(&self) -> bool {
        self.is_drawn
    }
}
