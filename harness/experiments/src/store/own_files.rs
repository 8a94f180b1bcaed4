//! Which files of a folder Gunnery wrote. No other is ever removed or overwritten, whatever its name.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use super::{
    Manifest, checkpoint,
    files::{self, CHECKPOINT, FLEETS, MANIFEST, PARTIAL_TIMING, TIMING},
    report_files::is_report_file,
};
use crate::{Error, Results, StudyKind, studies::store::Stored, tally::RowFile};

/// The names that some settings write, read from the text of a `run.toml` of any format.
#[derive(Default)]
struct Names {
    /// Those that only a finished folder has.
    tables: Vec<&'static str>,
    rows: Vec<&'static str>,
    /// The files of rows whose drafts are its own.
    drafts: Vec<&'static str>,
    others: Vec<&'static str>,
}

impl Names {
    /// `None` unless Gunnery wrote these settings.
    fn of(settings: impl Iterator<Item = String>) -> Option<Self> {
        // The fleets that may follow are of no interest, and can be many.
        let lines: Vec<_> = settings.take_while(|line| line != "[fleets]").collect();
        let value = |key: &str| lines.iter().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
        let command = value("format").and(value("version")).and(value("command"))?.trim_matches('"');
        let is_duels = command == "tournament" && value("format") != Some("1");
        let has_bots = is_duels && lines.iter().any(|line| line == "[bots]");
        let rows = [
            (RowFile::Games, value("per_game") == Some("true")),
            (RowFile::Shots, value("per_shot") == Some("true")),
            (RowFile::Faults, is_duels && value("on_fault") == Some("\"forfeit\"")),
        ];
        let others =
            [(FLEETS, value("fleets_file").is_some()), (PARTIAL_TIMING, has_bots), (CHECKPOINT, true)];
        let is_part = value("shard").is_some_and(|shard| !shard.ends_with("/1\""));
        let tables = tables_of(command).iter().copied().filter(|_| !is_part);
        Some(Self {
            tables: tables.chain(has_bots.then_some(TIMING)).collect(),
            rows: rows.into_iter().filter_map(|(file, is_kept)| is_kept.then_some(file.name())).collect(),
            drafts: Vec::new(),
            others: others.into_iter().filter_map(|(name, is_kept)| is_kept.then_some(name)).collect(),
        })
    }

    fn all(&self) -> impl Iterator<Item = &'static str> {
        [&self.tables, &self.rows, &self.others].into_iter().flatten().copied()
    }
}

fn tables_of(command: &str) -> &'static [&'static str] {
    const SOLOS: [&str; 8] = [
        "summary.csv",
        "histogram.csv",
        "comparison.csv",
        "spending.csv",
        "handover.csv",
        "blunders.csv",
        "ships.csv",
        "fired.csv",
    ];
    match command {
        "run" => &SOLOS[..2],
        "compare" => &SOLOS[..3],
        "analyse" => &SOLOS,
        "tournament" => &["standings.csv", "pairings.csv"],
        "sweep" => &["sweep.csv"],
        "tune" => &["tuned.csv", "search.csv", "effects.csv"],
        "exploit" => &["exploits.csv", "search.csv"],
        _ => &[],
    }
}

/// The files in a folder that its own settings account for.
pub(crate) struct OwnFiles {
    folder: PathBuf,
    has_settings: bool,
    names: Names,
}

