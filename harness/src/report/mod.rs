//! One self-contained HTML page from result folders, and each of its plots as an SVG file.

mod analysis;
mod duels;
mod games;
mod overview;
mod page;
mod plots;
mod section;
mod solos;
mod study;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use gunnery_strategies::Registry;

use self::study::Study;
use crate::{
    Error,
    store::{
        Saved,
        report_files::{MARKER, PAGE, is_report_file},
    },
};

/// The name and text of each file, the page first.
pub(crate) struct Report(Vec<(String, String)>);

impl Report {
    /// Draws some finished experiments. The registry plays the games that the reader can step through.
    pub(crate) fn new(folders: &[Saved], registry: &Registry) -> Self {
        let samples = games::play(folders, registry);
        let names = study::names(folders);
        let studies: Vec<_> = folders
            .iter()
            .zip(&names)
            .zip(samples)
            .map(|((saved, name), games)| Study::new(saved, name, games))
            .collect();
        let overview = (folders.len() > 1).then(|| overview::section(folders, &names));

        let mut files = vec![(PAGE.to_owned(), page::render(&studies, overview.as_ref()))];
        let prefix =
            |index: usize| if overview.is_some() { format!("{}-", index + 1) } else { String::new() };
        let sections = studies.iter().enumerate().map(|(index, study)| (prefix(index), &study.results));
        for (prefix, section) in overview.iter().map(|section| (String::new(), section)).chain(sections) {
            let plots = section.figures.iter();
            files.extend(plots.map(|figure| (format!("{prefix}{}.svg", figure.name), figure.svg.clone())));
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
        fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(|error| {
            Error::input(format!("cannot write in {folder:?}: {error}; choose another --out"))
        })?;
        for (path, (_, text)) in paths.iter().zip(&self.0) {
            replace(folder, path, text)
                .map_err(|error| Error::failed(format!("cannot write {path:?}: {error}")))?;
        }
        Ok(paths)
    }
}

fn replace(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    // Tempfile's own files are private to their owner, and a report is for sharing.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
