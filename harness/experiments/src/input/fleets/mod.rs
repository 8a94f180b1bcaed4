//! Fleets files, in the forms that people and other programs write.
//!
//! [`lines`], [`drawn`] and [`json`] each read one form. They share the ways to write a ship ([`notation`]),
//! the way to cut a set of cells into ships ([`split`]), and the list of what was read and left out ([`found`]).

mod collector;
mod column_roles;
mod columns;
mod drawn;
mod json;
mod lines;
mod look_alike;
mod marks;
mod notation;
mod records;
mod ship;
mod skipping;
mod split;
mod tokens;

#[cfg(test)]
mod tests;

use std::path::Path;

use gunnery_engine::{Fleet, Rules};

use self::collector::FleetCollector;
use super::text::{error_at, read_text, shown, tidy};
use crate::Error;

const MOST_BYTES: u64 = 64 << 20;
/// The most bytes of titles and other text between two fleets. A file with more is something else.
const MOST_TEXT: usize = 1 << 18;
const EXAMPLE: &str = "A1-A5 B1-B4 C1-C3 D1-D3 E1-E2";

/// What a fleets file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FleetsFile {
    /// The fleets, in the order in which games take them. There is at least one.
    pub fleets: Vec<Fleet>,
    /// One line for the user: how many fleets were read, and how many lines that may be fleets were not.
    pub note: String,
}

/// Where a file cannot be read, as an offset in its text, and why.
#[derive(Debug)]
struct Refusal(usize, String);

/// Reads a file of lines of ships, of drawn boards, or of JSON.
///
/// # Errors
///
/// If the file is over 64 MB or has no fleet, or if a line is illegal, unreadable or ambiguous.
pub fn read_fleets(path: &Path, rules: &Rules) -> Result<FleetsFile, Error> {
    let text = tidy(&read_text(path, "fleets file", MOST_BYTES)?).into_owned();
    parse(path, &text, rules)
}

fn parse(path: &Path, text: &str, rules: &Rules) -> Result<FleetsFile, Error> {
    let found = read_any_form(text, rules).map_err(|Refusal(at, cause)| error_at(path, text, at, &cause))?;
    let (fleets, left_out) = found.finish(text);
    if fleets.is_empty() {
        let (path, advice) = (shown(path), format!("write one on each line, such as {EXAMPLE}"));
        return Err(Error::input(format!("{path} holds no fleets ({left_out}): {advice}")));
    }
    let note =
        format!("read {} from {}; {left_out}", crate::text::counted(fleets.len(), "fleet"), shown(path));
    Ok(FleetsFile { fleets, note })
}

fn read_any_form<'a>(text: &str, rules: &'a Rules) -> Result<FleetCollector<'a>, Refusal> {
    let mut found = FleetCollector::new(rules);
    if json::is_json(text) {
        return json::read(text, &mut found).and(Ok(found));
    }
    // Lines go first, since a title or a comment among them can look like the row of a board.
    let as_lines = lines::read(text, &mut found);
    if found.len() > 0 || !drawn::is_drawn(text, rules.board()) {
        return as_lines.and(Ok(found));
    }
    let mut found = FleetCollector::new(rules);
    drawn::read(text, &mut found).and(Ok(found))
}

/// Where a part of a text starts in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
