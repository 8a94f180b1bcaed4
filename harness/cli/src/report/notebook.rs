//! The report and its parts, one at a time, for a caller that shows them itself.
//!
//! Each function that takes a [`Snapshot`] gives [`Error::BadInput`] for one that is unfinished or only a shard.

use gunnery_engine::{History, Rules};
use gunnery_experiments::{Error, Plan, Replays, Snapshot};
use gunnery_strategies::Registry;

use super::{
    commands::Commands,
    describe,
    games::{self, Samples},
    page, paper,
    plots::{MARKS, board_plot},
    solos::blocked_note,
};
pub use super::{
    paper::{PaperColumn, PaperTable},
    section::Figure,
};

/// The whole report as a page of HTML. The registry plays the games that the reader can step through.
pub fn report(snapshot: &Snapshot, registry: &Registry) -> Result<String, Error> {
    check_whole(snapshot)?;
    let samples = games::play(snapshot.results.single().as_slice(), registry).pop().unwrap_or_default();
    Ok(page::render(&[describe(snapshot, "", samples, &Commands::in_notebook(snapshot))], None))
}

/// Each plot of the report. No game is played.
pub fn figures(snapshot: &Snapshot) -> Result<Vec<Figure>, Error> {
    check_whole(snapshot)?;
    Ok(describe(snapshot, "", Samples::default(), &Commands::in_notebook(snapshot)).results.figures)
}

/// The main figures in one narrow table.
pub fn paper_table(snapshot: &Snapshot) -> Result<PaperTable, Error> {
    check_whole(snapshot)?;
    paper::table(&snapshot.results).ok_or_else(|| Error::input("this tuning has no test to make a table of"))
}

/// A page that steps through one game of each strategy or pairing that has the named players in it.
/// `plan` is [`Replays::plan`] for some players, and is called where their game was not stored.
///
/// # Errors
/// If there is no such game, or none of them can play it.
pub fn replay(
    replays: &Replays,
    game: u64,
    names: &[String],
    registry: &Registry,
    plan: impl Fn(&[usize]) -> Result<Plan, Error>,
) -> Result<String, Error> {
    let samples = games::chosen(replays, game, names, registry, plan)?;
    let games = samples.json(&replays.experiment().rules);
    Ok(page::render_games(&format!("game {game}"), games.as_deref(), &samples.skipped))
}

/// A position, with each untried cell shaded by its chance of holding `what`, such as "a ship".
pub fn heatmap(rules: &Rules, history: &History, what: &str, chances: &[f64]) -> Figure {
    let (title, shots) = (format!("The chance of {what}"), history.shots());
    let svg = board_plot(
        rules,
        &title,
        &format!("Fleets with {what} on the cell (%)"),
        chances.iter().copied(),
        shots,
    );
    let (marks, blocked) = match shots {
        [] => ("", blocked_note(rules)),
        _ if rules.blocked().is_empty() => (MARKS, ""),
        _ => (MARKS, " The other grey cells are blocked."),
    };
    let caption = format!("Every fleet that fits the answers is equally likely. {marks}");
    Figure { name: "heatmap", svg, caption: caption.trim_end().to_owned() + blocked, command: None }
}

fn check_whole(Snapshot { results, .. }: &Snapshot) -> Result<(), Error> {
    let experiment = &results.study().experiment;
    match experiment.shard.filter(|_| experiment.is_part()) {
        Some(shard) => {
            Err(Error::input(format!("this result is only shard {shard}: merge the shards first")))
        }
        None if results.is_final() => Ok(()),
        None => Err(Error::input("this result is unfinished: its tables have the figures so far")),
    }
}
