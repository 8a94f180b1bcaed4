//! The commands that a report prints for a folder, and where they must be typed.

use std::{
    collections::BTreeSet,
    env,
    path::{Path, PathBuf},
};

use gunnery_experiments::{Experiment, MANIFEST, with_file_placement};
use gunnery_strategies::Registry;

use crate::commands::Caller;

/// How a reader reaches a folder's players.
pub(super) struct Commands {
    caller: Caller,
    /// The result folder, as seen from where the commands are typed.
    folder: PathBuf,
    /// The sentence before the command that repeats it.
    pub(super) introduction: String,
}

impl Commands {
    /// `experiment` names every player that takes part, and `registry` is this program's.
    pub(super) fn new(path: &Path, experiment: &Experiment, registry: &Registry) -> Self {
        let (folder, directory) = match experiment.bots.is_empty() {
            true => (".".into(), "inside its result folder"),
            false => (
                from_start(path, experiment).unwrap_or_else(|| path.to_owned()),
                "the directory in which it was started",
            ),
        };
        let own = lacked_by(&with_file_placement(Registry::new(), Default::default()), experiment);
        if own.is_empty() {
            let introduction = format!("To repeat it, from {directory}:");
            Self { caller: Caller::Shell("gunnery".into()), folder, introduction }
        } else if lacked_by(registry, experiment).is_empty() {
            let introduction = "To repeat it, from the directory in which this report was made:".into();
            Self { caller: Caller::current(), folder: path.to_owned(), introduction }
        } else {
            let introduction = format!(
                "To repeat it, from {directory}, in Python with your players defined. \
                 A Rust program that has them takes the same arguments."
            );
            Self { caller: Caller::python_with(own.into_iter()), folder, introduction }
        }
    }

    /// The command that repeats it, from the function that gives that for the path of its settings.
    pub(super) fn repeat(&self, command: impl FnOnce(&Path) -> String) -> String {
        let manifest =
            if self.folder == Path::new(".") { MANIFEST.into() } else { self.folder.join(MANIFEST) };
        self.caller.spell(&command(&manifest))
    }

    /// The command that shows a game of the first strategy.
    pub(super) fn replay(&self, experiment: &Experiment, game: u64) -> String {
        let command = experiment.replay_command(&experiment.players[..1], game, Some(&self.folder));
        self.caller.spell(&command.expect("there is a folder"))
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
    let words = own.flat_map(|(_, command)| shlex::split(command).unwrap_or_default()).map(PathBuf::from);
    let paths: Vec<_> = words.chain(experiment.entrants.values().map(|it| it.folder.clone())).collect();
    let (real, here) = (path.canonicalize().ok()?, env::current_dir().and_then(|it| it.canonicalize()).ok()?);
    // The last of equals wins, which is the directory that the report is made in.
    let starts: Vec<_> = real.ancestors().collect();
    let holding = |start: &&Path| paths.iter().filter(|path| start.join(path).exists()).count();
    let start = starts.into_iter().rev().chain([&*here]).max_by_key(holding)?;
    Some(if real == start { ".".into() } else { real.strip_prefix(start).ok()?.to_owned() })
}
