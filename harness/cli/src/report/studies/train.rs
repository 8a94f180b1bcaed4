//! A training's test, and its learning curve.

use gunnery_experiments::TrainResults;

use super::tune::test_table;
use crate::report::{
    plots::{Trend, TrendPoint, Trends},
    section::Section,
};

pub(super) fn fill(section: &mut Section, found: &TrainResults) {
    let (Some(test), Some(last)) = (&found.test, found.curve.last()) else { return };
    let of_prior = found.test_of_prior.iter().map(|it| ("prior alone", it));
    test_table(section, &of_prior.chain([("trained", test)]).collect::<Vec<_>>(), "training");

    let at = |games: u64, y: f64| TrendPoint { x: games as f64, y, interval: None };
    let trend = |name: &str, readings| Trend { name: name.to_owned(), readings, is_joined: true };
    let level = |mean| vec![at(0, mean), at(last.games, mean)];
    // Without the prior the start may be several shots behind, and would flatten the rest.
    let untrained = found.test_of_prior.as_ref().map_or(test.baseline_mean, |it| it.mean);
    let trends = vec![
        trend("While exploring", found.curve.iter().map(|it| at(it.games, it.mean)).collect()),
        trend("Trained, as tested", level(test.mean)),
        trend("Untrained, as tested", level(untrained)),
    ];
    let plot = Trends {
        title: "The learning curve",
        x_label: "Games of training",
        y_label: "Mean shots",
        names: &[],
        is_log: false,
        reach: None,
        trends,
    };
    let caption = "A game of training tries other cells than the best, and has no endgame search, so on average it takes a few more shots than real play. Its luck is taken out. The level lines are estimates too: the table has their intervals.";
    section.figure("training", plot.svg(), caption);
}
