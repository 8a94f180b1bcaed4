//! The figures whose method has changed since each format. Only these may differ in an older folder's tables.

use crate::{
    Error, Experiment,
    store::{
        Stored,
        csv_check::{CsvCheck, Row},
    },
};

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
    Revision {
        applies: |it| it.margin().is_some(),
        ..always(2, "pairings.csv", "ci95_low ci95_high verdict")
    },
    // Luck-adjusted errors allow for rounding.
    always(2, "summary.csv", ADJUSTED_ERROR),
    always(2, "sweep.csv", ADJUSTED_ERROR),
    Revision { applies: Experiment::is_luck_adjusted, ..always(2, "search.csv", "std_err") },
];

/// Takes the difference between a folder's file and today's text for it. Returns it as a note if the file differs
/// only where a method has changed, and is otherwise the error.
pub(in crate::store) fn excuse(
    stored: &Stored,
    file: &str,
    text: &str,
    difference: Error,
) -> Result<String, Error> {
    let applies = |it: &&Revision| {
        stored.format <= it.last_format && it.file == file && (it.applies)(&stored.study.experiment)
    };
    let columns: Vec<_> = REVISIONS.iter().filter(applies).flat_map(|it| it.columns.split(' ')).collect();
    if columns.is_empty() {
        return Err(difference);
    }
    // These rows were ranked by their tests.
    let in_any_order = file == "exploits.csv";
    CsvCheck::apart_from(stored.path.join(file), text, &columns, in_any_order, has_its_verdicts)
        .map(|()| difference.to_string())
}

/// Methods have only grown more careful: a verdict may have become `undecided`, and it followed the lead even then.
fn has_its_verdicts(then: &Row, now: &Row) -> bool {
    let number = |column: &str| now.get(column)?.parse::<f64>().ok();
    let deficit = number("mean_difference").or_else(|| Some(0.5 - number("win_rate")?));
    [("verdict", deficit), ("adjusted_verdict", number("adjusted_difference"))].into_iter().all(
        |(column, deficit)| {
            let [then, now] = [then, now].map(|row| row.get(column).map(String::as_str));
            let by_the_lead = deficit.map(|deficit| if deficit < 0.0 { "better" } else { "worse" });
            then == now || now == Some("undecided") && then == by_the_lead
        },
    )
}
