//! Shots, differences and wins: what every experiment counts.

use gunnery_engine::Score;

use super::{DuelGames, Observed, Observer, SoloGames};
use crate::tally::probes;

pub(super) struct Scores;

impl Observer for Scores {
    fn solos(
        &mut self,
        SoloGames { experiment, games, series }: &SoloGames<'_>,
        Observed { tally, .. }: &mut Observed,
    ) {
        let length = experiment.match_length as usize;
        for (solo, (series, _)) in tally.solos.iter_mut().zip(series) {
            series.scores.iter().for_each(|score| solo.shots.add(score.shots.into()));
            if length > 1 {
                series.scores.chunks(length).for_each(|one| solo.matches.add(total(one), one.len() as u64));
            }
            if !Score::follows_from_shots(&experiment.rules) {
                solo.turns += series.scores.iter().map(|score| u64::from(score.turns)).sum::<u64>();
            }
            solo.faults += series.forfeited.len() as u64;
            solo.estimated += series.estimated.len() as u64;
            solo.corrections.add(series.corrections);
            probes::note(experiment, games, &mut tally.probes, |index| series.scores[index].shots);
        }
        let baseline = &series[0].0.scores;
        for (difference, (series, _)) in tally.differences.iter_mut().zip(&series[1..]) {
            if length == 1 {
                let pairs = series.scores.iter().zip(baseline);
                difference.add_games(pairs.map(|(own, base)| own.shots as i16 - base.shots as i16));
            } else {
                let pairs = series.scores.chunks(length).zip(baseline.chunks(length));
                pairs.for_each(|(own, base)| difference.add(total(own) - total(base), own.len() as u64));
            }
        }
    }

    fn duels(&mut self, batch: &DuelGames<'_>, Observed { tally, .. }: &mut Observed) {
        let DuelGames { experiment, games, series, .. } = batch;
        let (pairing, length) = (&mut tally.duels[batch.pairing], experiment.unit());
        for (number, unit) in (games.start / length..).zip(series.duels.chunks(length as usize)) {
            let (mut wins, mut draws) = (0, 0);
            for duel in unit {
                wins += u64::from(duel.won[0]);
                draws += u64::from(duel.is_drawn());
                pairing.first_mover_wins += u64::from(duel.won[usize::from(duel.first_mover != 0)]);
                if duel.forfeited {
                    pairing.faults[duel.loser()] += 1;
                }
                pairing.estimated[0] += u64::from(duel.estimated[0]);
                pairing.estimated[1] += u64::from(duel.estimated[1]);
            }
            pairing.wins.add(number, [wins, draws], unit.len() as u64);
        }
        pairing.corrections.iter_mut().zip(series.corrections).for_each(|(own, more)| own.add(more));
        probes::note(experiment, games, &mut tally.probes, |index| series.duels[index].digit().into());
    }
}

/// The shots of some games.
pub(super) fn total(scores: &[Score]) -> i64 {
    scores.iter().map(|score| i64::from(score.shots)).sum()
}
