//! Result folders: `run.toml`, the checkpoint and the CSV files. `docs/files.md` describes them.

mod checkpoint;
mod config;
mod files;
mod folder;
mod games;
mod journal;
mod manifest;
mod merge;
mod saved;
mod verify;

pub(crate) use files::MANIFEST;
pub(crate) use folder::{Folder, default_path};
pub(crate) use journal::Journal;
pub(crate) use manifest::Manifest;
pub(crate) use merge::merge;
pub(crate) use saved::Saved;
pub(crate) use verify::Audit;
