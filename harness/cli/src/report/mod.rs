//! One self-contained HTML page from result folders, and each of its plots as an SVG file.

mod analysis;
mod commands;
mod duel_shots;
mod duels;
mod faults;
mod folder_page;
mod games;
pub mod notebook;
mod overview;
mod page;
mod paper;
mod plots;
mod section;
mod solos;
mod studies;

use gunnery_experiments::{REPORT_PAGE, Snapshot};
use gunnery_strategies::Registry;

use self::{commands::Commands, folder_page::FolderPage, games::Samples, section::Section};

/// The name and text of each file, the page first. The registry plays the games that the reader can step through.
pub(crate) fn files(folders: &[Snapshot], registry: &Registry) -> Vec<(String, String)> {
    let names = folder_page::names(folders);
    let singles: Vec<_> = folders.iter().filter_map(|snapshot| snapshot.results.single()).collect();
    let mut samples = games::play(&singles, registry).into_iter();
    let page = |(snapshot, name): (&Snapshot, &String)| {
        let samples = snapshot.results.single().and_then(|_| samples.next()).unwrap_or_default();
        describe(snapshot, name, samples, &Commands::in_shell(snapshot, registry))
    };
    let pages: Vec<_> = folders.iter().zip(&names).map(page).collect();
    let overview = (folders.len() > 1).then(|| overview::section(folders, &names));

    let mut files = vec![(REPORT_PAGE.to_owned(), page::render(&pages, overview.as_ref()))];
    let prefix = |index: usize| if overview.is_some() { format!("{}-", index + 1) } else { String::new() };
    let sections = pages.iter().enumerate().map(|(index, page)| (prefix(index), &page.results));
    for (prefix, section) in overview.iter().map(|section| (String::new(), section)).chain(sections) {
        files.extend(plot_files(section).map(|(name, svg)| (format!("{prefix}{name}"), svg)));
    }
    files
}

fn describe(snapshot: &Snapshot, name: &str, samples: Samples, commands: &Commands) -> FolderPage {
    match snapshot.results.single() {
        Some(results) => FolderPage::new(snapshot, results, name, samples, commands),
        None => studies::describe(snapshot, name, commands),
    }
}

/// The name and text of each plot. Those that share a name are numbered.
fn plot_files(Section { figures, .. }: &Section) -> impl Iterator<Item = (String, String)> {
    figures.iter().enumerate().map(|(position, figure)| {
        let namesakes = |among: &[section::Figure]| among.iter().filter(|it| it.name == figure.name).count();
        let number = (namesakes(figures) > 1).then(|| format!("{}-", namesakes(&figures[..=position])));
        (format!("{}{}.svg", number.unwrap_or_default(), figure.name), figure.svg.clone())
    })
}
