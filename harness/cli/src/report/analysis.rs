//! What an analysis shows.

use gunnery_engine::parse_shots;
use gunnery_experiments::{Analysis, Blunder, Results, ShotBreakdown};

use super::{
    commands::Commands,
    plots::{Estimate, ForestPlot, MARKS, blunder_plot, board_plot},
    section::{Section, ends},
    solos,
};
use crate::output::{Table, Value, counted, row};

pub(super) fn section(results: &Results, commands: &Commands) -> Section {
    let mut section = Section::default();
    solos::differences(results, &mut section);
    if let Some(analysis) = results.analysis() {
        spending(results, analysis, &mut section);
        savings(analysis, &mut section);
        heatmaps(results, analysis, &mut section);
        analysis.blunders.iter().for_each(|it| blunder(results, analysis, it, commands, &mut section));
    }
    solos::means(results, &mut section);
    section
}

fn spending(results: &Results, Analysis { spending: [own, other], .. }: &Analysis, section: &mut Section) {
    let shots = |name: &str, shots: &[f64]| {
        row![name].into_iter().chain(shots.iter().map(|&it| Value::fixed(it, 2))).collect()
    };
    let mut table = Table::new(["Kind", &own.strategy, &other.strategy, "Difference"]);
    for ((kind, own), other) in ShotBreakdown::KINDS.into_iter().zip(own.shots).zip(other.shots) {
        table.push(shots(kind, &[own, other, own - other]));
    }
    section.table("Where the shots of a game go", &table);

    let headings = ["Found", "Sunk"].map(|what| [own, other].map(|it| format!("{what} by {}", it.strategy)));
    let mut table = Table::new(["Ship"].into_iter().chain(headings.iter().flatten().map(String::as_str)));
    for (own, other) in own.ships.iter().zip(&other.ships) {
        table.push(shots(results.experiment().rules.ship_name(own.0), &[own.1, other.1, own.2, other.2]));
    }
    section.table("The shot at which each ship is found and sunk, on average", &table);
}

fn savings(analysis: &Analysis, section: &mut Section) {
    let (other, mut table) =
        (&analysis.spending[1].strategy, Table::new(["Hand-over", "Mean", "Saved", "Low", "High"]));
    for it in &analysis.savings {
        table.push(
            [
                row![it.name(), Value::fixed(it.mean, 3), Value::fixed(it.saved, 3)],
                ends(it.interval, 3).into(),
            ]
            .concat(),
        );
    }
    section.table(&format!("If {other} took over part of each game"), &table);
    let estimates = analysis.savings[1..].iter().map(|it| Estimate {
        name: it.name(),
        value: it.saved,
        interval: it.interval,
    });
    let plot = ForestPlot {
        title: &format!("If {other} took over"),
        axis_label: "Shots saved a game, with 95% interval",
        reference: Some(0.0),
        decimals: 2,
        estimates: estimates.collect(),
    };
    section.figure(
        "handover",
        plot.svg(),
        "The further right, the more that part costs. shot-K is everything from shot K on.",
    );
}

fn heatmaps(results: &Results, analysis: &Analysis, section: &mut Section) {
    for (name, it) in ["fired", "fired-by-other"].into_iter().zip(&analysis.spending) {
        let (rules, title) = (&results.experiment().rules, format!("Where {} fires", it.strategy));
        let plot =
            board_plot(rules, &title, "Games with a shot at the cell (%)", it.fired.iter().copied(), &[]);
        section.figure(
            name,
            plot,
            &format!("A ship is safest where the board is palest.{}", solos::blocked_note(rules)),
        );
    }
}

fn blunder(
    results: &Results,
    analysis: &Analysis,
    blunder: &Blunder,
    commands: &Commands,
    section: &mut Section,
) {
    let (experiment, Blunder { game, shot, chosen, best, answers, .. }) = (results.experiment(), blunder);
    let before = parse_shots(answers, &experiment.rules).unwrap_or_default();
    let plot =
        blunder_plot(&format!("Shot {shot} of game {game}"), &experiment.rules, &before, chosen.0, best.0);
    let games = counted(analysis.blunder_games, "game");
    let wrecks = if before.wrecks().is_empty() { "" } else { " Green cells are wrecks." };
    let caption = format!(
        "{blunder}. It is among the worst in {games}. The ring is that shot, and the diamond the best cell. {MARKS}{wrecks}{}",
        solos::blocked_note(&experiment.rules)
    );
    section.figure("blunder", plot, &caption);
    section.command(commands.replay(experiment, *game));
}
