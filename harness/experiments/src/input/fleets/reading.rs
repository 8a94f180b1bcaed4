//! The options that say what a file's letters and numbers mean.

use std::{fmt, str::FromStr};

use gunnery_engine::Cell;
use gunnery_strategies::{BuildError, Options};

pub(super) const PAIRS: &str = "cells that are pairs of numbers need numbers=row-column or numbers=column-row, \
                                and origin=0 or origin=1, after the file's path";

/// How a file names its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) struct Reading {
    letters: Letters,
    pub(super) numbers: Option<Numbers>,
    /// The number of the first row and of the first column.
    origin: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Letters {
    Rows,
    Columns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbers {
    RowColumn,
    ColumnRow,
}

impl Reading {
    /// Every reading of cells such as `B3`, from the commonest.
    pub(super) const LETTERED: [Self; 4] = [
        Self { letters: Letters::Rows, numbers: None, origin: 1 },
        Self { letters: Letters::Columns, numbers: None, origin: 1 },
        Self { letters: Letters::Rows, numbers: None, origin: 0 },
        Self { letters: Letters::Columns, numbers: None, origin: 0 },
    ];
    /// Every reading of cells such as `1,2`.
    pub(super) const PAIRED: [Self; 4] = [
        Self { letters: Letters::Rows, numbers: Some(Numbers::RowColumn), origin: 0 },
        Self { letters: Letters::Rows, numbers: Some(Numbers::ColumnRow), origin: 0 },
        Self { letters: Letters::Rows, numbers: Some(Numbers::RowColumn), origin: 1 },
        Self { letters: Letters::Rows, numbers: Some(Numbers::ColumnRow), origin: 1 },
    ];

    pub(in crate::input) fn from_options(options: &mut Options) -> Result<Self, BuildError> {
        let (letters, numbers) = (options.get("letters")?, options.get("numbers")?);
        let origin = match options.get::<String>("origin")?.as_deref() {
            Some("0") => 0,
            None if numbers.is_some() => {
                return Err(BuildError::new(
                    "numbers= needs origin=0 or origin=1: the number of the first row",
                ));
            }
            Some("1") | None => 1,
            Some(other) => return Err(BuildError::new(format!("the origin is 0 or 1, not {other:?}"))),
        };
        Ok(Self { letters: letters.unwrap_or(Letters::Rows), numbers, origin })
    }

    /// The index of a numbered row or column. One before the first is far off every board.
    pub(super) fn index(self, number: usize) -> usize {
        number.wrapping_sub(self.origin)
    }

    pub(super) fn lettered(self, letter: u8, number: usize) -> Cell {
        match self.letters {
            Letters::Rows => Cell::new(letter_index(letter), self.index(number)),
            Letters::Columns => Cell::new(self.index(number), letter_index(letter)),
        }
    }

    pub(super) fn paired(self, first: usize, second: usize) -> Cell {
        match self.numbers {
            Some(Numbers::ColumnRow) => Cell::new(self.index(second), self.index(first)),
            _ => Cell::new(self.index(first), self.index(second)),
        }
    }
}

pub(super) fn letter_index(letter: u8) -> usize {
    usize::from(letter.to_ascii_uppercase() - b'A')
}

impl Default for Reading {
    fn default() -> Self {
        Self::LETTERED[0]
    }
}

/// As the options that give it.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = [
            match self.letters {
                Letters::Rows => self.numbers.is_none().then_some("letters=rows"),
                Letters::Columns => Some("letters=columns"),
            },
            self.numbers.map(|numbers| match numbers {
                Numbers::RowColumn => "numbers=row-column",
                Numbers::ColumnRow => "numbers=column-row",
            }),
            if self.origin == 0 { Some("origin=0") } else { self.numbers.and(Some("origin=1")) },
        ];
        f.write_str(&options.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Letters {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "rows" => Ok(Self::Rows),
            "columns" => Ok(Self::Columns),
            _ => Err("write letters=rows or letters=columns"),
        }
    }
}

impl FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "row-column" => Ok(Self::RowColumn),
            "column-row" => Ok(Self::ColumnRow),
            _ => Err("write numbers=row-column or numbers=column-row"),
        }
    }
}
