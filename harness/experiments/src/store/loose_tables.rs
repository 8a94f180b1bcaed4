//! Tables that are saved without a `run.toml`, since no study made them.

use std::{fs, path::Path};

use super::files;
use crate::{
    Error, Table,
    message::{setting, switch},
};

/// A folder that has been found fit to take some tables.
pub(crate) struct LooseTables<'a>(&'a Path);

impl<'a> LooseTables<'a> {
    /// Refuses a folder that cannot be made, or that has files of these names, unless those may be replaced.
    pub(crate) fn prepare(folder: &'a Path, names: &[&str], force: bool) -> Result<Self, Error> {
        if let Some(path) = names.iter().map(|name| folder.join(name)).find(|path| !force && path.exists()) {
            return Err(bad_input!(
                "{path:?} exists: choose another ",
                setting("out"),
                ", or replace it with ",
                switch("force")
            ));
        }
        fs::create_dir_all(folder).map(|()| Self(folder)).map_err(|error| files::unusable(folder, error))
    }

    pub(crate) fn write(&self, name: &str, table: &Table) -> Result<(), Error> {
        self.write_text(name, &table.csv())
    }

    pub(crate) fn write_text(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.0.join(name);
        files::replace(&path, text, true).map_err(|error| files::unusable(&path, error))
    }
}
