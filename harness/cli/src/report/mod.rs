//! One self-contained HTML page from result folders, and each of its plots as an SVG file.

mod analysis;
mod commands;
mod duel_shots;
mod duels;
mod faults;
mod folder;
mod folder_page;
mod games;
mod overview;
mod page;
mod plots;
mod section;
mod solos;
mod studies;

use std::{
    fs,
    path::{Path, PathBuf},
};

use gunnery_strategies::Registry;

pub(crate) use self::folder::Folder;
use self::{folder_page::FolderPage, section::Section};
use crate::{
    Error,
    store::{
        files,
        report_files::{MARKER, PAGE, is_report_file},
    },
};

/// The name and text of each file, the page first.
pub(crate) struct Report(Vec<(String, String)>);

impl Report {
    /// Draws some finished experiments. The registry plays the games that the reader can step through.
    pub(crate) fn new(folders: &[Folder], registry: &Registry) -> Self {
        let names = folder_page::names(folders);
        let named = folders.iter().zip(&names);
        let experiments: Vec<_> = folders.iter().filter_map(Folder::experiment).collect();
        let mut samples = games::play(&experiments, registry).into_iter();
        let describe = |(folder, name): (&Folder, &String)| match folder {
            Folder::Experiment(saved) => {
                FolderPage::new(saved, name, samples.next().unwrap_or_default(), registry)
            }
            Folder::Study(saved) => studies::describe(saved, name, registry),
        };
        let pages: Vec<_> = named.map(describe).collect();
        let overview = (folders.len() > 1).then(|| overview::section(folders, &names));

        let mut files = vec![(PAGE.to_owned(), page::render(&pages, overview.as_ref()))];
        let prefix =
            |index: usize| if overview.is_some() { format!("{}-", index + 1) } else { String::new() };
        let sections = pages.iter().enumerate().map(|(index, page)| (prefix(index), &page.results));
        for (prefix, section) in overview.iter().map(|section| (String::new(), section)).chain(sections) {
            files.extend(plot_files(section).map(|(name, svg)| (format!("{prefix}{name}"), svg)));
        }
        Self(files)
    }

    /// Writes the files into a folder, and returns their paths.
    /// Without `force` it writes none if one would replace a file that no report wrote.
    pub(crate) fn write(&self, folder: &Path, force: bool) -> Result<Vec<PathBuf>, Error> {
        let paths: Vec<_> = self.0.iter().map(|(name, _)| folder.join(name)).collect();
        if let Some(path) = paths.iter().find(|path| !force && path.exists() && !is_report_file(path)) {
            let advice = "choose another --out, or replace it with --force";
            return Err(Error::input(format!("{path:?} is not from an earlier report: {advice}")));
        }
        fs::create_dir_all(folder).map_err(|error| files::unusable(folder, &error))?;
        for (path, (_, text)) in paths.iter().zip(&self.0) {
            files::replace(path, text, false).map_err(|error| files::unusable(path, &error))?;
        }
        Ok(paths)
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
