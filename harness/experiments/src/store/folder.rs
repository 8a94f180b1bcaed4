//! Claims a folder for an experiment: it is locked, and holds nothing that would be lost.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::{
    Manifest, checkpoint,
    files::{self, MANIFEST},
    games,
};
use crate::{
    Error,
    experiment::{Experiment, Ledger},
};

/// A folder that this process may write to. Nothing has been written yet.
pub struct Folder {
    pub(super) path: PathBuf,
    /// Absent until the folder exists. The system drops the lock however the process ends.
    lock: Option<File>,
    /// The number of games in its `run.toml`, if that holds this experiment.
    games: Option<u64>,
}

impl Folder {
    /// Claims the folder, and returns what it holds of this experiment. With `force`, anything else is given up.
    pub fn claim(path: &Path, experiment: &Experiment, force: bool) -> Result<(Self, Option<Ledger>), Error> {
        if path.as_os_str().is_empty() || path.is_file() {
            return Err(Error::input(format!("{path:?} is not a folder: choose another --out")));
        }
        let lock = path.is_dir().then(|| lock(path)).transpose()?;
        let mut folder = Self { path: path.to_owned(), lock, games: None };
        if folder.lock.is_none() || folder.is_empty()? {
            return Ok((folder, None));
        }
        match folder.earlier(experiment) {
            Ok(ledger) => Ok((folder, ledger)),
            Err(Error::Interrupted) => Err(Error::Interrupted),
            Err(_) if force => Ok((folder, None)),
            Err(error) => Err(Self::refusal(error)),
        }
    }

    pub fn refusal(reason: impl std::fmt::Display) -> Error {
        Error::input(format!("{reason}\nchoose another --out, or pass --force to start afresh there"))
    }

    fn earlier(&mut self, experiment: &Experiment) -> Result<Option<Ledger>, Error> {
        let path = &self.path;
        if !path.join(MANIFEST).exists() {
            return Err(Error::input(format!("{path:?} holds other files")));
        }
        let saved = Manifest::in_folder(path)?.experiment;
        let different = |how: String| Err(Error::input(format!("{path:?} holds a different run: {how}")));
        if let Some(difference) = saved.difference(experiment) {
            return different(difference);
        }
        let shard = |it: &Experiment| match it.shard {
            Some(shard) => format!("shard {shard} of {} games", it.games),
            None => "a whole run".to_owned(),
        };
        if shard(&saved) != shard(experiment) {
            return different(format!("it is {}, not {}", shard(&saved), shard(experiment)));
        }
        let Some(ledger) = checkpoint::read(path, &saved)? else {
            let has_results = files::TABLES.iter().any(|name| path.join(name).exists());
            return if has_results {
                Err(Error::input(format!("{path:?} has lost its checkpoint")))
            } else {
                Ok(None)
            };
        };
        if !ledger.fits(experiment) {
            return different(format!(
                "it has played {} games, more than {}",
                ledger.count(),
                experiment.games
            ));
        }
        if experiment.per_game && ledger.count() > 0 {
            games::check(&games::locate(path), experiment.mode, ledger.rows(), |_| Ok(()))?;
        }
        self.games = Some(saved.games);
        Ok(Some(ledger))
    }

    /// Whether nothing is left to do for this experiment but to publish it.
    pub fn is_finished(&self, experiment: &Experiment, ledger: &Ledger) -> bool {
        self.games == Some(experiment.games) && ledger.is_finished(experiment)
    }

    /// Makes the folder if it is not there yet.
    pub(super) fn create(&mut self) -> Result<(), Error> {
        if self.lock.is_none() {
            fs::create_dir_all(&self.path).map_err(|error| unusable(&self.path, &error))?;
            self.lock = Some(lock(&self.path)?);
            if !self.is_empty()? {
                return Err(in_use(&self.path));
            }
        }
        Ok(())
    }

    fn is_empty(&self) -> Result<bool, Error> {
        let mut entries = fs::read_dir(&self.path).map_err(|error| unusable(&self.path, &error))?;
        // A kill during the very first write leaves only its draft.
        Ok(entries
            .all(|entry| entry.is_ok_and(|entry| entry.path() == files::draft(&self.path.join(MANIFEST)))))
    }
}

fn lock(path: &Path) -> Result<File, Error> {
    let folder = File::open(path).map_err(|error| unusable(path, &error))?;
    match folder.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_use(path)),
        // Some network file systems cannot lock, which is no reason not to play.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(folder),
    }
}

fn in_use(path: &Path) -> Error {
    Error::input(format!("{path:?} is in use by another gunnery: wait for it, or choose another --out"))
}

/// The folder is the wrong one to write to, unless the disk is merely full.
pub(super) fn unusable(path: &Path, error: &io::Error) -> Error {
    match files::is_full(error) {
        true => files::cannot_write(path, error),
        false => Error::input(format!("cannot write to {path:?}: {error}; choose another --out")),
    }
}

/// A folder under `results/runs` named from the settings, with a digest of those that the name leaves out.
pub fn default_path(experiment: &Experiment) -> PathBuf {
    let plain = |text: &str, most: usize| -> String {
        text.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).take(most).collect()
    };
    // An edited bot is another player, and must not be shown the results of the old one.
    let mut digest = crc32fast::Hasher::new_with_initial(experiment.fingerprint());
    for word in experiment.bots.values().filter_map(|command| shlex::split(command)).flatten() {
        let edited = fs::metadata(word).ok().filter(fs::Metadata::is_file).map(|file| file.modified().ok());
        digest.update(format!("{edited:?}").as_bytes());
    }
    let Experiment { mode, games, seed, .. } = experiment;
    let (rules, players) = (plain(experiment.rules.name(), 24), plain(&experiment.labels().join("_"), 60));
    let shard = experiment.shard.map(|it| format!("-shard{}of{}", it.part, it.parts)).unwrap_or_default();
    let name = format!("{mode}-{rules}-{players}-{games}-seed{seed}-{:08x}{shard}", digest.finalize());
    ["results", "runs", &name].iter().collect()
}
