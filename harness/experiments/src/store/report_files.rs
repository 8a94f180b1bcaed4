//! The files that a report leaves in a result folder, which go when its results are replaced.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use super::files;
use crate::{
    Error,
    message::{setting, switch},
};

/// The name of the page.
pub const REPORT_PAGE: &str = "report.html";
/// The class of the root element of every such file, by which it is known again.
pub const REPORT_MARKER: &str = "gunnery-report";

/// The name of every plot's file, without its number and extension.
pub const REPORT_PLOTS: &[&str] = &[
    "distribution",
    "training",
    "cumulative",
    "means",
    "placement",
    "differences",
    "handover",
    "fired",
    "fired-by-other",
    "blunder",
    "standings",
    "cross-table",
    "side-by-side",
    "sweep",
    "search",
    "effect",
    "fleet",
];

/// Whether a report wrote this file under this name. A plot that someone has renamed is theirs.
pub(super) fn is_report_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let plot = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').strip_suffix(".svg");
    let mut start = Vec::new();
    (name == REPORT_PAGE || plot.is_some_and(|plot| REPORT_PLOTS.contains(&plot)))
        && path.is_file()
        && File::open(path).and_then(|file| file.take(100).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(REPORT_MARKER)
}

/// Writes a report's files, each a name and its text, into a folder. Returns their paths.
///
/// # Errors
/// [`Error::BadInput`] if, without `force`, one would replace a file that no report wrote. None is then written.
pub fn write_report(folder: &Path, files: &[(String, String)], force: bool) -> Result<Vec<PathBuf>, Error> {
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(path) = paths.iter().find(|path| !force && path.exists() && !is_report_file(path)) {
        return Err(bad_input!(
            "{path:?} is not from an earlier report: choose another ",
            setting("out"),
            ", or replace it with ",
            switch("force")
        ));
    }
    fs::create_dir_all(folder).map_err(|error| files::unusable(folder, error))?;
    for (path, (_, text)) in paths.iter().zip(files) {
        files::replace(path, text, false).map_err(|error| files::unusable(path, error))?;
    }
    Ok(paths)
}
