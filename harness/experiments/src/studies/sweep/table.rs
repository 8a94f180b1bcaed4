//! `sweep.csv`: the summaries of all points in one tidy table.

use super::SweepPoint;
use crate::{
    Ledger, Results, Table, Value,
    studies::{Study, vary},
};

pub(in crate::studies) fn table(study: &Study, points: &[SweepPoint]) -> Table {
    let summary = |results: &Results| results.tables().swap_remove(0).1;
    let summaries: Vec<_> = points.iter().map(|point| summary(&point.results)).collect();
    let header = |table: &Table| {
        table
            .lines()
            .next()
            .unwrap_or_default()
            .iter()
            .map(|name| name.shown().into_owned())
            .collect::<Vec<_>>()
    };
    // Some columns are only there for some placements.
    let no_games = summary(&Results::new(&study.experiment, &Ledger::new(&study.experiment)));
    let mut columns = Vec::new();
    for name in [&no_games]
        .into_iter()
        .chain(&summaries)
        .flat_map(header)
        .chain(study.varied().iter().map(|vary| vary.key()))
    {
        if !columns.contains(&name) {
            columns.push(name);
        }
    }

    let mut table = Table::new(&columns);
    for (point, summary) in points.iter().zip(&summaries) {
        let keys = study.varied().iter().map(|vary| vary.key());
        let names: Vec<_> = header(summary).into_iter().chain(keys).collect();
        let sources: Vec<_> =
            columns.iter().map(|column| names.iter().position(|name| name == column)).collect();
        for line in summary.lines().skip(1) {
            let own: Vec<_> =
                line.iter().cloned().chain(point.values.iter().map(|value| vary::cell(value))).collect();
            table.push(
                sources.iter().map(|source| source.map_or(Value::EMPTY, |at| own[at].clone())).collect(),
            );
        }
    }
    table
}
