use std::path::Path;

use crate::{Error, Saved, SavedStudy, StudyKind};

/// A finished result folder of any kind.
pub(crate) enum Folder {
    Experiment(Box<Saved>),
    Study(Box<SavedStudy>),
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        match StudyKind::in_folder(path) {
            Some(_) => SavedStudy::open(path).map(Box::new).map(Self::Study),
            None => Saved::open(path).map(Box::new).map(Self::Experiment),
        }
    }

    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Experiment(saved) => &saved.path,
            Self::Study(saved) => &saved.path,
        }
    }

    pub(super) fn experiment(&self) -> Option<&Saved> {
        match self {
            Self::Experiment(saved) => Some(saved),
            Self::Study(_) => None,
        }
    }
}
