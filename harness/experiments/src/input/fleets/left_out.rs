//! What a file has besides its fleets, for the note that tells the user.

use super::{EXAMPLE, Refusal, offset, reading::PAIRS};
use crate::{
    input::text::line_number,
    text::{counted, grouped},
};

/// Why a line that may be a fleet was not read as one.
#[derive(Clone, Copy)]
pub(super) enum Skip {
    Comment,
    Repeat,
    ZeroCount,
    Text,
}

/// The note's words for each [`Skip`].
const REASONS: [&str; 4] =
    ["commented out", "repeating a game's fleet", "with a count of 0", "with other text"];

#[derive(Default)]
pub(super) struct LeftOut {
    /// For each [`Skip`]: how many lines, and the offset of the first.
    lines: [Option<(usize, usize)>; REASONS.len()],
    /// The names of a sheet's columns that were not read, any of which may be meant as a count.
    pub(super) columns: Option<String>,
}

impl LeftOut {
    pub(super) fn add(&mut self, why: Skip, at: usize) {
        let (count, first) = self.lines[why as usize].get_or_insert((0, at));
        (*count, *first) = (*count + 1, at.min(*first));
    }

    pub(super) fn describe(&self, text: &str) -> String {
        let reasons = REASONS.iter().zip(self.lines).filter_map(|(why, lines)| {
            let (count, first) = lines?;
            let from = if count > 1 { "from " } else { "" };
            Some(format!("{} {why} ({from}line {})", grouped(count), line_number(text, first)))
        });
        let reasons = reasons.collect::<Vec<_>>().join(", ");
        let total: usize = self.lines.iter().flatten().map(|(count, _)| count).sum();
        let colon = if total > 0 { ": " } else { "" };
        let columns = self.columns.as_deref().unwrap_or_default();
        let ignored = if columns.is_empty() { "" } else { "; columns ignored: " };
        format!("{} not read{colon}{reasons}{ignored}{columns}", counted(total, "line"))
    }

    /// The refusal of a file that gave no fleet and had no fault, at the line most like a fleet.
    pub(super) fn why_empty(&self, text: &str) -> Refusal {
        let skipped = [Skip::ZeroCount, Skip::Comment].into_iter().find_map(|why| {
            Some((self.lines[why as usize]?.1, format!(", only lines {}", REASONS[why as usize])))
        });
        let (at, why) =
            skipped.unwrap_or_else(|| match text.lines().find(|line| line.contains(char::is_numeric)) {
                Some(line) => (offset(text, line), format!(", and no cell such as B3: {EXAMPLE}; {PAIRS}")),
                None => (0, format!(": {EXAMPLE}")),
            });
        Refusal(at, format!("the file holds no fleets{why}"))
    }
}
