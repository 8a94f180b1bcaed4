//! A sweep, a tuning, a search for exploits or a training, for people.

use gunnery_experiments::{Command, ExploitResults, Study, StudyResults, SweepPoint, TuneTest};

use super::figures::span;
use crate::output::{Chart, Printable, Table, Value, counted, row, side_by_side};

pub(super) fn title(study @ Study { experiment, .. }: &Study) -> String {
    let is_fixed = |key: &str| study.varied().iter().all(|vary| vary.key() != key);
    let mut parts = Vec::new();
    parts.extend(is_fixed("rules").then(|| format!("{} rules", experiment.rules.name())));
    let has_placement = is_fixed("placement") && study.command() != Command::Exploit;
    parts.extend(has_placement.then(|| format!("{} placement", experiment.placement_label())));
    let share = match study.command() {
        Command::Sweep => "each",
        Command::Train => "of training",
        _ => "in all",
    };
    parts.push(format!("seed {}, {} {share}", experiment.seed, counted(experiment.games, "game")));
    parts.join(", ")
}

pub(super) fn sweep(results: &StudyResults, points: &[SweepPoint]) -> Table {
    let study = results.study();
    let keys = study.varied().iter().map(|vary| vary.key());
    let mut table = Table::new(keys.chain(["strategy", "mean shots", "95% interval"].map(String::from)));
    let rows = || {
        points.iter().flat_map(|point| {
            study.experiment.players.iter().zip(point.results.summaries()).map(move |row| (point, row))
        })
    };
    for (point, (strategy, it)) in rows() {
        let figures = row![strategy, Value::fixed(it.mean, 3), span(it.interval, 3)];
        table.push(point.values.iter().map(Value::from).chain(figures).collect());
    }
    let summaries = || rows().map(|(_, (_, summary))| summary);
    let adjusted =
        summaries().map(|it| it.adjusted.map(|it| row![Value::fixed(it.mean, 3), span(it.interval, 3)]));
    table
        .with_columns("luck-adjusted,its 95% interval", adjusted)
        .with_columns("games", summaries().map(|it| (!results.is_final()).then(|| row![it.games])))
        .with_columns("faults", summaries().map(|it| study.experiment.forfeit.then(|| row![it.faults])))
}

/// Each test comes with what was done to its strategy, and that strategy's name.
pub(super) fn tested<'a>(tests: impl IntoIterator<Item = (&'a TuneTest, [&'a str; 2])>) -> Vec<String> {
    let mut tests = tests.into_iter().peekable();
    let Some((first, _)) = tests.peek() else { return Vec::new() };
    let mut table = Table::new(["", "strategy", "mean shots", "difference", "95% interval", "verdict"]);
    table.push(row!["start", &first.baseline, Value::fixed(first.baseline_mean, 3), "", "", ""]);
    for (it, [outcome, strategy]) in tests {
        let [mean, difference] = [it.mean, it.mean_difference].map(|it| Value::fixed(it, 3));
        table.push(row![outcome, strategy, mean, difference, span(it.interval, 3), it.verdict.name()]);
    }
    vec![table.text()]
}

/// The table of the tested fleets, and the first two drawn.
pub(super) fn exploits(results: &StudyResults, found: &ExploitResults) -> Vec<String> {
    let mut table = Table::new(["fleet", "games", "mean shots", "95% interval"]);
    for it in &found.fleets {
        table.push(row![it.fleet.to_string(), it.games, Value::fixed(it.mean, 2), span(it.interval, 2)]);
    }
    let rules = &results.study().experiment.rules;
    let charts: Vec<_> = (found.fleets.iter())
        .map(|it| Chart::new(rules).ships(it.fleet.places()).title(&format!("{:.2} shots", it.mean)))
        .collect();
    match &charts[..] {
        [] => Vec::new(),
        [only] => vec![table.text(), only.draw()],
        [first, second, ..] => vec![table.text(), side_by_side(first, second)],
    }
}
