//! What a run or a comparison shows.

use gunnery_engine::{Rules, Turns};
use gunnery_experiments::{AcrossFleets, Comparison, Results, Summary};

use super::{
    plots::{Curve, Curves, Estimate, ForestPlot, board_plot},
    section::{Section, ends},
};
use crate::output::{Value, counted, row};

pub(super) fn section(results: &Results) -> Section {
    let mut section = Section::default();
    if !results.comparisons().is_empty() {
        differences(results, &mut section);
    }
    means(results, &mut section);
    distributions(results, &mut section);
    placement(results, &mut section);
    section
}

pub(super) fn differences(results: &Results, section: &mut Section) {
    let comparisons: Vec<_> = results.comparisons().iter().map(Comparison::at_its_most_precise).collect();
    let adjusted = if comparisons[0].adjusted.is_some() { ", with the luck taken out" } else { "" };
    let rows = comparisons.iter().map(|it| {
        let [low, high] = ends(it.interval, 3);
        row![
            &it.strategy,
            Value::fixed(it.mean_difference, 3),
            low,
            high,
            Value::p_value(it.p_value),
            verdict(it)
        ]
    });
    let (table, baseline) =
        (results.table("Strategy,Difference,Low,High,p,Verdict", rows), &comparisons[0].baseline);
    let table =
        table.with_columns(ACROSS_FLEETS, comparisons.iter().map(|it| it.across_fleets.map(across_fleets)));
    section.table(&format!("Shots more than {baseline}{adjusted}"), &table);

    let estimate = |it: &Comparison| Estimate {
        name: it.strategy.clone(),
        value: it.mean_difference,
        interval: it.interval,
    };
    let plot = ForestPlot {
        title: &format!("Difference from {baseline}"),
        axis_label: "Extra shots a game, with 95% interval",
        reference: Some(0.0),
        decimals: 2,
        estimates: comparisons.iter().map(estimate).collect(),
    };
    let caption = "Paired differences, game by game. Left of the mark at 0 is better than the baseline.";
    section.figure("differences", plot.svg(), caption);
}

const ACROSS_FLEETS: &str = "Low across fleets,High across fleets";

fn across_fleets(across: AcrossFleets) -> Vec<Value> {
    ends(across.interval, 3).into()
}

fn verdict(comparison: &Comparison) -> String {
    let verdict = comparison.verdict.name();
    match comparison.games_needed {
        _ if comparison.within_margin => format!("{verdict}, inside the margin"),
        Some(games) => format!("{verdict}; about {} would decide", counted(games, "game")),
        None => verdict.to_owned(),
    }
}

pub(super) fn means(results: &Results, section: &mut Section) {
    let has_turns = results.experiment().rules.turns() != Turns::Single;
    let rows = results.summaries().iter().map(|it| {
        let [low, high] = ends(it.interval, 3);
        let mut row = row![&it.strategy, Value::fixed(it.mean, 3), low, high, Value::fixed(it.std_dev, 2)];
        row.extend(row![it.min, it.median, it.p90, it.max]);
        row.extend(has_turns.then(|| Value::fixed(it.mean_turns, 3)).into_iter().chain([it.faults.into()]));
        row
    });
    let header = format!(
        "Strategy,Mean,Low,High,SD,Min,Median,90%,Max,{}Bot faults",
        if has_turns { "Turns," } else { "" }
    );
    let adjusted = results.summaries().iter().map(|it| {
        it.adjusted.map(|it| [row![Value::fixed(it.mean, 3)], ends(it.interval, 3).into()].concat())
    });
    let table = results.table(&header, rows).with_columns("Luck-adjusted,Low,High", adjusted);
    let across = results.summaries().iter().map(|it| it.across_fleets.map(across_fleets));
    section.table("Shots to sink the fleet", &table.with_columns(ACROSS_FLEETS, across));
    section.figure(
        "means",
        means_plot(results.summaries().iter().map(estimate).collect()),
        "Fewer shots are better.",
    );
}

pub(super) fn estimate(summary: &Summary) -> Estimate {
    let (value, interval) =
        summary.adjusted.map_or((summary.mean, summary.interval), |it| (it.mean, it.interval));
    Estimate { name: summary.strategy.clone(), value, interval }
}

pub(super) fn means_plot(estimates: Vec<Estimate>) -> String {
    let (title, axis_label) = ("Mean shots to sink the fleet", "Shots, with 95% interval");
    ForestPlot { title, axis_label, reference: None, decimals: 2, estimates }.svg()
}

fn distributions(results: &Results, section: &mut Section) {
    let (summaries, rules) = (results.summaries(), &results.experiment().rules);
    let games_of =
        |summary: &Summary, shots: usize| summary.histogram.get(shots).copied().unwrap_or_default();
    let first = summaries.iter().map(|it| it.min).min().unwrap_or_default();
    let last = summaries.iter().map(|it| it.max).max().unwrap_or_default();
    // A Salvo game ends only with a volley, and the lengths between would draw a comb.
    let volley = rules.full_volley();
    let lengths = (first.saturating_sub(volley)..=last).filter(|&shots| shots % volley == 0 || shots == last);
    let plot = |title, y_label, games: &dyn Fn(&Summary, usize) -> u64| {
        let curves = summaries.iter().map(|it| {
            let point = |shots| (shots as f64, 100.0 * games(it, shots) as f64 / it.games as f64);
            Curve { name: &it.strategy, points: lengths.clone().map(point).collect() }
        });
        Curves { title, x_label: "Shots", y_label, curves: curves.collect() }.svg()
    };
    section.figure(
        "distribution",
        plot("Distribution of shots", "Games (%)", &games_of),
        "The share of games that took exactly so many shots.",
    );
    section.figure(
        "cumulative",
        plot("Chance of having won by shot N", "Games won (%)", &|it, shots| {
            it.histogram.iter().take(shots + 1).sum()
        }),
        "The share of games that were over after so many shots. Further left is better.",
    );
}

fn placement(results: &Results, section: &mut Section) {
    let (experiment, (cover, fleets)) = (&results.experiment(), results.cover());
    let title = format!("Where {} puts ships", experiment.placement_label());
    let shares = cover.iter().map(|&covering| covering as f64 / fleets as f64);
    let plot = board_plot(&experiment.rules, &title, "Fleets with a ship on the cell (%)", shares, &[]);
    let caption = format!(
        "Counted over the first {} that {} met.{}",
        counted(fleets, "fleet"),
        results.summaries()[0].strategy,
        blocked_note(&experiment.rules)
    );
    section.figure("placement", plot, &caption);
}

/// What the caption of a board says of its blocked cells.
pub(super) fn blocked_note(rules: &Rules) -> &'static str {
    if rules.blocked().is_empty() { "" } else { " Grey cells are blocked." }
}
