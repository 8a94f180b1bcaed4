//! Finds the shots that gave up the most chance of a vital hit, by the exact odds.

use std::cmp::Reverse;

use gunnery_engine::{Cell, History, Limits, Openings, Posterior, spell_shots};

use super::{Observed, Observer, SoloGames};
use crate::{
    Experiment, cancel,
    tally::{BLUNDER_GAMES, BlunderTally},
};

/// The work for one game. The early shots cost the most, and can give up the least.
const WORK: u64 = 20_000_000;

#[derive(Default)]
pub(super) struct Blunders(Openings);

impl Observer for Blunders {
    fn needs_shots(&self) -> bool {
        true
    }

    fn solos(&mut self, batch: &SoloGames<'_>, observed: &mut Observed) {
        let Some(analysis) = &mut observed.tally.analysis else { return };
        let games = (batch.games.start..BLUNDER_GAMES).zip(&batch.series[0].0.histories);
        let games = games.take_while(|_| !cancel::requested());
        analysis.add_blunders(
            games.filter_map(|(game, history)| worst_shot(batch.experiment, &mut self.0, game, history)),
        );
    }
}

/// It goes back from the end, and stops when its work is spent.
fn worst_shot(
    experiment: &Experiment,
    openings: &mut Openings,
    game: u64,
    history: &History,
) -> Option<BlunderTally> {
    let (rules, limits, mut work) =
        (&experiment.rules, Limits::default().instructions(experiment.resources.simd.into()), WORK);
    let (board, mut before, mut worst) = (rules.board(), history.clone(), None::<BlunderTally>);
    for (index, volley) in history.volleys().enumerate().rev() {
        before.truncate(index);
        let odds =
            Posterior::in_play(rules, &before, |history| openings.exact(rules, history, &limits.work(work)));
        let Ok(odds) = odds else { break };
        work = work.saturating_sub(odds.work());
        let rated = |cell: Cell| (board.index(cell), (1e6 * odds.vital_probability(cell)).round() as u32);
        // In Salvo, the weakest shot is held against the best cell that the volley left out.
        let fired = &history.shots()[..before.shots().len() + volley.shots().len()];
        let others = board.cells().filter(|&cell| fired.iter().all(|shot| shot.cell() != cell));
        let Some(best) = others.map(rated).min_by_key(|&(_, chance)| Reverse(chance)) else { continue };
        let shots = (before.shots().len() + 1..).zip(volley.shots().iter().map(|shot| rated(shot.cell())));
        let (shot, chosen) = shots.min_by_key(|&(_, (_, chance))| chance)?;
        if best.1 > chosen.1 && best.1 - chosen.1 >= worst.as_ref().map_or(0, BlunderTally::loss) {
            worst = Some(BlunderTally { game, shot, chosen, best, answers: spell_shots(&before, rules) });
        }
    }
    worst
}
