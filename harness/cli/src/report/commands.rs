//! The commands that a report prints for a folder, and where they must be typed.

use std::{
    env,
    path::{Path, PathBuf},
};

use gunnery_strategies::Registry;

use crate::{Experiment, commands::program, store::MANIFEST};

/// How a reader reaches a folder's players.
pub(super) struct Commands {
    /// As it is typed in a shell, unless this program lacks a player.
    program: Option<String>,
    /// The result folder, as seen from where they are typed.
    folder: PathBuf,
    /// The sentence before the command that repeats it.
    pub(super) introduction: String,
}

impl Commands {
    /// `experiment` names every player that takes part.
    pub(super) fn new(path: &Path, experiment: &Experiment, registry: &Registry) -> Self {
        let halves =
            experiment.players.iter().flat_map(|player| player.split('@')).chain([&*experiment.placement]);
        let names: Vec<_> = halves
            .filter(|half| !experiment.is_bot(half))
            .filter_map(|half| half.split(':').next())
            .collect();
        let lacking = |registry: &Registry| {
            let has =
                |name: &str| registry.strategies().chain(registry.placements()).any(|(own, _)| own == name);
            names.iter().copied().filter(|&name| name != "file" && !has(name)).collect::<Vec<_>>().join(", ")
        };
        let (program, folder, introduction) = match (&*lacking(registry), &*lacking(&Registry::new())) {
            ("", "") if experiment.bots.is_empty() => {
                (Some("gunnery".into()), ".".into(), "To repeat it, from inside its result folder:".into())
            }
            ("", "") => {
                let folder = from_start(path, experiment).unwrap_or_else(|| path.to_owned());
                (
                    Some("gunnery".into()),
                    folder,
                    "To repeat it, from the directory in which it was started:".into(),
                )
            }
            ("", _) => (
                Some(program()),
                path.to_owned(),
                "To repeat it, from the directory in which this report was made:".into(),
            ),
            (names, _) => {
                let advice = format!(
                    "To repeat it, give its {MANIFEST} as the config to the program or Python code that has {names}."
                );
                (None, path.to_owned(), advice)
            }
        };
        Self { program, folder, introduction }
    }

    /// The command that repeats it, from the function that gives that for the path of its settings.
    pub(super) fn repeat(&self, command: impl FnOnce(&Path) -> String) -> Option<String> {
        let manifest =
            if self.folder == Path::new(".") { MANIFEST.into() } else { self.folder.join(MANIFEST) };
        Some(command(&manifest).replacen("gunnery", self.program.as_ref()?, 1))
    }

    /// The command that shows a game of the first strategy.
    pub(super) fn replay(&self, experiment: &Experiment, game: u64) -> Option<String> {
        experiment.replay_command(self.program.as_ref()?, &experiment.players[..1], game, Some(&self.folder))
    }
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
