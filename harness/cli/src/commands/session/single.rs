//! A run, a comparison, an analysis or a tournament, for people.

use std::path::Path;

use gunnery_experiments::{Mode, Results, Verdict};

use super::{
    analysis,
    duels::{first_move, pairings, standings},
    solos::{comparisons, sentence, summaries},
};
use crate::output::{Printable, counted, grouped, histograms, printable};

/// The parts of the page between its title and its caveats.
pub(super) fn parts(results: &Results, folder: Option<&Path>) -> Vec<String> {
    match results.experiment().mode {
        Mode::Run(_) => {
            let series = results.summaries().iter().map(|it| (it.strategy.as_str(), it.histogram.as_slice()));
            vec![summaries(results).text(), histograms(series)]
        }
        Mode::Tournament(_) => vec![standings(results).text(), pairings(results), first_move(results)],
        Mode::Analyse { .. } => analysis::parts(results, folder),
        Mode::Compare { .. } => {
            let sentences =
                results.comparisons().iter().map(|it| printable(&sentence(results, it)).into_owned() + "\n");
            vec![summaries(results).text(), comparisons(results).text(), sentences.collect()]
        }
    }
}

pub(super) fn title(results: &Results) -> String {
    let experiment = results.experiment();
    let each = if experiment.is_tournament() { "a pairing" } else { "each" };
    let matches = match experiment.match_length {
        1 => String::new(),
        length => format!(" in matches of {}", grouped(length)),
    };
    let (rules, placement, games) =
        (experiment.rules.name(), experiment.placement_label(), counted(results.games(), "game"));
    format!("{rules} rules, {placement} placement, seed {}, {games} {each}{matches}", experiment.seed)
}

/// What would settle each comparison that is still open.
pub(super) fn outlooks(results: &Results) -> impl Iterator<Item = String> {
    let open =
        results.comparisons().iter().filter(|it| it.at_its_most_precise().verdict == Verdict::Undecided);
    open.map(|it| sentence(results, it))
}
