//! A tournament's pairings and standings.

use gunnery_engine::Corrections;

use super::{Pairing, ShotsInDuels, Standing};
use crate::{
    Experiment,
    stats::{self, Difference, Interval, Rating},
    tally::{DuelTally, Tally},
};

pub(super) fn pairings(experiment: &Experiment, labels: &[String], tally: &Tally) -> Vec<Pairing> {
    let leads = tally.leads(experiment);
    let pairing = |(at, ([player, opponent], duel)): (usize, ([usize; 2], &DuelTally))| {
        let (lead, fixed) = (leads.get(at), duel.wins.interval());
        // Once the games have been looked at, only the sequential interval holds.
        let sequential = |lead: &Difference| {
            let ends = lead.interval.map_or([0.0, 1.0], |deficit| [0.5 - deficit.high, 0.5 - deficit.low]);
            Interval { low: ends[0].clamp(0.0, fixed.low), high: ends[1].clamp(fixed.high, 1.0) }
        };
        Pairing {
            player: labels[player].clone(),
            opponent: labels[opponent].clone(),
            games: duel.wins.games(),
            wins: duel.wins.wins(),
            draws: duel.wins.draws(),
            win_rate: duel.wins.rate(),
            interval: lead.map_or(fixed, sequential),
            first_mover_wins: duel.first_mover_wins,
            faults: duel.faults[0],
            opponent_faults: duel.faults[1],
            verdict: lead.map(|lead| lead.verdict),
            within_margin: lead.is_some_and(|lead| lead.within_margin),
            games_needed: lead.and_then(|lead| lead.games_needed),
        }
    };
    experiment.pairings().into_iter().zip(&tally.duels).enumerate().map(pairing).collect()
}

/// The players that have pairings.
pub(super) fn standings(experiment: &Experiment, labels: &[String], tally: &Tally) -> Vec<Standing> {
    let all = experiment.pairings();
    let rated: Vec<_> = (0..labels.len()).filter(|player| all.as_flattened().contains(player)).collect();
    let labels: Vec<_> = rated.iter().map(|&player| labels[player].clone()).collect();
    let duels = || {
        all.iter().map(|both| both.map(|player| rated.partition_point(|&it| it < player))).zip(&tally.duels)
    };
    let pairings =
        duels().map(|([player, opponent], duel)| stats::Pairing { player, opponent, wins: &duel.wins });
    let ratings = stats::ratings(labels.len(), &pairings.collect::<Vec<_>>());
    let unplayed = |(label, &Rating { elo, interval }): (&String, &Rating)| Standing {
        rank: 1 + ratings.iter().filter(|other| other.elo > elo).count(),
        player: label.clone(),
        games: 0,
        wins: 0,
        draws: 0,
        win_rate: 0.0,
        elo,
        interval,
        faults: 0,
        estimated: 0,
        corrections: None,
        shots: Some(ShotsInDuels::default()),
    };
    let mut standings: Vec<_> = labels.iter().zip(&ratings).map(unplayed).collect();
    for (players, duel) in duels() {
        let (won, draws) = ([duel.wins.wins(), duel.wins.losses()], duel.wins.draws());
        for (side, wins) in won.into_iter().enumerate() {
            let standing = &mut standings[players[side]];
            standing.games += duel.wins.games();
            standing.wins += wins;
            standing.draws += draws;
            standing.win_rate =
                (standing.wins as f64 + standing.draws as f64 / 2.0) / standing.games.max(1) as f64;
            standing.faults += duel.faults[side];
            standing.estimated += duel.estimated[side];
            Corrections::add_to(&mut standing.corrections, duel.corrections[side].total());
            standing.shots = standing.shots.zip(duel.shots).map(|(own, shots)| ShotsInDuels {
                wins: own.wins + wins.saturating_sub(duel.faults[1 - side]),
                losses: own.losses + won[1 - side].saturating_sub(duel.faults[side]),
                draws: own.draws + draws,
                fired: own.fired + shots.fired[side],
                fired_in_wins: own.fired_in_wins + shots.fired_in_wins[side],
                taken_in_losses: own.taken_in_losses + shots.fired_in_wins[1 - side],
            });
        }
    }
    standings.sort_by(|a, b| (a.rank, &a.player).cmp(&(b.rank, &b.player)));
    standings
}
