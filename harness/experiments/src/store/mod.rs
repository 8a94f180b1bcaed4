//! Result folders: `run.toml`, the checkpoint and the CSV files. `docs/files.md` describes them.

mod checkpoint;
mod config;
mod files;
mod folder;
mod games;
mod journal;
mod manifest;
mod merge;
pub mod report_files;
mod saved;
mod verify;

pub use files::MANIFEST;
pub use folder::{Folder, default_path};
pub use journal::Journal;
pub use manifest::Manifest;
pub use merge::merge;
pub use saved::Saved;
pub use verify::Audit;
