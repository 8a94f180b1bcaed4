//! Fleets files, in the forms that people and other programs write.
//!
//! [`lines`], [`drawn`] and [`json`] each read one form into a [`Collector`]. A ship is written alike in all of
//! them: [`tokens`] has its words, and [`notation`] its grammar.

mod collector;
mod columns;
mod doubts;
mod drawn;
mod json;
mod lines;
mod look_alike;
mod marks;
mod notation;
mod reading;
mod sheet;
mod ship;
mod split;
mod tokens;

#[cfg(test)]
mod tests;

use std::path::Path;

use gunnery_engine::{Fleet, Rules};

use self::collector::Collector;
pub(super) use self::reading::Reading;
use super::text::{error_at, read_text, shown, tidy};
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

/// Reads a file of lines of ships, of drawn boards, or of JSON.
pub(super) fn read_fleets(path: &Path, rules: &Rules, reading: Reading) -> Result<FleetsFile, Error> {
    parse(path, &tidy(&read_text(path, "fleets file", MOST_BYTES)?), rules, reading)
}

fn parse(path: &Path, text: &str, rules: &Rules, reading: Reading) -> Result<FleetsFile, Error> {
    let (found, result) = read_any_form(text, rules, reading);
    let Refusal(at, cause) = match result {
        Ok(()) if found.len() > 0 => {
            let (fleets, left_out) = found.finish(text);
            let count = counted(fleets.len(), "fleet");
            let note = format!("read {count} from {} with {reading}; {left_out}", shown(path));
            return Ok(FleetsFile { fleets, note });
        }
        Ok(()) => found.why_empty(text),
        Err(refusal) => refusal,
    };
    let cause = if found.is_over_limit() { cause } else { with_remedy(cause, text, &found) };
    Err(error_at(path, text, at, &cause))
}

/// The first form that gives a fleet is the file's. If none does, the one that it looks like says why.
fn read_any_form<'a>(text: &str, rules: &'a Rules, reading: Reading) -> (Collector<'a>, Result<(), Refusal>) {
    let read = |form: fn(&str, &mut Collector<'a>) -> Result<(), Refusal>| {
        let mut found = Collector::new(rules, reading);
        let result = form(text, &mut found)
            .and_then(|()| if found.len() > 0 { found.doubts.settle() } else { Ok(()) });
        (found, result)
    };
    let json = read(json::read);
    if json.0.len() > 0 || json.1.is_err() {
        return json;
    }
    // Pairs of small numbers can pass for the marks of a board.
    if reading.numbers.is_some() {
        return read(lines::read);
    }
    let drawn = read(drawn::read);
    if drawn.0.len() > 0 {
        return drawn;
    }
    let lines = read(lines::read);
    let is_drawn = lines.0.len() == 0 && drawn.1.is_err() && (lines.1.is_ok() || drawn.0.has_seen_water);
    if is_drawn { drawn } else { lines }
}

/// Adds the options under which the whole file would be legal. None is taken unasked, since each gives other fleets.
fn with_remedy(cause: String, text: &str, found: &Collector<'_>) -> String {
    let (rules, given) = (found.rules, found.reading);
    let fleets = |reading| {
        let (found, result) = read_any_form(text, rules, reading);
        (result.is_ok() && found.len() > 0).then(|| found.finish(text).0)
    };
    if given.numbers.is_none()
        && let Some(other) = Reading::LETTERED.into_iter().find(|&it| it != given && fleets(it).is_some())
    {
        return format!(
            "{cause}; the file is legal with {other}: if it is meant so, add that after its path"
        );
    }
    let pairs = Reading::PAIRED.into_iter().filter(|&it| it != given);
    let pairs = pairs.filter(|_| given.numbers.is_some() || found.len() == 0);
    let mut legal: Vec<_> = pairs.filter_map(|it| Some((it.to_string(), fleets(it)?))).collect();
    legal.dedup_by(|later, first| later.1 == first.1);
    let legal = legal.into_iter().map(|(options, _)| options).collect::<Vec<_>>().join(" or with ");
    match (&*legal, given.numbers) {
        ("", _) if given == Reading::default() => cause,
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
