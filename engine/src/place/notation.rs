//! A place as text: `A1-A5`, `C3` or `A1/B1/B2`.

use std::{fmt, str::FromStr};

use super::{Axis, Place};
use crate::Cell;

/// Text that is not a place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePlaceError {
    /// The text is not one cell, two joined by a dash, or some joined by `/`.
    #[error(
        "{0:?} is not a ship: write its two ends, such as A1-A5, its one cell, or its cells, such as A1/B1/B2"
    )]
    Syntax(String),
    /// The two ends share neither a row nor a column.
    #[error("{0}-{1} is neither horizontal nor vertical")]
    Crooked(Cell, Cell),
    /// A cell is listed twice.
    #[error("a ship lists {0} twice")]
    Repeated(Cell),
    /// The cells from this one on lie further apart than those of any shape.
    #[error("the ship from {0} spans more than the {side} rows and {side} columns of the largest shape", side = Place::MAX_SHAPE_SIDE)]
    TooWide(Cell),
}

impl Place {
    /// Reads a place. If the ship has a head, that is the cell written first.
    ///
    /// ```
    /// use gunnery_engine::Place;
    ///
    /// assert_eq!(Place::parse("B2/A1/B1", true)?.head(), Some("B2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not one place.
    pub fn parse(text: &str, has_head: bool) -> Result<Self, ParsePlaceError> {
        match Self::parse_prefix(text.trim(), has_head)? {
            (place, "") => Ok(place),
            _ => Err(ParsePlaceError::Syntax(text.to_owned())),
        }
    }

    /// Reads a place from the start of `text`, and returns what follows it.
    pub(crate) fn parse_prefix(text: &str, has_head: bool) -> Result<(Self, &str), ParsePlaceError> {
        let syntax = || ParsePlaceError::Syntax(text.split_whitespace().next().unwrap_or("").to_owned());
        let (first, mut rest) = Cell::parse_prefix(text).ok_or_else(syntax)?;
        let mut cells = Vec::new();
        // Word processors and spreadsheets turn a hyphen into a longer dash.
        if let Some(after) = rest.trim_start().strip_prefix(['-', '–', '—']) {
            let (last, after) = Cell::parse_prefix(after.trim_start()).ok_or_else(syntax)?;
            let line = Self::between(first, last)?;
            if !has_head {
                return Ok((line, after));
            }
            (cells, rest) = (line.cells().collect(), after);
        } else {
            cells.push(first);
            while let Some(after) = rest.trim_start().strip_prefix('/') {
                let (cell, after) = Cell::parse_prefix(after.trim_start()).ok_or_else(syntax)?;
                if cells.contains(&cell) {
                    return Err(ParsePlaceError::Repeated(cell));
                }
                cells.push(cell);
                rest = after;
            }
        }
        let place = Self::from_cells(&cells, has_head.then_some(first));
        Ok((place.ok_or(ParsePlaceError::TooWide(first))?, rest))
    }

    fn between(first: Cell, last: Cell) -> Result<Self, ParsePlaceError> {
        let (start, end) = (first.min(last), first.max(last));
        if start.row() == end.row() {
            Ok(Self::new(start, Axis::Horizontal, end.column() - start.column() + 1))
        } else if start.column() == end.column() {
            Ok(Self::new(start, Axis::Vertical, end.row() - start.row() + 1))
        } else {
            Err(ParsePlaceError::Crooked(first, last))
        }
    }
}

/// Reads a place with no head.
impl FromStr for Place {
    type Err = ParsePlaceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, false)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_line() {
            return self.cells_from_head().enumerate().try_for_each(|(index, cell)| {
                f.write_str(if index == 0 { "" } else { "/" })?;
                fmt::Display::fmt(&cell, f)
            });
        }
        fmt::Display::fmt(&self.start(), f)?;
        if self.length() > 1 {
            f.write_str("-")?;
            fmt::Display::fmt(&self.end(), f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_written_one_way_however_it_was_read() {
        for (text, has_head, written) in [
            ("a3/a1/a2", false, "A1-A3"),
            ("b2 / a1/b1", false, "A1/B1/B2"),
            ("B2/B1/A1", true, "B2/A1/B1"),
            ("A3-A1", true, "A3/A1/A2"),
            ("A1/A3", false, "A1/A3"),
        ] {
            assert_eq!(Place::parse(text, has_head).unwrap().to_string(), written);
        }
    }

    #[test]
    fn a_bad_list_of_cells_names_its_cause() {
        for (text, cause) in [("A1/B1/A1", "lists A1 twice"), ("A1/B9", "8 rows"), ("A1/", "is not a ship")] {
            assert!(text.parse::<Place>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
