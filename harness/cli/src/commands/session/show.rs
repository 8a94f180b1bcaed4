//! Results on standard output: for people, or as the first CSV table.

use std::path::Path;

use super::{
    analysis,
    duels::{first_move, pairings, standings},
    solos::{comparisons, sentence, summaries},
};
use crate::{
    Ending, Error, Mode, Results, Verdict,
    output::{Format, Printable, counted, grouped, histograms, note, print, printable},
};

/// Prints a finished experiment or shard.
pub(crate) fn show(results: &Results, folder: Option<&Path>, format: Format) -> Result<(), Error> {
    let experiment = results.experiment();
    let shard = experiment.shard.filter(|_| experiment.is_part());
    let label = shard.map(|shard| format!("partial: shard {shard} of {}", counted(experiment.games, "game")));
    match format {
        _ if results.games() == 0 => note("this shard has no games"),
        Format::Table => print(page(results, folder, label))?,
        Format::Csv | Format::Json => {
            results.tables()[0].1.print(format)?;
            let open = results
                .comparisons()
                .iter()
                .filter(|it| it.at_its_most_precise().verdict == Verdict::Undecided);
            label
                .into_iter()
                .chain(open.map(|it| sentence(results, it)))
                .chain(results.caveats())
                .for_each(note);
        }
    }
    results
        .estimate_notes()
        .chain(results.weakness_notes())
        .for_each(|clause| note(format_args!("note: {clause}")));
    Ok(())
}

/// Prints what an experiment that was stopped has found so far.
pub(super) fn show_partial(
    results: &Results,
    folder: Option<&Path>,
    ending: Ending,
    format: Format,
) -> Result<(), Error> {
    let label = format!("partial: {}, so these figures are not final", ending_in_words(ending));
    match format {
        Format::Table => print(page(results, folder, Some(label))),
        // A program that reads the output must not take partial figures for final ones, unless it asked for them.
        _ if ending == Ending::OutOfTime => results.tables()[0].1.print(format).map(|()| note(label)),
        _ => {
            note(anstream::adapter::strip_str(&page(results, folder, Some(label))));
            Ok(())
        }
    }
}

pub(crate) fn ending_in_words(ending: Ending) -> &'static str {
    if ending == Ending::OutOfTime { "out of time" } else { "interrupted" }
}

fn page(results: &Results, folder: Option<&Path>, label: Option<String>) -> String {
    let mut parts = vec![label.map(|label| label + "\n").unwrap_or_default() + &title(results)];
    match results.experiment().mode {
        Mode::Run => {
            let series = results.summaries().iter().map(|it| (it.strategy.as_str(), it.histogram.as_slice()));
            parts.extend([summaries(results).text(), histograms(series)]);
        }
        Mode::Tournament => parts.extend([standings(results).text(), pairings(results), first_move(results)]),
        Mode::Analyse => parts.extend(analysis::parts(results, folder)),
        _ => {
            let sentences =
                results.comparisons().iter().map(|it| printable(&sentence(results, it)).into_owned() + "\n");
            parts.extend([summaries(results).text(), comparisons(results).text(), sentences.collect()]);
        }
    }
    let caveats: String = results.caveats().iter().map(|caveat| format!("{}\n", printable(caveat))).collect();
    parts.extend((!caveats.is_empty()).then_some(caveats));
    parts.join("\n")
}

fn title(results: &Results) -> String {
    let experiment = results.experiment();
    let each = if experiment.mode == Mode::Tournament { "a pairing" } else { "each" };
    let matches = match experiment.match_length {
        1 => String::new(),
        length => format!(" in matches of {}", grouped(length)),
    };
    let (rules, placement, games) =
        (experiment.rules.name(), experiment.placement_label(), counted(results.games(), "game"));
    let title =
        format!("{rules} rules, {placement} placement, seed {}, {games} {each}{matches}", experiment.seed);
    format!("{}\n", printable(&title))
}
