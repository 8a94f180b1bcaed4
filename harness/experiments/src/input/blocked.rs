//! The blocked cells of a set of rules, as `--blocked` and a rules file give them.

use std::{collections::BTreeSet, fmt, str::FromStr};

use gunnery_engine::{Board, Cell, Rules};

/// What joins two corners. Word processors lengthen a hyphen, and spreadsheets write a colon.
const DASHES: [char; 4] = ['-', '–', '—', ':'];

/// Some cells, not yet checked against a board. Two that are joined by a dash are the corners of a rectangle.
///
/// ```
/// use gunnery_experiments::Blocked;
///
/// assert_eq!("c5-c3, A1, E5-F6".parse::<Blocked>()?.to_string(), "A1,C3-C5,E5-E6,F5-F6");
/// assert_eq!("none".parse::<Blocked>()?.cells(), []);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocked(Vec<Cell>);

impl Blocked {
    /// Those of some rules.
    pub fn of(rules: &Rules) -> Self {
        Self(rules.blocked().to_vec())
    }

    /// Each cell once, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }
}

impl FromStr for Blocked {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut rest, mut cells) = (text.trim(), BTreeSet::new());
        if rest.eq_ignore_ascii_case("none") {
            return Ok(Self(Vec::new()));
        }
        while !rest.is_empty() {
            let (first, is_joined) = next_cell(&mut rest)?;
            let last = match is_joined {
                true if rest.is_empty() => return Err(format!("{first}- lacks its other end: {ADVICE}")),
                true => match next_cell(&mut rest)? {
                    (last, false) => last,
                    (last, true) => {
                        return Err(format!("{first}-{last}- joins more than two cells: {ADVICE}"));
                    }
                },
                false => first,
            };
            let span = |side: fn(Cell) -> usize| side(first).min(side(last))..=side(first).max(side(last));
            for row in span(Cell::row) {
                cells.extend(span(Cell::column).map(|column| Cell::new(row, column)));
            }
        }
        Ok(Self(cells.into_iter().collect()))
    }
}

const ADVICE: &str = "write cells and ranges, such as A1,C3-C5, or none";

/// Takes a cell off the front, and says whether a dash follows it. It may hold a space, so it runs to the next letter.
fn next_cell(rest: &mut &str) -> Result<(Cell, bool), String> {
    let next = rest.char_indices().skip(1).find(|(_, mark)| mark.is_ascii_alphabetic());
    let (word, after) = rest.split_at(next.map_or(rest.len(), |(index, _)| index));
    let word = word.trim_end();
    let bare = word.strip_suffix(DASHES).unwrap_or_else(|| word.trim_end_matches([',', ';', '/', ' ']));
    let refuse = |_| {
        let part: String = rest.chars().take_while(|mark| !",;".contains(*mark)).take(40).collect();
        format!("{part:?} is not a cell to block: {ADVICE}")
    };
    let cell: Cell = bare.trim_end().parse().map_err(refuse)?;
    if cell.column() >= Board::MAX_SIDE {
        return Err(format!("the blocked cell {bare} is off every board"));
    }
    *rest = after;
    Ok((cell, word.ends_with(DASHES)))
}

/// Neighbours in a row are written as a range.
impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.chunk_by(|one, next| *next == Cell::new(one.row(), one.column() + 1));
        let spell = |run: &[Cell]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        f.pad(&if self.0.is_empty() {
            "none".to_owned()
        } else {
            runs.map(spell).collect::<Vec<_>>().join(",")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_read_as_people_write_them() {
        for (text, written) in [
            ("a1 b 2; C-3", "A1,B2,C3"),
            ("A1 – A3,A2,", "A1-A3"),
            ("B2:A1", "A1-A2,B1-B2"),
            ("A1-C1", "A1,B1,C1"),
            ("A1/B1/B2", "A1,B1-B2"),
            ("", "none"),
        ] {
            assert_eq!(text.parse::<Blocked>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn a_bad_list_names_its_cause() {
        for (text, cause) in [
            ("A1,island", "\"island\" is not a cell"),
            ("A1,7", "is not a cell"),
            ("A0", "is not a cell"),
            ("A1-", "lacks its other end"),
            ("A1-A2-A3", "more than two"),
            ("A1-A99", "A99 is off every board"),
        ] {
            assert!(text.parse::<Blocked>().unwrap_err().contains(cause), "{text}");
        }
    }
}
