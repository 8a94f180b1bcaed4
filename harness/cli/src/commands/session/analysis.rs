//! An analysis on one screen. The report has the rest.

use std::path::Path;

use gunnery_engine::parse_shots;
use gunnery_experiments::{Analysis, Blunder, Handover, Results, ShotBreakdown};

use super::{figures::span, solos::sentence};
use crate::{
    commands::{Caller, odds::vital_cell},
    output::{Chart, Printable, Table, Value, counted, printable, row, side_by_side},
};

/// The blunders whose commands are given.
const LISTED: usize = 3;

pub(super) fn parts(results: &Results, folder: Option<&Path>) -> Vec<String> {
    let Some(analysis) = results.analysis() else { return Vec::new() };
    let verdicts = results.comparisons().iter().map(|it| sentence(results, it));
    let lead: String =
        verdicts.chain(analysis.diagnosis()).map(|line| format!("{}\n", printable(&line))).collect();
    vec![
        lead,
        spending(results, analysis).text(),
        savings(analysis).text(),
        boards(results, analysis, folder),
    ]
}

fn spending(results: &Results, Analysis { spending: [own, other], .. }: &Analysis) -> Table {
    let mut table = Table::new(["shots a game", &own.strategy, &other.strategy, "difference"]);
    let mut add = |name: String, own: f64, other: f64| {
        table.push(
            [row![name], [own, other, own - other].map(|shots| Value::fixed(shots, 2)).into()].concat(),
        );
    };
    for ((kind, own), other) in ShotBreakdown::KINDS.into_iter().zip(own.shots).zip(other.shots) {
        add(kind.to_owned(), own, other);
    }
    for (&(kind, own_found, _), &(_, other_found, _)) in own.ships.iter().zip(&other.ships) {
        add(format!("until {} is found", results.experiment().rules.ship_name(kind)), own_found, other_found);
    }
    table
}

fn savings(analysis: &Analysis) -> Table {
    let mut table = Table::new([
        &format!("if {} took over", analysis.spending[1].strategy),
        "mean shots",
        "saved",
        "95% interval",
    ]);
    for saving in &analysis.savings {
        let what = match saving.handover {
            None => "nothing".to_owned(),
            Some(Handover::FromShot(shot)) => format!("from shot {shot}"),
            Some(phase) => format!("the {phase}"),
        };
        table.push(row![
            what,
            Value::fixed(saving.mean, 2),
            Value::fixed(saving.saved, 2),
            span(saving.handover.and(saving.interval), 2)
        ]);
    }
    table
}

/// Where it fires, beside its worst shot; and the commands that show the worst few.
fn boards(results: &Results, analysis: &Analysis, folder: Option<&Path>) -> String {
    let experiment = results.experiment();
    let fired =
        Chart::new(&experiment.rules).title("where it fires most").shaded(&analysis.spending[0].fired);
    let Some(worst) = analysis.blunders.first() else {
        return format!(
            "{}In {}, no shot was less likely to hit{} than another cell.\n",
            fired.draw(),
            counted(analysis.blunder_games, "game"),
            vital_cell(&experiment.rules).map(|what| format!(" {what}")).unwrap_or_default()
        );
    };
    let before = parse_shots(&worst.answers, &experiment.rules).unwrap_or_default();
    let position = Chart::new(&experiment.rules).title("its worst shot [.], the best <*>");
    let position = position.history(&before).best(worst.best.0).latest([worst.chosen.0]);
    let line =
        |blunder: &Blunder| match experiment.replay_command(&experiment.players[..1], blunder.game, folder) {
            Some(command) => format!("{blunder}: {}\n", Caller::current().spell(&command)),
            None => format!("{blunder}\n"),
        };
    side_by_side(&fired, &position) + &analysis.blunders.iter().take(LISTED).map(line).collect::<String>()
}
