//! Results on standard output: for people, or as the first CSV table.

use std::path::Path;

use gunnery_experiments::{Ending, Error, Findings, StudyResults};

use super::{single, studies};
use crate::output::{Format, Printable, counted, note, print, printable};

/// Prints a finished study or shard.
pub(crate) fn show(results: &StudyResults, folder: Option<&Path>, format: Format) -> Result<(), Error> {
    let (experiment, single) = (&results.study().experiment, results.single());
    let whole =
        if single.is_some() { counted(experiment.games, "game") } else { "the combinations".to_owned() };
    let label = experiment
        .shard
        .filter(|_| experiment.is_part())
        .map(|shard| format!("partial: shard {shard} of {whole}"));
    match single {
        Some(results) if results.games() == 0 => note("this shard has no games"),
        _ => show_labelled(results, folder, label, format)?,
    }
    let clauses = single.into_iter().flat_map(|it| it.estimate_notes().chain(it.weakness_notes()));
    clauses.for_each(|clause| note(format_args!("note: {clause}")));
    Ok(())
}

/// Prints what a study that was stopped has found so far.
pub(super) fn show_partial(
    results: &StudyResults,
    folder: Option<&Path>,
    ending: Ending,
    format: Format,
) -> Result<(), Error> {
    let label = Some(format!("partial: {}, so these figures are not final", ending_in_words(ending)));
    if results.single().is_some_and(|it| it.games() == 0) {
        return Ok(());
    }
    // A program that reads the output must not take partial figures for final ones, unless it asked for them.
    if format == Format::Table || ending == Ending::OutOfTime {
        return show_labelled(results, folder, label, format);
    }
    note(anstream::adapter::strip_str(&page(results, folder, label)));
    Ok(())
}

pub(super) fn ending_in_words(ending: Ending) -> &'static str {
    if ending == Ending::OutOfTime { "out of time" } else { "interrupted" }
}

fn show_labelled(
    results: &StudyResults,
    folder: Option<&Path>,
    label: Option<String>,
    format: Format,
) -> Result<(), Error> {
    if format == Format::Table {
        return print(page(results, folder, label));
    }
    results.tables()[0].1.print(format)?;
    label.into_iter().chain(results.single().into_iter().flat_map(single::outlooks)).for_each(note);
    results.caveats().into_iter().for_each(note);
    Ok(())
}

fn page(results: &StudyResults, folder: Option<&Path>, label: Option<String>) -> String {
    let title = results.single().map_or_else(|| studies::title(results.study()), single::title);
    let mut parts = vec![lines(label.into_iter().chain([title]))];
    parts.extend(match results.findings() {
        Findings::Single(results) => single::parts(results, folder),
        Findings::Sweep(points) => vec![studies::sweep(results, points).text()],
        Findings::Tune(found) => studies::tested(found.test.iter().map(|it| (it, ["tuned", &it.strategy]))),
        Findings::Exploit(found) => studies::exploits(results, found),
        Findings::Train(found) => {
            let [trained, untrained] = &found.strategies(folder.unwrap_or(Path::new(".")));
            let of_prior = found.test_of_prior.iter().map(|it| (it, ["prior", untrained]));
            studies::tested(of_prior.chain(found.test.iter().map(|it| (it, ["trained", trained]))))
        }
    });
    parts.push(lines(
        results.conclusion().into_iter().chain(results.caveats().iter().map(ToString::to_string)),
    ));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn lines(sentences: impl Iterator<Item = String>) -> String {
    sentences.map(|sentence| format!("{}\n", printable(&sentence))).collect()
}
