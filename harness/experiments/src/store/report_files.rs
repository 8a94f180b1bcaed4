//! The files that a report leaves in a result folder, which go when its results are replaced.

use std::{fs::File, io::Read, path::Path};

/// The name of the page.
pub const PAGE: &str = "report.html";
/// The class of the root element of every such file, by which it is known again.
pub const MARKER: &str = "gunnery-report";

/// The name of every plot's file, without its number and extension.
pub const PLOTS: &[&str] = &[
    "distribution",
    "cumulative",
    "means",
    "placement",
    "differences",
    "handover",
    "fired",
    "fired-by-other",
    "standings",
    "cross-table",
    "side-by-side",
    "sweep",
    "search",
    "effect",
    "fleet",
];

/// Whether a report wrote this file under this name. A plot that someone has renamed is theirs.
pub fn is_report_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let plot = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').strip_suffix(".svg");
    let mut start = Vec::new();
    (name == PAGE || plot.is_some_and(|plot| PLOTS.contains(&plot)))
        && path.is_file()
        && File::open(path).and_then(|file| file.take(100).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(MARKER)
}
