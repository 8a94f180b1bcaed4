//! The figures whose method has changed since each format. Only these may differ in an older folder's tables.

use std::path::Path;

use super::CsvCheck;
use crate::{Error, Experiment, Table};

/// Some columns of a file, which folders up to a format worked out in another way.
struct Revision {
    last_format: u32,
    file: &'static str,
    columns: &'static str,
    applies: fn(&Experiment) -> bool,
}

const fn always(last_format: u32, file: &'static str, columns: &'static str) -> Revision {
    Revision { last_format, file, columns, applies: |_| true }
}

const ADJUSTED_ERROR: &str = "adjusted_std_err adjusted_ci95_low adjusted_ci95_high";

const REVISIONS: [Revision; 12] = [
    // Few games have no interval, and a short last match is no degree of freedom.
    always(1, "summary.csv", "std_err ci95_low ci95_high"),
    always(1, "standings.csv", "elo_low elo_high"),
    always(1, "pairings.csv", "ci95_low ci95_high"),
    // Differences and bounds allow for unseen games.
    always(2, "comparison.csv", "ci95_low ci95_high p_value verdict across_fleets_low across_fleets_high"),
    always(2, "comparison.csv", "adjusted_ci95_low adjusted_ci95_high adjusted_p_value adjusted_verdict"),
    always(2, "handover.csv", "saved_low saved_high"),
    always(2, "tuned.csv", "ci95_low ci95_high verdict"),
    always(2, "exploits.csv", "ci95_low ci95_high"),
    Revision { applies: |it| it.margin.is_some(), ..always(2, "pairings.csv", "ci95_low ci95_high verdict") },
    // Luck-adjusted errors allow for rounding.
    always(2, "summary.csv", ADJUSTED_ERROR),
    always(2, "sweep.csv", ADJUSTED_ERROR),
    Revision { applies: |it| it.luck_adjusted, ..always(2, "search.csv", "std_err") },
];

/// Holds the files of a folder in some format against the tables of an experiment or a study.
/// Returns the first difference of each file that differs only where a method has changed.
pub(crate) fn check_tables(
    (folder, format): (&Path, u32),
    experiment: &Experiment,
    tables: Vec<(&'static str, Table)>,
) -> Result<Vec<String>, Error> {
    let mut corrections = Vec::new();
    for (file, table) in tables {
        let (path, text) = (folder.join(file), table.csv());
        let Err(difference) = CsvCheck::whole(path.clone(), &text) else { continue };
        let revisions = REVISIONS
            .iter()
            .filter(|it| format <= it.last_format && it.file == file && (it.applies)(experiment));
        let columns: Vec<_> = revisions.flat_map(|it| it.columns.split(' ')).collect();
        if columns.is_empty() {
            return Err(difference);
        }
        // These rows were ranked by their tests.
        let in_any_order = file == "exploits.csv";
        CsvCheck::apart_from(path, &text, &columns, in_any_order)?;
        corrections.push(difference.to_string());
    }
    Ok(corrections)
}
