//! What a registry lends to each builder, besides its options.

use std::{
    fmt,
    sync::{Arc, Mutex},
};

use gunnery_engine::Rules;

use crate::{BuildError, Equilibrium, Options, Simd};

/// What an option's value names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A fleets file, which is read as the [text](crate::NamedPrior::to_text) of the prior that is fitted to it.
    Prior,
    /// The folder of an equilibrium, which is read as [its text](Equilibrium::to_text).
    Equilibrium,
    /// The folder of a training, or a file of weights from one, which is read as it is.
    Weights,
}

/// Turns a path into text. It may ask the options how to read the file.
pub(crate) type ReadFile =
    dyn Fn(FileKind, &str, &mut Options, &Rules) -> Result<String, BuildError> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) simd: Simd,
    pub(crate) read_file: Option<Arc<ReadFile>>,
    /// What plain `robust` last played, since solving a board takes time and a study builds its players often.
    pub(crate) last_equilibrium: Arc<Mutex<Option<Arc<Equilibrium>>>>,
}

impl Context {
    pub(crate) fn new() -> Self {
        Self { simd: Simd::best(), read_file: None, last_equilibrium: Arc::default() }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("simd", &self.simd).finish_non_exhaustive()
    }
}
