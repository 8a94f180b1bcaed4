//! The options that say what a file's letters and numbers mean.

use std::fmt;

use gunnery_engine::Cell;
use gunnery_strategies::{BuildError, Options};

pub(super) const PAIRS: &str = "cells that are pairs of numbers need numbers=row-column or numbers=column-row, \
                                and origin=0 or origin=1, after the file's path";
const LETTERS: [&str; 2] = ["rows", "columns"];
const NUMBERS: [&str; 2] = ["row-column", "column-row"];

/// How a file names its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) struct Reading {
    letters: First,
    pub(super) numbers: Option<First>,
    /// The number of the first row and of the first column.
    origin: usize,
}

/// What the first part of a cell names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum First {
    Row,
    Column,
}

impl Reading {
    pub(super) const DEFAULT: Self = Self { letters: First::Row, numbers: None, origin: 1 };

    pub(in crate::input) fn from_options(options: &mut Options) -> Result<Self, BuildError> {
        let first = |index| [First::Row, First::Column][index];
        let letters = choice(options, "letters", LETTERS)?.map_or(First::Row, first);
        match (choice(options, "numbers", NUMBERS)?.map(first), choice(options, "origin", ["0", "1"])?) {
            (Some(_), None) => {
                Err(BuildError::new("numbers= needs origin=0 or origin=1: the number of the first row"))
            }
            (numbers, origin) => Ok(Self { letters, numbers, origin: origin.unwrap_or(1) }),
        }
    }

    /// Every reading of cells such as `B3`, from the commonest.
    pub(super) fn all_lettered() -> impl Iterator<Item = Self> {
        [1, 0].into_iter().flat_map(|origin| {
            [First::Row, First::Column].map(|letters| Self { letters, numbers: None, origin })
        })
    }

    /// Every reading of cells such as `1,2`, from the commonest.
    pub(super) fn all_paired() -> impl Iterator<Item = Self> {
        [0, 1].into_iter().flat_map(|origin| {
            [First::Row, First::Column].map(|first| Self { numbers: Some(first), origin, ..Self::DEFAULT })
        })
    }

    /// The index of a numbered row or column. One before the first is far off every board.
    pub(super) fn index(self, number: usize) -> usize {
        number.wrapping_sub(self.origin)
    }

    pub(super) fn lettered(self, letter: u8, number: usize) -> Cell {
        cell(self.letters, letter_index(letter), self.index(number))
    }

    pub(super) fn paired(self, first: usize, second: usize) -> Cell {
        cell(self.numbers.unwrap_or(First::Row), self.index(first), self.index(second))
    }
}

fn cell(first: First, one: usize, other: usize) -> Cell {
    if first == First::Row { Cell::new(one, other) } else { Cell::new(other, one) }
}

pub(super) fn letter_index(letter: u8) -> usize {
    usize::from(letter.to_ascii_uppercase() - b'A')
}

/// Which of its two values an option has, if it is given.
fn choice(options: &mut Options, key: &'static str, values: [&str; 2]) -> Result<Option<usize>, BuildError> {
    let Some(given) = options.get::<String>(key)? else { return Ok(None) };
    let [one, other] = values;
    let invalid = || BuildError::new(format!("{given:?} is not valid: write {key}={one} or {key}={other}"));
    values.iter().position(|value| value.eq_ignore_ascii_case(&given)).map(Some).ok_or_else(invalid)
}

/// As the options that give it.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = LETTERS[self.letters as usize];
        match (self.numbers.map(|first| NUMBERS[first as usize]), self.origin) {
            (None, 1) => write!(f, "letters={letters}"),
            (None, origin) => write!(f, "letters={letters},origin={origin}"),
            (Some(numbers), origin) if self.letters == First::Row => {
                write!(f, "numbers={numbers},origin={origin}")
            }
            (Some(numbers), origin) => write!(f, "letters={letters},numbers={numbers},origin={origin}"),
        }
    }
}
