//! A file of rows as typed columns, for data frames.

use std::collections::HashMap;

use crate::{Error, text::unguarded};

/// Names and cells come again and again, and are fewer than this. Fleets hardly do, and are not worth remembering.
const MOST_REMEMBERED: usize = 1024;
/// So many texts are compared before any is hashed. That finds the names of a few players, and a game's fleet, which
/// is in neighbouring rows.
const LATEST: usize = 4;

/// A column of a [`RowFile`](crate::RowFile). An empty field is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowColumn {
    /// Whole numbers.
    Numbers(Vec<Option<u64>>),
    /// `true` or `false`.
    Bools(Vec<bool>),
    /// Text as it was given, with no guard against spreadsheets.
    Texts {
        /// What the rows share.
        texts: Vec<String>,
        /// Each row's place in `texts`.
        rows: Vec<Option<u32>>,
    },
}

impl RowColumn {
    /// Each column of a file's text, with its name.
    ///
    /// ```
    /// use gunnery_experiments::RowColumn;
    ///
    /// let columns = RowColumn::read_all(b"player,game\n'=a,7\n'=a,\n")?;
    /// assert_eq!(columns[0].1, RowColumn::Texts { texts: vec!["=a".into()], rows: vec![Some(0); 2] });
    /// assert_eq!(columns[1], ("game".into(), RowColumn::Numbers(vec![Some(7), None])));
    /// # Ok::<(), gunnery_experiments::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadInput`] for a row that does not suit the header.
    pub fn read_all(file: &[u8]) -> Result<Vec<(String, Self)>, Error> {
        let damaged = |error| Error::input(format!("the rows are damaged: {error}"));
        let (mut reader, mut row) = (csv::Reader::from_reader(file), csv::StringRecord::new());
        let mut columns: Vec<_> = reader.headers().map_err(damaged)?.iter().map(Growing::named).collect();
        while reader.read_record(&mut row).map_err(damaged)? {
            for (column, field) in columns.iter_mut().zip(&row) {
                column.push(field).ok_or_else(|| {
                    let (name, line) = (&column.name, row.position().map_or(0, csv::Position::line));
                    Error::input(format!("the rows are damaged: in line {line}, {name} cannot be {field:?}"))
                })?;
            }
        }
        Ok(columns.into_iter().map(|it| (it.name, it.values)).collect())
    }
}

struct Growing {
    name: String,
    values: RowColumn,
    /// The place of each text, by its field.
    remembered: HashMap<String, usize>,
}

impl Growing {
    fn named(name: &str) -> Self {
        let values = match name {
            "game" | "shot" | "shots" | "opponent_shots" | "turn" | "turns" | "hit" => {
                RowColumn::Numbers(Vec::new())
            }
            "forfeited" => RowColumn::Bools(Vec::new()),
            _ => RowColumn::Texts { texts: Vec::new(), rows: Vec::new() },
        };
        Self { name: name.to_owned(), values, remembered: HashMap::new() }
    }

    /// Adds a field, unless it is not of the column's type.
    fn push(&mut self, field: &str) -> Option<()> {
        match &mut self.values {
            RowColumn::Numbers(numbers) if field.is_empty() => numbers.push(None),
            RowColumn::Numbers(numbers) => numbers.push(Some(field.parse().ok()?)),
            RowColumn::Bools(bools) => bools.push(field.parse().ok()?),
            RowColumn::Texts { rows, .. } if field.is_empty() => rows.push(None),
            RowColumn::Texts { texts, rows } => {
                rows.push(Some(place(field, texts, &mut self.remembered).try_into().ok()?))
            }
        }
        Some(())
    }
}

/// Where a field's text is among some others, to which it is added if need be.
fn place(field: &str, texts: &mut Vec<String>, remembered: &mut HashMap<String, usize>) -> usize {
    let mut latest = texts.len().saturating_sub(LATEST)..texts.len();
    latest.rfind(|&at| texts[at] == field).or_else(|| remembered.get(field).copied()).unwrap_or_else(|| {
        if remembered.len() < MOST_REMEMBERED {
            remembered.insert(field.to_owned(), texts.len());
        }
        texts.push(unguarded(field).into_owned());
        texts.len() - 1
    })
}
