//! Fleets files, in the forms that `docs/fleets.md` shows.
//!
//! One grammar reads the whole file, and [`read`] says which: [`json`], [`drawn`], or [`lines`], which leaves the
//! rows under a header to [`sheet`]. Each adds what it reads to a [`Collector`]. Ships are written alike in all
//! of them, in the grammar of [`notation`].

mod arrange;
mod collector;
mod columns;
mod drawn;
mod header;
mod json;
mod left_out;
mod line_kinds;
mod lines;
mod look_alike;
mod notation;
mod reading;
mod sheet;
mod ship;
mod ships;
mod split;
mod tokens;

#[cfg(test)]
mod tests;

use std::path::Path;

use gunnery_engine::{Fleet, Rules};

pub(super) use self::reading::Reading;
use self::{collector::Collector, notation::Notation};
use super::text::{decode, error_at, read_text, shown, tidy, too_large, unreadable};
use crate::{Error, text::counted};

const MOST_BYTES: u64 = 64 << 20;
/// The most bytes of one fleet or one row of a sheet. The largest fleet takes a quarter of it, cell by cell.
const LONGEST_ROW: usize = 1 << 16;
const EXAMPLE: &str = "write a fleet on each line, such as A1-A5 B1-B4 C1-C3 D1-D3 E1-E2";

/// What a fleets file holds.
pub(super) struct FleetsFile {
    /// The fleets, in the file's order. There is at least one.
    pub(super) fleets: Vec<Fleet>,
    /// One line for the user: how many fleets were read and how, and how many lines were not.
    pub(super) note: String,
}

/// Where a file cannot be read, as an offset in its text, and why.
struct Refusal(usize, String);

type Grammar = fn(&str, &mut Collector<'_>) -> Result<(), Refusal>;
/// What a grammar found in a file, and whether it read all of it.
type Attempt<'a> = (Collector<'a>, Result<(), Refusal>);

fn refuse<T>(at: usize, cause: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(at, cause.into()))
}

/// Reads a file of lines of ships, of drawn boards, or of JSON.
pub(super) fn read_fleets(path: &Path, rules: &Rules, reading: Reading) -> Result<FleetsFile, Error> {
    parse(path, &tidy(&read_text(path, "fleets file", MOST_BYTES)?), rules, reading)
}

/// The same for a file that has been read into memory.
pub(super) fn fleets_from_bytes(
    path: &Path,
    bytes: &[u8],
    rules: &Rules,
    reading: Reading,
) -> Result<FleetsFile, Error> {
    let text = if bytes.len() as u64 > MOST_BYTES { Err(too_large(MOST_BYTES)) } else { decode(bytes) };
    parse(path, &tidy(&text.map_err(|cause| unreadable(path, "fleets file", cause))?), rules, reading)
}

fn parse(path: &Path, text: &str, rules: &Rules, reading: Reading) -> Result<FleetsFile, Error> {
    let (found, result) = read(text, Notation { rules, reading });
    if let Err(Refusal(at, cause)) = result {
        let cause = if found.is_over_limit() { cause } else { with_remedy(cause, text, &found) };
        return Err(error_at(path, text, at, &cause));
    }
    let (count, left_out) = (counted(found.fleets.len(), "fleet"), found.left_out.describe(text));
    let note = format!("read {count} from {} with {reading}; {left_out}", shown(path));
    Ok(FleetsFile { fleets: found.fleets, note })
}

/// JSON is known by its opening. A file is drawn if it starts with a legal board. Any other is lines.
fn read<'a>(text: &str, notation: Notation<'a>) -> Attempt<'a> {
    if json::is_json(text) {
        return attempt(json::read, text, notation);
    }
    let drawn = attempt(drawn::read, text, notation);
    // Pairs of small numbers can pass for the marks of a board.
    if !drawn.0.fleets.is_empty() && notation.reading.numbers.is_none() {
        return drawn;
    }
    let lines = attempt(lines::read, text, notation);
    // If neither gives a fleet, the one that the file looks like says why.
    let is_drawn =
        lines.0.fleets.is_empty() && (!drawn.0.fleets.is_empty() || drawn::is_meant(text, notation));
    if is_drawn { drawn } else { lines }
}

fn attempt<'a>(grammar: Grammar, text: &str, notation: Notation<'a>) -> Attempt<'a> {
    let mut found = Collector::new(notation);
    let result = grammar(text, &mut found).and_then(|()| found.finish(text));
    (found, result)
}

/// Adds the options under which the whole file would be legal. None is taken unasked, since each gives other fleets.
fn with_remedy(cause: String, text: &str, found: &Collector<'_>) -> String {
    let Notation { rules, reading: given } = found.notation;
    let grammar = if json::is_json(text) { json::read } else { lines::read };
    let if_legal = |reading| {
        let (found, result) =
            (reading != given).then(|| attempt(grammar, text, Notation { rules, reading }))?;
        result.is_ok().then_some((reading, found.fleets))
    };
    if given.numbers.is_none()
        && let Some((other, _)) = Reading::all_lettered().find_map(if_legal)
    {
        return format!(
            "{cause}; the file is legal with {other}: if it is meant so, add that after its path"
        );
    }
    let may_be_pairs = given.numbers.is_some() || found.fleets.is_empty();
    let mut legal: Vec<_> = Reading::all_paired().filter(|_| may_be_pairs).filter_map(if_legal).collect();
    legal.dedup_by(|later, first| later.1 == first.1);
    let legal = legal.iter().map(|(other, _)| other.to_string()).collect::<Vec<_>>().join(" or with ");
    match (&*legal, given.numbers) {
        ("", _) if given == Reading::DEFAULT => cause,
        ("", _) => {
            format!("{cause} (read with {given}; this message has a letter for the row, and counts from 1)")
        }
        (_, Some(_)) => format!("{cause}; the file is legal with {legal}"),
        (_, None) => format!("{}; the file is legal with {legal}", reading::PAIRS),
    }
}

/// Where a part of a text starts in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
