mod draws;
mod known;
mod rare;
mod simulated;

use super::*;

fn estimates(tallies: &[Clusters]) -> Vec<Estimate> {
    tallies.iter().map(|tally| tally.estimate()).collect()
}

fn compare(tallies: &[Clusters]) -> Vec<Difference> {
    super::compare(&estimates(tallies))
}

fn compare_sequentially(tallies: &[Clusters], margin: f64) -> Vec<Difference> {
    super::compare_sequentially(&estimates(tallies), margin)
}

fn games(values: &[i16]) -> Clusters {
    let mut tally = Clusters::default();
    tally.add_games(values.iter().copied());
    tally
}

/// Wins from the result of each pair of games.
fn pairs(results: impl IntoIterator<Item = u64>) -> Wins {
    let mut wins = Wins::default();
    results.into_iter().zip(0..).for_each(|(won, unit)| wins.add(unit, [won, 0], 2));
    wins
}

/// Rates players from each pairing's positions and wins.
fn rate(players: usize, results: &[(usize, usize, Wins)]) -> Vec<Rating> {
    let pairings =
        results.iter().map(|(player, opponent, wins)| Pairing { player: *player, opponent: *opponent, wins });
    ratings(players, &pairings.collect::<Vec<_>>())
}
