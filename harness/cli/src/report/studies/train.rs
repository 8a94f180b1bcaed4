//! A training's test, and its learning curve.

use gunnery_experiments::TrainResults;

use super::tune::test_table;
use crate::report::{
    plots::{Trend, TrendPoint, Trends},
    section::Section,
};

pub(super) fn fill(section: &mut Section, found: &TrainResults) {
    let (Some(test), Some(last)) = (&found.test, found.curve.last()) else { return };
    test_table(section, test, "training");

    let at = |games: u64, y: f64| TrendPoint { x: games as f64, y, interval: None };
    let trend = |name: &str, readings| Trend { name: name.to_owned(), readings, is_joined: true };
    let level = |mean| vec![at(0, mean), at(last.games, mean)];
    let mut trends = vec![
        trend("While exploring", found.curve.iter().map(|it| at(it.games, it.mean)).collect()),
        trend("Trained, as tested", level(test.mean)),
    ];
    // Against an opponent with habits the start is several shots behind, and would flatten the rest.
    let highest = found.curve.iter().map(|it| it.mean).fold(test.mean, f64::max);
    trends.extend(
        (test.baseline_mean < highest + 1.0)
            .then(|| trend("Untrained, as tested", level(test.baseline_mean))),
    );
    let plot = Trends {
        title: "The learning curve",
        x_label: "Games of training",
        y_label: "Mean shots",
        names: &[],
        is_log: false,
        reach: None,
        trends,
    };
    let caption = "A game of training tries other cells than the best, and has no endgame search, so it takes more shots than real play. Its luck is taken out.";
    section.figure("training", plot.svg(), caption);
}
