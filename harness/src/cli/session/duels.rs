//! A tournament, for people.

use super::figures::span;
use crate::{
    Results,
    output::{Table, Value, row},
};

pub(super) fn standings(results: &Results) -> Table {
    let rows = results.standings().iter().map(|it| {
        let (rate, elo) = (Value::fixed(100.0 * it.win_rate, 2), Value::fixed(it.elo, 1));
        row![it.rank, &it.player, it.games, it.wins, rate, elo, span(Some(it.interval), 1), it.faults]
    });
    results.table("rank,player,games,wins,win %,elo,95% interval,faults", rows)
}

/// Each row's wins against each column, in the order of the standings. Columns are numbered, since names are long.
pub(super) fn cross_table(results: &Results) -> Table {
    let players: Vec<_> = results.standings().iter().map(|it| &it.player).collect();
    let share = |player: &String, opponent: &String| {
        results.pairings().iter().find_map(|it| match (&it.player, &it.opponent) {
            pair if pair == (player, opponent) => Some(100.0 * it.win_rate),
            pair if pair == (opponent, player) => Some(100.0 * (1.0 - it.win_rate)),
            _ => None,
        })
    };
    let numbers = (1..=players.len()).map(|number| format!("({number})"));
    let mut table = Table::new(["win % against".to_owned()].into_iter().chain(numbers.clone()));
    for (number, &player) in numbers.zip(&players) {
        let shares = players.iter().map(|opponent| Value::fixed(share(player, opponent), 1));
        table.push(row![format!("{number} {player}")].into_iter().chain(shares).collect());
    }
    table
}

pub(super) fn first_move(results: &Results) -> String {
    let wins: u64 = results.pairings().iter().map(|it| it.first_mover_wins).sum();
    let games = results.games() * results.pairings().len() as u64;
    format!("The first mover won {:.2}% of the games.\n", 100.0 * wins as f64 / games as f64)
}
