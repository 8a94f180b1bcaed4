//! What a tournament shows.

use std::collections::HashSet;

use gunnery_experiments::{Pairing, Results, Snapshot, Standing};

use super::{
    duel_shots, faults,
    plots::{Estimate, ForestPlot, Heatmap, Scale},
    section::{Section, ends},
};
use crate::output::{Value, printable, row};

/// With more pairings than this the table would bury the page, and `pairings.csv` has them all.
const MOST_LISTED_PAIRINGS: usize = 15;
/// With more players than this, their names would leave the squares too small for figures.
const MOST_NAMED_PLAYERS: usize = 12;
/// `replay --from` shows any other.
const MOST_ERRORS_OF_A_BOT: usize = 3;

pub(super) fn section(snapshot: &Snapshot, results: &Results) -> Section {
    let mut section = Section::default();
    standings(results, &mut section);
    duel_shots::add(results, &mut section);
    faults::add(snapshot, results, &mut section);
    let is_gauntlet = results.experiment().is_gauntlet();
    if !is_gauntlet {
        cross_table(results, &mut section);
    }
    if is_gauntlet || results.pairings().len() <= MOST_LISTED_PAIRINGS {
        pairings(results, &mut section);
    }
    if let Some(timing) = snapshot.timing.table() {
        let rows = timing.lines().skip(1).map(<[Value]>::to_vec);
        section.table(
            "The bots' replies",
            &results.table("Player,Replies,Mean (ms),99th percentile (ms),Longest (ms)", rows),
        );
    }
    standard_errors(results, &mut section);
    section
}

/// What each faulty bot wrote to standard error. A bug is apt to write the same in every pairing.
fn standard_errors(results: &Results, section: &mut Section) {
    let (labels, mut complaints) = (results.experiment().labels(), results.complaints());
    complaints.sort_by_key(|it| it.player);
    for of_one_bot in complaints.chunk_by(|one, other| one.player == other.player) {
        let mut seen = HashSet::new();
        for it in of_one_bot.iter().filter(|it| seen.insert(&it.error.text)).take(MOST_ERRORS_OF_A_BOT) {
            let when = match it.error.game.zip(it.opponent) {
                Some((game, opponent)) => format!("In game {game} against {}", labels[opponent]),
                None => "At the start".to_owned(),
            };
            let caption = format!(
                "{when}, {} {}. This is the end of its standard error.",
                labels[it.player], it.error.fault
            );
            section.excerpt(&it.error.text, &printable(&caption));
        }
    }
}

fn percent(share: f64) -> Value {
    Value::fixed(100.0 * share, 1)
}

fn standings(results: &Results, section: &mut Section) {
    let rows = results.standings().iter().map(|it| {
        let [low, high] = ends(Some(it.interval), 1);
        row![
            it.rank,
            &it.player,
            Value::fixed(it.elo, 1),
            low,
            high,
            percent(it.win_rate),
            it.games,
            it.faults
        ]
    });
    let unrated = results.disqualified().map(|(player, _)| {
        [row![Value::EMPTY, format!("{player} (disqualified)")], vec![Value::EMPTY; 6]].concat()
    });
    let columns = "Rank,Player,Elo,Low,High,Won (%),Games,Bot faults";
    let draws =
        results.standings().iter().map(|it| Some(it.draws)).chain(results.disqualified().map(|_| None));
    section
        .table("Standings", &results.with_draws(results.table(columns, rows.chain(unrated)), "Draws", draws));
    if results.experiment().rules.equal_turns() {
        section.note("A draw counts as half a win, in the ratings and in each player's share of games won.");
    }

    let estimate =
        |it: &Standing| Estimate { name: it.player.clone(), value: it.elo, interval: Some(it.interval) };
    let estimates = results.standings().iter().map(estimate).collect();
    let plot = ForestPlot {
        title: "Ratings",
        axis_label: "Elo, with 95% interval",
        reference: None,
        decimals: 0,
        estimates,
    };
    let caption = "Bradley-Terry ratings that average 1500. A lead of 100 points wins 64% of games.";
    section.figure("standings", plot.svg(), caption);
}

fn cross_table(results: &Results, section: &mut Section) {
    let names: Vec<_> = results.standings().iter().map(|it| it.player.as_str()).collect();
    let mut squares = vec![None; names.len() * names.len()];
    for Pairing { player, opponent, win_rate, .. } in results.pairings() {
        if let [Some(one), Some(other)] =
            [player, opponent].map(|own| names.iter().position(|name| name == own))
        {
            squares[one * names.len() + other] = Some(100.0 * win_rate);
            squares[other * names.len() + one] = Some(100.0 * (1.0 - win_rate));
        }
    }
    let (headings, key): (Vec<_>, _) = if names.len() <= MOST_NAMED_PLAYERS {
        (names.into_iter().map(str::to_owned).collect(), Vec::new())
    } else {
        ((1..=names.len()).map(|number| number.to_string()).collect(), names)
    };
    let plot = Heatmap {
        title: "Cross table",
        scale_label: "Games that the row wins against the column (%)",
        rows: headings.clone(),
        columns: headings,
        squares,
        scale: Scale::Diverging,
        key,
    };
    section.figure(
        "cross-table",
        plot.svg(),
        "In the order of the standings. Read along a row: blue is a winning record, and orange a losing one.",
    );
}

fn pairings(results: &Results, section: &mut Section) {
    let rows = results.pairings().iter().map(|it| {
        let shares =
            [it.win_rate, it.interval.low, it.interval.high, it.first_mover_wins as f64 / it.games as f64];
        [row![&it.player, &it.opponent], shares.map(percent).into()].concat()
    });
    let verdicts = results.pairings().iter().map(|it| it.verdict_in_words().map(|words| row![words]));
    let table = results.table("Player,Opponent,Won (%),Low,High,First mover won (%)", rows);
    let draws = results.pairings().iter().map(|it| percent(it.draws as f64 / it.games as f64));
    let table = results.with_draws(table, "Drawn (%)", draws);
    section.table("Pairings", &table.with_columns("Verdict", verdicts));
}
