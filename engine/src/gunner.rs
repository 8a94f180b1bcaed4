use crate::{
    Adviser, Bitboard, Cell, Corrections, Debrief, Fault, History, Key, Rules, Shooter, Stream, View,
    adviser::ShooterAdviser,
};

/// A shooter as games drive it: no bitboard width in its type, and every call can fail.
///
/// [`gunner`] makes one from a [`Shooter`]. Implement it directly for a player outside the process.
///
/// # Errors
/// A call returns a [`Fault`] when the player fails, as when its program exits or is too slow. That ends the game.
pub trait Gunner {
    /// Called before each match, when everything learnt must be forgotten.
    fn begin_match(&mut self) -> Result<(), Fault>;

    /// Called before each game, with the key to the player's own random numbers.
    fn begin_game(&mut self, key: Key) -> Result<(), Fault>;

    /// Adds `size` untried cells to the empty `cells`. Within a game, `history` only grows.
    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault>;

    /// Called after each game that ended without a fault.
    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault>;

    /// Called when this player's fault has ended a game; `fault` may be returned with more detail.
    fn abandon(&mut self, fault: Fault) -> Fault {
        fault
    }

    /// See [`Shooter::scores`].
    fn scores(&mut self, _history: &History) -> Option<Vec<f64>> {
        None
    }

    /// See [`Shooter::estimated`].
    fn estimated(&self) -> bool {
        false
    }

    /// What it has had put right since the last call, if it is a player that is asked again after an illegal reply.
    fn take_corrections(&mut self) -> Option<Corrections> {
        None
    }

    /// Its shooter as it is before its first game, if that can be asked about games that others play.
    /// `is_positional` promises that its choices do not depend on which earlier positions it was asked about.
    fn adviser(&self, _is_positional: bool) -> Option<Box<dyn Adviser>> {
        None
    }
}

/// Gives a shooter its view and its stream. Choose `W` with [`with_width!`](crate::with_width).
pub fn gunner<const W: usize, S: Shooter<W> + Clone + 'static>(rules: &Rules, shooter: S) -> Box<dyn Gunner> {
    let stream = Stream::new(Key::new([1, 0, 0, 0]));
    Box::new(ShooterGunner { fresh: shooter.clone(), shooter, view: View::new(rules), stream })
}

struct ShooterGunner<const W: usize, S> {
    fresh: S,
    shooter: S,
    view: View<W>,
    stream: Stream,
}

impl<const W: usize, S: Shooter<W> + Clone + 'static> Gunner for ShooterGunner<W, S> {
    fn begin_match(&mut self) -> Result<(), Fault> {
        self.shooter.clone_from(&self.fresh);
        Ok(())
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        self.view.restart();
        self.stream = Stream::new(key);
        self.shooter.begin_game();
        Ok(())
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        self.view.catch_up(history);
        if size == 1 {
            cells.push(self.shooter.shoot(&self.view, &mut self.stream));
        } else if let Some(volley) = self.shooter.volley(&self.view, size, &mut self.stream) {
            cells.extend(volley);
        } else {
            for _ in 0..size {
                let cell = self.shooter.shoot(&self.view, &mut self.stream);
                self.view.set_pending(self.view.pending() | cell.into());
                cells.push(cell);
            }
            self.view.set_pending(Bitboard::EMPTY);
        }
        Ok(())
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.shooter.end_game(debrief);
        Ok(())
    }

    fn scores(&mut self, history: &History) -> Option<Vec<f64>> {
        self.view.catch_up(history);
        self.shooter.scores(&self.view)
    }

    fn estimated(&self) -> bool {
        self.shooter.estimated()
    }

    fn adviser(&self, is_positional: bool) -> Option<Box<dyn Adviser>> {
        Some(Box::new(ShooterAdviser::new(self.view.rules(), self.fresh.clone(), is_positional)))
    }
}
