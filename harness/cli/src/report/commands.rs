//! The commands that a report prints for a folder, and where they must be typed.

use std::{
    collections::BTreeSet,
    env,
    path::{Path, PathBuf},
};

use gunnery_experiments::{Experiment, MANIFEST, Snapshot, Study, with_files};
use gunnery_strategies::Registry;

use crate::{commands::Caller, output::printable};

/// How a reader reaches a result's players.
pub(super) struct Commands {
    caller: Caller,
    /// The result folder, as seen from where the commands are typed.
    folder: Option<PathBuf>,
    /// The sentence before the command that repeats it.
    introduction: String,
    /// Whether the reader holds the result in Python, and can ask that for a game.
    is_in_notebook: bool,
}

impl Commands {
    /// For a reader of files that a program with this registry wrote.
    pub(super) fn in_shell(snapshot: &Snapshot, registry: &Registry) -> Self {
        let (experiment, path) = (snapshot.results.study().with_every_name(), snapshot.folder.as_deref());
        let (folder, from) = match path {
            None => (None, ""),
            Some(_) if experiment.bots.is_empty() => (Some(".".into()), ", from inside its result folder"),
            Some(path) => (
                Some(from_start(path, &experiment).unwrap_or_else(|| path.to_owned())),
                ", from the directory in which it was started",
            ),
        };
        let own = lacked_by(&with_files(Registry::new()), &experiment);
        let (caller, folder, introduction) = if own.is_empty() {
            (Caller::Shell("gunnery".into()), folder, format!("To repeat it{from}:"))
        } else if lacked_by(registry, &experiment).is_empty() {
            let introduction = "To repeat it, from the directory in which this report was made:".into();
            (Caller::current(), path.map(Path::to_owned), introduction)
        } else {
            let introduction = format!(
                "To repeat it{from}, in Python with your players defined. \
                 A Rust program that has them takes the same arguments."
            );
            (Caller::python_with(own.into_iter()), folder, introduction)
        };
        Self { caller, folder, introduction, is_in_notebook: false }
    }

    /// For a reader who holds the result in Python, where no shell can start their own players.
    pub(super) fn in_notebook(snapshot: &Snapshot) -> Self {
        Self { is_in_notebook: true, ..Self::in_shell(snapshot, &Registry::new()) }
    }

    /// A sentence on how to repeat a study, and the command if there is one.
    pub(super) fn repeat(&self, study: &Study) -> (String, Option<String>) {
        let manifest = match &self.folder {
            None if study.needs_settings_file() => {
                return ("It was not saved. To repeat it, make the same call.".to_owned(), None);
            }
            Some(folder) if folder != Path::new(".") => folder.join(MANIFEST),
            _ => MANIFEST.into(),
        };
        (printable(&self.introduction).into_owned(), Some(self.caller.spell(&study.command_line(&manifest))))
    }

    /// The command that shows a game of the first strategy.
    pub(super) fn replay(&self, experiment: &Experiment, game: u64) -> Option<String> {
        if self.is_in_notebook {
            return Some(format!(
                "result.replay({game}, {})",
                serde_json::Value::from(&*experiment.labels()[0])
            ));
        }
        let command = experiment.replay_command(&experiment.players[..1], game, self.folder.as_deref())?;
        Some(self.caller.spell(&command))
    }
}

/// The strategies and placements of an experiment that are neither in a registry nor bots.
fn lacked_by<'a>(registry: &Registry, experiment: &'a Experiment) -> BTreeSet<&'a str> {
    let halves =
        experiment.players.iter().flat_map(|player| player.splitn(2, '@')).chain([&*experiment.placement]);
    let has = |name: &str| {
        registry.strategies().chain(registry.placements()).any(|(own, _)| own.eq_ignore_ascii_case(name))
    };
    halves
        .filter_map(|half| half.split(':').next())
        .filter(|name| !has(name) && !experiment.is_bot(name))
        .collect()
}

/// The way to a result folder from the directory above it, if there is one, in which the most of its bots' paths hold.
fn from_start(path: &Path, experiment: &Experiment) -> Option<PathBuf> {
    let own = experiment.bots.iter().filter(|(name, _)| !experiment.entrants.contains_key(*name));
    let words = own
        .flat_map(|(_, command)| gunnery_experiments::shell_words(command).unwrap_or_default())
        .map(PathBuf::from);
    let paths: Vec<_> = words.chain(experiment.entrants.values().map(|it| it.folder.clone())).collect();
    let (real, here) = (path.canonicalize().ok()?, env::current_dir().and_then(|it| it.canonicalize()).ok()?);
    // The last of equals wins, which is the directory that the report is made in.
    let starts: Vec<_> = real.ancestors().collect();
    let holding = |start: &&Path| paths.iter().filter(|path| start.join(path).exists()).count();
    let start = starts.into_iter().rev().chain([&*here]).max_by_key(holding)?;
    Some(if real == start { ".".into() } else { real.strip_prefix(start).ok()?.to_owned() })
}
