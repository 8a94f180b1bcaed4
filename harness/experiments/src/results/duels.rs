//! A tournament's pairings and standings.

use super::{Pairing, Standing};
use crate::{
    Experiment,
    stats::{self, Edition, Rating},
    tally::{DuelTally, Tally},
};

pub(super) fn pairing([player, opponent]: [&String; 2], duel: &DuelTally, edition: Edition) -> Pairing {
    Pairing {
        player: player.clone(),
        opponent: opponent.clone(),
        games: duel.wins.games(),
        wins: duel.wins.wins(),
        win_rate: duel.wins.rate(),
        interval: duel.wins.interval(edition),
        first_mover_wins: duel.first_mover_wins,
        faults: duel.faults[0],
        opponent_faults: duel.faults[1],
    }
}

pub(super) fn standings(
    experiment: &Experiment,
    labels: &[String],
    tally: &Tally,
    edition: Edition,
) -> Vec<Standing> {
    if tally.duels.is_empty() {
        return Vec::new();
    }
    let duels = || experiment.pairings().into_iter().zip(&tally.duels);
    let pairings =
        duels().map(|([player, opponent], duel)| stats::Pairing { player, opponent, wins: &duel.wins });
    let ratings = stats::ratings(labels.len(), &pairings.collect::<Vec<_>>(), edition);
    let unplayed = |(label, &Rating { elo, interval }): (&String, &Rating)| Standing {
        rank: 1 + ratings.iter().filter(|other| other.elo > elo).count(),
        player: label.clone(),
        games: 0,
        wins: 0,
        win_rate: 0.0,
        elo,
        interval,
        faults: 0,
        estimated: 0,
    };
    let mut standings: Vec<_> = labels.iter().zip(&ratings).map(unplayed).collect();
    for (players, duel) in duels() {
        let (games, wins) = (duel.wins.games(), duel.wins.wins());
        for (side, wins) in [wins, games - wins].into_iter().enumerate() {
            let standing = &mut standings[players[side]];
            standing.games += games;
            standing.wins += wins;
            standing.win_rate = standing.wins as f64 / standing.games.max(1) as f64;
            standing.faults += duel.faults[side];
            standing.estimated += duel.estimated[side];
        }
    }
    standings.sort_by(|a, b| (a.rank, &a.player).cmp(&(b.rank, &b.player)));
    standings
}
