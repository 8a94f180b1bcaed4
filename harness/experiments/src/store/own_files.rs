//! Which files of a folder Gunnery wrote. No other is ever removed or overwritten, whatever its name.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{
    files::{self, CHECKPOINT, FLEETS, MANIFEST, PARTIAL_TIMING, TIMING},
    log::Log,
    manifest::{Manifest, Stamp},
    migrate,
    report_files::is_report_file,
};
use crate::{Command, Error, RowFile, Study, StudyResults, message::setting, studies::train};

/// The files of a study's finished folder, as its `run.toml` lists them.
pub(super) fn names(study: &Study) -> Vec<String> {
    let experiment = &study.experiment;
    let tables =
        StudyResults::new(study, &[], false).map(|results| results.saved_tables()).unwrap_or_default();
    let weights = train::FILES.into_iter().filter(|_| study.command() == Command::Train);
    let tables = tables.into_iter().map(|(name, _)| name).chain(weights);
    let timing = (experiment.is_tournament() && !experiment.bots.is_empty()).then_some(TIMING);
    let fleets = (!experiment.fleets.is_empty()).then_some(FLEETS);
    let rows = RowFile::of(experiment).map(RowFile::name);
    // The checkpoint shows that the others are its own, and so is the last to be removed.
    tables.chain(rows).chain(timing).chain(fleets).chain([CHECKPOINT]).map(String::from).collect()
}

/// Whether a folder has tables, and each starts with the columns that its settings give it.
pub(super) fn has_its_tables(folder: &Path) -> bool {
    let path = folder.join(MANIFEST);
    let results = Manifest::at(&path).and_then(|it| StudyResults::new(&it.study(&path)?, &[], false));
    let tables = results.map(|it| it.saved_tables()).unwrap_or_default();
    let mut present = tables.iter().filter(|(name, _)| folder.join(name).exists()).peekable();
    // Later columns depend on the games, and on the format.
    let first_columns = |text: &str| text.split([',', '\n']).take(3).collect::<Vec<_>>().join(",");
    present.peek().is_some()
        && present.all(|(name, table)| {
            fs::read_to_string(folder.join(name))
                .is_ok_and(|text| first_columns(&text) == first_columns(&table.csv()))
        })
}

/// Whether a file takes its name only when the study ends.
fn comes_last(name: &str) -> bool {
    name.ends_with(".csv") || train::FILES.contains(&name)
}

fn is_table(name: &str) -> bool {
    comes_last(name) && name != TIMING && RowFile::ALL.iter().all(|file| file.name() != name)
}

/// The files in a folder that its own settings account for.
pub(super) struct OwnFiles {
    folder: PathBuf,
    /// What its `run.toml` lists. It is absent unless Gunnery wrote that.
    listed: Option<Vec<String>>,
    /// Whether it holds a result, which must stay until a newer one is whole.
    pub(super) holds_result: bool,
}

impl OwnFiles {
    pub(super) fn in_folder(folder: &Path) -> Self {
        let found = Stamp::in_folder(folder).map(|stamp| match stamp.files {
            Some(names) => (names, !Log::is_open(folder)),
            None => migrate::listing(folder),
        });
        let (mut listed, is_closed) = found.unzip();
        // The list may be a stranger's.
        let is_plain = |name: &String| Path::new(name).file_name().is_some_and(|own| own == name.as_str());
        listed.iter_mut().for_each(|names| names.retain(is_plain));
        // Settings alone, such as those of `--dry-run`, have written no result.
        let holds_result =
            is_closed == Some(true) && (folder.join(CHECKPOINT).exists() || has_its_tables(folder));
        Self { folder: folder.to_owned(), listed, holds_result }
    }

    fn listed(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().flatten().map(String::as_str)
    }

    /// Whether a file of this name, if there is one, is Gunnery's. Rows take their name only when their draft goes.
    fn owns(&self, name: &str) -> bool {
        let has_come =
            || self.holds_result && (is_table(name) || !files::draft(&self.folder.join(name)).exists());
        self.listed().any(|own| own == name) && (!comes_last(name) || has_come())
    }

    /// Whether a kill came between the settings and their fleets, before any game.
    pub(super) fn awaits_fleets(&self) -> bool {
        self.owns(FLEETS) && [FLEETS, CHECKPOINT].iter().all(|name| !self.folder.join(name).exists())
    }

    /// Removes the tables, and any report of them, which would pass for one of the next results.
    pub(super) fn remove_tables(&self) -> io::Result<()> {
        self.listed().filter(|name| is_table(name)).try_for_each(|name| self.remove(name))?;
        fs::read_dir(&self.folder)?.try_for_each(|entry| {
            Some(entry?.path()).filter(|file| is_report_file(file)).map_or(Ok(()), fs::remove_file)
        })
    }

    /// Removes every result, in an order in which a kill leaves nothing misleading.
    /// The settings stay until they are replaced: a folder without them would be a stranger's.
    pub(super) fn remove_results(&self) -> io::Result<()> {
        if self.listed.is_none() {
            return Ok(());
        }
        self.remove_tables()?;
        self.listed().try_for_each(|name| self.remove(name))
    }

    /// Removes a listed file if it is its own, and its draft in any case.
    fn remove(&self, name: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        if self.owns(name) {
            files::remove(&path)?;
        }
        files::remove(&if name == TIMING { self.folder.join(PARTIAL_TIMING) } else { files::draft(&path) })
    }

    /// The names that a study's folder needs, and that are not yet Gunnery's here.
    pub(super) fn needed_by(&self, study: &Study) -> NewFiles {
        let settings = self.listed.is_none().then(|| MANIFEST.to_owned());
        let names = names(study).into_iter().filter(|name| !self.owns(name)).chain(settings);
        NewFiles { folder: self.folder.clone(), names: names.collect() }
    }
}

/// The names that a new result will take.
pub(super) struct NewFiles {
    folder: PathBuf,
    names: Vec<String>,
}

impl NewFiles {
    /// Refuses a folder in which a user's file has one of the names.
    pub(super) fn check_at_start(&self) -> Result<(), Error> {
        self.check(|_| true)
    }

    /// The same for a file that was put there while the games were played.
    pub(super) fn check_at_end(&self) -> Result<(), Error> {
        self.check(comes_last)
    }

    fn check(&self, is_due: impl Fn(&str) -> bool) -> Result<(), Error> {
        let (folder, names) = (&self.folder, self.names.iter().map(String::as_str));
        let taken: Vec<_> =
            names.filter(|name| is_due(name) && folder.join(name).symlink_metadata().is_ok()).collect();
        match taken.is_empty() {
            true => Ok(()),
            false => Err(bad_input!(
                "the result would overwrite files in {folder:?} that are not those of a run there: ",
                taken.join(", "),
                "\nmove or rename them, or choose another ",
                setting("out")
            )),
        }
    }
}
