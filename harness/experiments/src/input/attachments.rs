//! The files that players' options name, such as a prior's. They are read here, because the strategies do no I/O.

use std::{
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use gunnery_engine::Rules;
use gunnery_strategies::{
    BuildError, FileKind, NamedPrior, Options, Registry, solo_rules, training::Weights,
};
use serde::{Deserialize, Serialize};

use super::{
    file_placement::with_file_placement,
    fleets::{Reading, fleets_from_bytes, read_fleets},
    text::{read_text, shown},
};
use crate::Error;

/// The file in which a folder has its equilibrium.
pub(crate) const EQUILIBRIUM: &str = "equilibrium.txt";
/// The file in which a folder has the weights that it hands to `admiral2`.
pub(crate) const WEIGHTS: &str = "weights.txt";
/// They must fit in `run.toml`, beside the settings.
const MOST_BYTES: usize = 900_000;

/// What was made of a file that a player names. A result folder stores it, and so needs the file no more.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Attachment {
    pub(crate) path: String,
    /// One path may be read in several ways, or under several rules.
    read_as: String,
    pub(crate) text: String,
}

impl Attachment {
    pub(crate) fn of_weights(path: &str, rules: &Rules, text: &str) -> Self {
        Self { path: path.to_owned(), read_as: read_as("weights", rules), text: text.to_owned() }
    }

    /// Whether it is the weights of this folder.
    pub(crate) fn is_weights_of(&self, folder: &Path) -> bool {
        let own = Path::new(&self.path).canonicalize();
        let own = own.as_deref().map(|own| if own.is_dir() { Some(own) } else { own.parent() });
        self.read_as.starts_with("weights")
            && folder.join(WEIGHTS).exists()
            && own.is_ok_and(|own| own == folder.canonicalize().ok().as_deref())
    }

    /// Whether it was read under these [rules](solo_rules).
    pub(crate) fn is_for(&self, rules: &str) -> bool {
        self.read_as.ends_with(&format!(", for {rules}"))
    }
}

/// Reads such files unless they are stored, and keeps all that was asked for.
#[derive(Clone, Default)]
pub(crate) struct AttachmentReader {
    stored: Arc<Vec<Attachment>>,
    asked: Arc<Mutex<Asked>>,
}

#[derive(Default)]
struct Asked {
    attachments: Vec<Attachment>,
    notes: Vec<String>,
}

/// Lets a registry's players read files: it adds the placement `file`, and serves options such as `prior`.
pub fn with_files(registry: Registry) -> Registry {
    // Each player reads afresh, since a registry may outlive a change to the file.
    let read = |kind, path: &str, options: &mut Options, rules: &Rules| {
        AttachmentReader::default().read(kind, path, options, rules)
    };
    with_file_placement(registry, Arc::default()).with_file_reader(read)
}

/// The prior that a flag names, and what a user should hear of it.
///
/// # Errors
/// [`Error::BadInput`] if its file cannot be read, or has no fleet of these rules.
pub fn read_prior(text: &str, rules: &Rules) -> Result<(NamedPrior, Vec<String>), Error> {
    let reader = AttachmentReader::default();
    let prior = reader.serve(Registry::new()).prior(text, rules).map_err(Error::input)?;
    Ok((prior, reader.finish()?.1))
}

/// The prior that is fitted to the bytes of a fleets file, and a note on what was read. The options are as in `letters=columns`.
///
/// # Errors
/// [`Error::BadInput`] for an unknown option, or a file that has no fleet of these rules.
pub fn prior_from_bytes(
    name: &str,
    bytes: &[u8],
    options: &str,
    rules: &Rules,
) -> Result<(NamedPrior, String), Error> {
    let mut options =
        Options::parse(format!("prior:{}", options.trim()).trim_end_matches(':')).map_err(Error::input)?;
    let reading = Reading::from_options(&mut options).map_err(Error::input)?;
    options.refuse_others().map_err(Error::input)?;
    let file = fleets_from_bytes(name.as_ref(), bytes, rules, reading)?;
    Ok((NamedPrior::fit(rules, &file.fleets), file.note))
}

impl AttachmentReader {
    pub(crate) fn new(stored: Arc<Vec<Attachment>>) -> Self {
        Self { stored, asked: Arc::default() }
    }

