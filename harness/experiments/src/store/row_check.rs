//! Holds a folder's files of rows against games that are played again.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    path::PathBuf,
};

use super::{Keeper, Stored, csv_check::CsvCheck, migrate};
use crate::{Error, RowFile, studies::Trial};

pub(crate) struct RowCheck<'a> {
    stored: &'a Stored,
    /// Whether some duels lack their shots, and some faults their rows.
    has_gaps: bool,
    files: BTreeMap<RowFile, CsvCheck>,
}

impl<'a> RowCheck<'a> {
    pub(super) fn new(stored: &'a Stored) -> Self {
        Self {
            stored,
            has_gaps: stored.lacks_records() || migrate::lacks_records(stored),
            files: BTreeMap::new(),
        }
    }

    /// Checks that every file has ended.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        RowFile::of(&self.stored.study.experiment).try_for_each(|file| self.file(file)?.expect_end())
    }

    fn file(&mut self, file: RowFile) -> Result<&mut CsvCheck, Error> {
        Ok(match self.files.entry(file) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(unopened) => {
                let mut check = CsvCheck::open(self.stored.rows_folder().join(file.name()))?;
                check.expect(file.header(&self.stored.study.experiment).as_bytes())?;
                unopened.insert(check)
            }
        })
    }
}

impl Keeper for RowCheck<'_> {
    fn add_rows(&mut self, file: RowFile, rows: &[u8]) -> Result<(), Error> {
        match (self.has_gaps, file, self.file(file)?) {
            (false, _, check) => check.expect(rows),
            (true, RowFile::Faults, check) => check.expect_some_of(rows),
            (true, _, check) => check.expect_or_blank(rows, b",,\n"),
        }
    }

    fn folder_for_replay(&self, _: &Trial) -> Option<PathBuf> {
        self.stored.study.is_single().then(|| self.stored.path.clone())
    }
}
