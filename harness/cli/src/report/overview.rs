//! Several folders in one table and one plot.

use gunnery_experiments::Snapshot;

use super::{plots::Estimate, section::Section, solos};
use crate::output::{Table, Value, row};

/// A folder's name, and a figure for each of its players.
type Column<'a> = (&'a str, Vec<(&'a str, f64)>);

pub(super) fn section(folders: &[Snapshot], names: &[String]) -> Section {
    let mut section = Section::default();
    let (mut means, mut ratings, mut estimates) = (Vec::new(), Vec::new(), Vec::new());
    let mut conclusions = Table::new(["Folder", "What it found"]);
    for (folder, name) in folders.iter().zip(names) {
        let Some(results) = folder.results.single() else {
            let found = folder.results.conclusion();
            conclusions.push(row![name, found.unwrap_or_else(|| "A sweep, shown below.".to_owned())]);
            continue;
        };
        means.push((&**name, results.summaries().iter().map(|it| (&*it.strategy, it.mean)).collect()));
        ratings.push((&**name, results.standings().iter().map(|it| (&*it.player, it.elo)).collect()));
        estimates.extend(results.summaries().iter().map(|it| (it, name)));
    }
    if let Some(table) = across("Strategy", means, 2) {
        section.table("Mean shots in each folder", &table);
    }
    if let Some(table) = across("Player", ratings, 0) {
        section.table("Elo in each folder, against its own field", &table);
    }
    if conclusions.lines().count() > 1 {
        section.table("Sweeps and searches", &conclusions);
    }
    if !estimates.is_empty() {
        let order: Vec<_> = estimates.iter().map(|(summary, _)| &summary.strategy).collect();
        estimates.sort_by_key(|(summary, _)| order.iter().position(|&name| *name == summary.strategy));
        let estimates = estimates
            .into_iter()
            .map(|(it, name)| Estimate { name: format!("{} in {name}", it.strategy), ..solos::estimate(it) });
        let caption = "Every strategy of every folder. Mind that the folders may differ in their rules.";
        section.figure("side-by-side", solos::means_plot(estimates.collect()), caption);
    }
    section
}

/// A row for each player and a column for each folder that has any.
fn across(heading: &str, mut columns: Vec<Column<'_>>, decimals: usize) -> Option<Table> {
    columns.retain(|(_, figures)| !figures.is_empty());
    let mut table = Table::new([heading].into_iter().chain(columns.iter().map(|&(name, _)| name)));
    let mut listed = Vec::new();
    for &(player, _) in columns.iter().flat_map(|(_, figures)| figures) {
        if !listed.contains(&player) {
            listed.push(player);
            let figure = |(_, figures): &Column<'_>| {
                figures.iter().find(|(name, _)| *name == player).map(|found| found.1)
            };
            let figures = columns.iter().map(|column| Value::fixed(figure(column), decimals));
            table.push(row![player].into_iter().chain(figures).collect());
        }
    }
    (!listed.is_empty()).then_some(table)
}