    pub(crate) fn serve(&self, registry: Registry) -> Registry {
        let reader = self.clone();
        registry.with_file_reader(move |kind, path, options, rules| reader.read(kind, path, options, rules))
    }

    /// What has been asked for, in order, and a note on each prior that was fitted.
    pub(crate) fn finish(&self) -> Result<(Arc<Vec<Attachment>>, Vec<String>), Error> {
        let asked = self.asked();
        Ok((joined([], &asked.attachments)?, asked.notes.clone()))
    }

    fn asked(&self) -> MutexGuard<'_, Asked> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(
        &self,
        kind: FileKind,
        path: &str,
        options: &mut Options,
        rules: &Rules,
    ) -> Result<String, BuildError> {
        let reading = (kind == FileKind::Prior).then(|| Reading::from_options(options)).transpose()?;
        options.refuse_others()?;
        let what = match reading {
            Some(reading) => &format!("a prior, with {reading}"),
            None if kind == FileKind::Weights => "weights",
            None => "an equilibrium",
        };
        let (read_as, mut asked) = (read_as(what, rules), self.asked());
        let known =
            asked.attachments.iter().chain(&*self.stored).find(|it| it.path == path && it.read_as == read_as);
        let text = match (known, reading) {
            (Some(known), _) => known.text.clone(),
            (None, Some(reading)) => {
                let file = read_fleets(path.as_ref(), rules, reading).map_err(BuildError::new)?;
                let prior = NamedPrior::fit(rules, &file.fleets);
                asked.notes.extend([
                    file.note,
                    format!("the opponent of {}: {}", shown(path.as_ref()), prior.about),
                ]);
                prior.to_text()
            }
            (None, None) if kind == FileKind::Weights => {
                let text = read_weights(path.as_ref())?;
                let (name, weights) = (shown(path.as_ref()), Weights::from_text(&text, rules));
                asked.notes.extend(weights.ok().and_then(|it| match (it.fitted, it.prior) {
                    (Some(_), None) => None,
                    (Some(_), Some(_)) => {
                        Some(format!("note: {name} expects the opponent that it was trained against"))
                    }
                    (None, Some(_)) => {
                        Some(format!("note: {name} plays the shipped weights, with a prior for its opponent"))
                    }
                    (None, None) => {
                        Some(format!("note: {name} plays the shipped weights, since its own tested worse"))
                    }
                }));
                text
            }
            (None, None) => {
                let file = Path::new(path).join(EQUILIBRIUM);
                read_text(&file, "equilibrium", 64 << 20).map_err(BuildError::new)?
            }
        };
        asked.attachments.push(Attachment { path: path.to_owned(), read_as, text: text.clone() });
        Ok(text)
    }
}

fn read_as(what: &str, rules: &Rules) -> String {
    format!("{what}, for {}", solo_rules(rules))
}

/// From a folder of `train`, or from a file.
fn read_weights(path: &Path) -> Result<String, BuildError> {
    let file = if path.is_dir() { &path.join(WEIGHTS) } else { path };
    if path.is_dir() && !file.exists() {
        return Err(BuildError::new(format!(
            "{path:?} has no {WEIGHTS}: give a folder in which train has finished"
        )));
    }
    read_text(file, "weights", 1 << 20).map_err(BuildError::new)
}

/// Each of some attachments once, in order, unless a folder could not store them.
pub(crate) fn joined<'a>(
    some: impl IntoIterator<Item = &'a Attachment>,
    more: &'a [Attachment],
) -> Result<Arc<Vec<Attachment>>, Error> {
    let mut all: Vec<_> = some.into_iter().chain(more).cloned().collect();
    all.sort();
    all.dedup();
    let bytes = all.iter().map(|it| it.path.len() + it.read_as.len() + it.text.len()).sum::<usize>();
    match all.iter().max_by_key(|it| it.text.len()).filter(|_| bytes > MOST_BYTES) {
        Some(Attachment { path, .. }) => Err(Error::input(format!(
            "the priors, equilibria and weights take {} kB, and a result folder holds {}: use fewer, or a smaller one than {path:?}",
            bytes / 1_000,
            MOST_BYTES / 1_000
        ))),
        None => Ok(Arc::new(all)),
    }
}
