//! A tournament, for people.

use gunnery_experiments::{Pairing, Results};

use super::figures::span;
use crate::output::{Printable, Table, Value, grouped, row};

/// A cross table of more players is wider than a terminal.
const MOST_CROSSED: usize = 16;

pub(super) fn standings(results: &Results) -> Table {
    let rows = results.standings().iter().map(|it| {
        let (rate, elo) = (Value::fixed(100.0 * it.win_rate, 2), Value::fixed(it.elo, 1));
        row![it.rank, &it.player, it.games, it.wins, rate, elo, span(Some(it.interval), 1), it.faults]
    });
    let unrated = results.disqualified().map(|(player, _)| {
        [row![Value::EMPTY, player], vec![Value::EMPTY; 4], row!["disqualified", Value::EMPTY]].concat()
    });
    let table = results.table("rank,player,games,wins,win %,elo,95% interval,faults", rows.chain(unrated));
    let draws =
        results.standings().iter().map(|it| Some(it.draws)).chain(results.disqualified().map(|_| None));
    results.with_draws(table, "draws", draws)
}

/// Who beats whom: each pairing of a gauntlet or a sequential test, and otherwise a cross table.
pub(super) fn pairings(results: &Results) -> String {
    let (experiment, pairings) = (results.experiment(), results.pairings());
    if results.standings().len() > MOST_CROSSED && !experiment.is_gauntlet() {
        return format!("pairings.csv has each of the {} pairings.\n", grouped(pairings.len()));
    }
    if !experiment.is_gauntlet() && experiment.margin().is_none() {
        return cross_table(results).text();
    }
    let rows = pairings.iter().map(|it| {
        let mut percent = it.interval;
        (percent.low, percent.high) = (100.0 * percent.low, 100.0 * percent.high);
        row![&it.player, &it.opponent, Value::fixed(100.0 * it.win_rate, 2), span(Some(percent), 2)]
    });
    let verdicts = pairings.iter().map(|it| it.verdict_in_words().map(|words| row![words]));
    results.table("player,opponent,win %,95% interval", rows).with_columns("verdict", verdicts).text()
}

/// Each row's wins against each column, in the order of the standings. Columns are numbered, since names are long.
fn cross_table(results: &Results) -> Table {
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
    let games = results.games() * results.pairings().len() as u64;
    let percent = |count: fn(&Pairing) -> u64| {
        100.0 * results.pairings().iter().map(count).sum::<u64>() as f64 / games as f64
    };
    let draws = match results.experiment().rules.equal_turns() {
        true => format!(", and {:.2}% were drawn. A draw counts as half a win", percent(|it| it.draws)),
        false => String::new(),
    };
    format!("The first mover won {:.2}% of the games{draws}.\n", percent(|it| it.first_mover_wins))
}
