//! A study's results on standard output: for people, or as its first CSV table.

use crate::{
    Ending, Error, ExploitResults, Findings, StudyKind, StudyResults, SweepPoint, TuneResults,
    commands::session::{ending_in_words, span},
    output::{Chart, Format, Printable, Table, Value, counted, note, print, printable, row, side_by_side},
};

/// Prints a finished study or shard.
pub(crate) fn show(results: &StudyResults, format: Format) -> Result<(), Error> {
    let experiment = &results.study().experiment;
    let shard = experiment.shard.filter(|_| experiment.is_part());
    show_labelled(results, shard.map(|shard| format!("partial: shard {shard} of the combinations")), format)
}

/// Prints what a study that was stopped has found so far.
pub(super) fn show_partial(results: &StudyResults, ending: Ending, format: Format) -> Result<(), Error> {
    let label = Some(format!("partial: {}, so these figures are not final", ending_in_words(ending)));
    // A program that reads the output must not take partial figures for final ones, unless it asked for them.
    if format == Format::Table || ending == Ending::OutOfTime {
        return show_labelled(results, label, format);
    }
    note(anstream::adapter::strip_str(&page(results, label)));
    Ok(())
}

fn show_labelled(results: &StudyResults, label: Option<String>, format: Format) -> Result<(), Error> {
    if format == Format::Table {
        return print(page(results, label));
    }
    results.tables()[0].1.print(format)?;
    label.into_iter().chain(results.caveats()).for_each(note);
    Ok(())
}

fn page(results: &StudyResults, label: Option<String>) -> String {
    let mut parts = vec![lines(label.into_iter().chain([title(results)]))];
    match results.findings() {
        Findings::Sweep(points) => parts.push(sweep(results, points).text()),
        Findings::Tune(found) => parts.extend(tuned(found).map(|table| table.text())),
        Findings::Exploit(found) => parts.extend(exploits(results, found)),
        _ => {}
    }
    parts.push(lines(results.conclusion().into_iter().chain(results.caveats())));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn lines(sentences: impl Iterator<Item = String>) -> String {
    sentences.map(|sentence| format!("{}\n", printable(&sentence))).collect()
}

fn title(results: &StudyResults) -> String {
    let (study, experiment) = (results.study(), &results.study().experiment);
    let is_fixed = |key: &str| study.vary.iter().all(|vary| vary.key() != key);
    let mut parts = Vec::new();
    parts.extend(is_fixed("rules").then(|| format!("{} rules", experiment.rules.name())));
    let has_placement = is_fixed("placement") && study.kind != StudyKind::Exploit;
    parts.extend(has_placement.then(|| format!("{} placement", experiment.placement_label())));
    let share = if study.kind == StudyKind::Sweep { "each" } else { "in all" };
    parts.push(format!("seed {}, {} {share}", experiment.seed, counted(experiment.games, "game")));
    parts.join(", ")
}

fn sweep(results: &StudyResults, points: &[SweepPoint]) -> Table {
    let study = results.study();
    let keys = study.vary.iter().map(|vary| vary.key());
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

fn tuned(found: &TuneResults) -> Option<Table> {
    let it = found.test.as_ref()?;
    let mut table = Table::new(["", "strategy", "mean shots", "difference", "95% interval", "verdict"]);
    let [start, mean, difference] =
        [it.baseline_mean, it.mean, it.mean_difference].map(|it| Value::fixed(it, 3));
    table.push(row!["start", &it.baseline, start, "", "", ""]);
    table.push(row!["tuned", &it.strategy, mean, difference, span(it.interval, 3), it.verdict.name()]);
    Some(table)
}

/// The table of the tested fleets, and the first two drawn.
fn exploits(results: &StudyResults, found: &ExploitResults) -> Vec<String> {
    let mut table = Table::new(["fleet", "games", "mean shots", "95% interval"]);
    for it in &found.fleets {
        table.push(row![it.fleet.to_string(), it.games, Value::fixed(it.mean, 2), span(it.interval, 2)]);
    }
    let board = results.study().experiment.rules.board();
    let charts: Vec<_> = (found.fleets.iter())
        .map(|it| Chart::new(board).ships(it.fleet.places()).title(&format!("{:.2} shots", it.mean)))
        .collect();
    match &charts[..] {
        [] => Vec::new(),
        [only] => vec![table.text(), only.draw()],
        [first, second, ..] => vec![table.text(), side_by_side(first, second)],
    }
}
