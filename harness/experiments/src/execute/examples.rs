//! A strategy's shots, each with the position that it was fired in, for another to learn from.

use std::slice;

use gunnery_engine::{Cell, History, Key, Layer, ViewBatch};
use gunnery_strategies::Teacher;

use super::Plan;
use crate::{
    Error,
    arena::{Conditions, Player, Record, Solos},
    cancel,
};

/// The games whose shots are held at a time.
const GAMES_AT_ONCE: u64 = 1024;

/// One shot of a solo game.
#[non_exhaustive]
pub struct Example<'a> {
    /// The game's number.
    pub game: u64,
    /// What the strategy knew, in the only slot.
    pub view: &'a ViewBatch,
    /// Where it fired.
    pub choice: Cell,
    /// The shots from this one to the end of the game, so that the last has 1.
    pub shots_left: usize,
    /// Its scores for each cell, row by row, if they were asked for.
    pub scores: Option<&'a [f64]>,
}

impl Plan {
    /// Plays the games of a run of one strategy on this thread, and shows a function each of their shots in order.
    ///
    /// The scores are those of its [`Teacher`]. A strategy that has none gives its own, once for each volley.
    ///
    /// # Errors
    /// [`Error::BadInput`] for any other experiment or a strategy with no scores, [`Error::Fault`] for a player's
    /// fault, and whatever the function returns.
    pub fn examples(
        &self,
        with_scores: bool,
        each: impl FnMut(Example<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let experiment = &self.experiment;
        let ([player], 1) = (&self.players[..], experiment.match_length) else {
            return Err(Error::input("examples come from the single games of one strategy"));
        };
        let conditions = Conditions { keeps_shots: true, forfeit: false, ..experiment.conditions() };
        let teacher = with_scores.then(|| Teacher::new(&player.strategy, &experiment.rules).ok()).flatten();
        let mut viewer = Viewer { view: ViewBatch::new(&experiment.rules), teacher, each };
        viewer.view.push(Key::new([0; 4]));
        let games = experiment.range();
        if with_scores && viewer.teacher.is_none() {
            return games
                .into_iter()
                .try_for_each(|game| viewer.show_with_own_scores(&conditions, player, game));
        }
        let mut solos = Solos::new(&conditions, slice::from_ref(&player.strategy), &player.placement)?;
        for first in games.clone().step_by(GAMES_AT_ONCE as usize) {
            solos.play(first..games.end.min(first + GAMES_AT_ONCE))?;
            let histories = solos.series().flat_map(|(series, _)| &series.histories);
            (first..).zip(histories).try_for_each(|(game, history)| viewer.show(game, history, &[]))?;
        }
        Ok(())
    }
}

/// Goes through finished games.
struct Viewer<F> {
    view: ViewBatch,
    teacher: Option<Teacher>,
    each: F,
}

impl<F: FnMut(Example<'_>) -> Result<(), Error>> Viewer<F> {
    fn show_with_own_scores(
        &mut self,
        conditions: &Conditions,
        player: &Player,
        game: u64,
    ) -> Result<(), Error> {
        let record = Record::solo(conditions, &player.strategy, &player.placement, game, true)?;
        record.fault.map_or(Ok(()), Err)?;
        let scores: Option<Vec<_>> = record.steps.into_iter().map(|step| step.scores).collect();
        let lack = || Error::input(format!("{} gave no scores in game {game}: leave them out", player.label));
        self.show(game, &record.histories[0], &scores.ok_or_else(lack)?)
    }

    fn show(&mut self, game: u64, history: &History, scores_by_volley: &[Vec<f64>]) -> Result<(), Error> {
        let (Self { view, teacher, each }, mut shots_left) = (self, history.shots().len());
        view.restart(0, Key::new([0; 4]));
        for (index, volley) in history.volleys().enumerate() {
            for choice in volley.shots().iter().map(|shot| shot.cell()) {
                if cancel::requested() {
                    return Err(Error::Interrupted);
                }
                let taught =
                    teacher.as_mut().map(|it| it.scores(&view.history(0), &view.cells(0, Layer::Pending)));
                let scores = taught.as_ref().or(scores_by_volley.get(index)).map(Vec::as_slice);
                each(Example { game, view, choice, shots_left, scores })?;
                view.call(0, choice).expect("the referee allowed the shot");
                shots_left -= 1;
            }
            view.hear(0, volley);
        }
        Ok(())
    }
}
