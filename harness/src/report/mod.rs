//! One self-contained HTML page from result folders, and each of its plots as an SVG file.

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
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use gunnery_strategies::Registry;

use self::study::Study;
use crate::{Error, store::Saved};

const PAGE: &str = "report.html";
/// The class of the root element of every file written here, by which it is known again.
const MARKER: &str = "gunnery-report";

/// The name and text of each file, the page first.
pub(crate) struct Report(Vec<(String, String)>);

impl Report {
    /// Draws some finished experiments. The registry plays the games that the reader can step through.
    pub(crate) fn new(folders: &[Saved], registry: &Registry) -> Result<Self, Error> {
        let samples = games::play(folders, registry);
        let names = study::names(folders);
        let studies: Vec<_> = folders
            .iter()
            .zip(&names)
            .zip(samples)
            .map(|((saved, name), games)| Study::new(saved, name, games))
            .collect();
        let overview = (folders.len() > 1).then(|| overview::section(folders, &names));

        let mut files = vec![(PAGE.to_owned(), page::render(&studies, overview.as_ref())?)];
        let prefix =
            |index: usize| if overview.is_some() { format!("{}-", index + 1) } else { String::new() };
        let sections = studies.iter().enumerate().map(|(index, study)| (prefix(index), &study.results));
        for (prefix, section) in overview.iter().map(|section| (String::new(), section)).chain(sections) {
            let plots = section.figures.iter();
            files.extend(plots.map(|figure| (format!("{prefix}{}.svg", figure.name), figure.svg.clone())));
        }
        Ok(Self(files))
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

/// Whether a report wrote this file under this name. A plot that someone has renamed is theirs.
pub(crate) fn is_report_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let plot = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').strip_suffix(".svg");
    let mut start = Vec::new();
    (name == PAGE || plot.is_some_and(|plot| section::PLOTS.contains(&plot)))
        && path.is_file()
        && File::open(path).and_then(|file| file.take(100).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(MARKER)
}

fn replace(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    // Tempfile's own files are private to their owner, and a report is for sharing.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