impl OwnFiles {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        let lines =
            File::open(folder.join(MANIFEST)).map(|file| BufReader::new(file).lines().map_while(Result::ok));
        let found = lines.ok().and_then(Names::of);
        let (has_settings, mut names) = (found.is_some(), found.unwrap_or_default());
        let drafts = names.rows.clone();
        // Settings alone, such as those of `--dry-run`, have written no result.
        if !folder.join(CHECKPOINT).exists() {
            names.tables.clear();
            names.rows.retain(|name| !folder.join(name).exists());
        }
        names.drafts = drafts;
        // Rows take their name only when their draft goes.
        let is_there = |name: &&str| folder.join(name).symlink_metadata().is_ok();
        names.rows.retain(|name| !(is_there(name) && files::draft(&folder.join(name)).exists()));
        names.tables.retain(is_there);
        if !names.tables.is_empty()
            && let Some(so_far) = tables_if_unfinished(folder)
        {
            // Someone may have raised the games in the settings of a finished folder.
            let is_own = |name: &&str| {
                let text = fs::read_to_string(folder.join(name)).unwrap_or_default();
                *name == TIMING && text.starts_with("player,replies,") || so_far.contains(&text)
            };
            names.tables.retain(is_own);
        }
        Self { folder: folder.to_owned(), has_settings, names }
    }

    pub(crate) fn has_tables(&self) -> bool {
        self.names.tables.iter().any(|&name| name != TIMING)
    }

    /// Whether a kill came between the settings and their fleets, before any game.
    pub(super) fn awaits_fleets(&self) -> bool {
        let lacks = |name| !self.folder.join(name).exists();
        self.names.others.contains(&FLEETS) && lacks(FLEETS) && lacks(CHECKPOINT) && !self.has_tables()
    }

    /// Removes the tables, and any report of them, which would pass for one of the next results.
    pub(crate) fn remove_tables(&self) -> io::Result<()> {
        self.remove(self.names.tables.iter().copied().filter(|&name| name != TIMING))?;
        fs::read_dir(&self.folder)?.try_for_each(|entry| {
            Some(entry?.path()).filter(|file| is_report_file(file)).map_or(Ok(()), fs::remove_file)
        })
    }

    /// Removes every result, in an order in which a kill leaves nothing misleading.
    /// The settings stay until they are replaced: a folder without them would be a stranger's.
    pub(crate) fn remove_results(&self) -> io::Result<()> {
        if !self.has_settings {
            return Ok(());
        }
        self.remove_tables()?;
        // The checkpoint goes last, since it shows that the others are its own.
        self.names
            .drafts
            .iter()
            .try_for_each(|name| files::remove(&files::draft(&self.folder.join(name))))?;
        self.remove(self.names.all())
    }

    fn remove(&self, mut names: impl Iterator<Item = &'static str>) -> io::Result<()> {
        names.try_for_each(|name| {
            let path = self.folder.join(name);
            files::remove(&path).and_then(|()| files::remove(&files::draft(&path)))
        })
    }
}

/// The text of the tables for a folder's games so far, if its checkpoint shows it to be unfinished.
fn tables_if_unfinished(folder: &Path) -> Option<Vec<String>> {
    if StudyKind::in_folder(folder).is_some() {
        return Stored::read(folder).ok()?.replayed.missing.map(|_| Vec::new());
    }
    let experiment = Manifest::in_folder(folder).ok()?.experiment;
    let ledger = checkpoint::read(folder, &experiment).ok()??.ledger;
    let tables = || match ledger.count() {
        0 => Vec::new(),
        _ => Results::new(&experiment, &ledger).tables().into_iter().map(|(_, table)| table.csv()).collect(),
    };
    (!ledger.is_finished(&experiment)).then(tables)
}

/// The names that a new result will take, and that are not yet Gunnery's.
pub(crate) struct NewFiles {
    /// Those that are written at the start, and those that are written at the end.
    first: Vec<&'static str>,
    last: Vec<&'static str>,
}

impl NewFiles {
    /// `settings` is the text of the new `run.toml`.
    pub(crate) fn of(settings: &str, own: &OwnFiles) -> Self {
        let names = Names::of(settings.lines().map(String::from)).expect("Gunnery wrote these settings");
        let is_new = |name: &&str| own.names.all().all(|own| own != *name);
        let first = names.others.into_iter().filter(is_new).chain((!own.has_settings).then_some(MANIFEST));
        Self {
            first: first.collect(),
            last: names.tables.into_iter().chain(names.rows).filter(is_new).collect(),
        }
    }

    /// Refuses a folder in which a user's file has one of the names.
    pub(crate) fn check_at_start(&self, folder: &Path) -> Result<(), Error> {
        check(folder, self.first.iter().chain(&self.last))
    }

    /// The same for a file that was put there while the games were played.
    pub(crate) fn check_at_end(&self, folder: &Path) -> Result<(), Error> {
        check(folder, self.last.iter())
    }
}

fn check<'a>(folder: &Path, names: impl Iterator<Item = &'a &'static str>) -> Result<(), Error> {
    let taken: Vec<_> = names.copied().filter(|name| folder.join(name).symlink_metadata().is_ok()).collect();
    match taken.is_empty() {
        true => Ok(()),
        false => Err(Error::input(format!(
            "the result would overwrite files in {folder:?} that are not those of a run there: {}\n\
             move or rename them, or choose another --out",
            taken.join(", ")
        ))),
    }
}
