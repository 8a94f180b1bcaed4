//! Result folders: `run.toml`, the checkpoint and the CSV files. `docs/files.md` describes them.

mod checkpoint;
pub(crate) mod config;
mod default_path;
mod expected;
pub mod files;
mod folder;
mod games;
mod lock;
mod manifest;
mod merge;
pub mod report_files;
mod rows;
mod saved;
pub(crate) mod shards;
pub mod successor;
mod verify;
mod writer;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use default_path::default_path;
pub use expected::Expected;
pub use files::MANIFEST;
pub(crate) use folder::Earlier;
pub use folder::Folder;
pub use games::{DuelRow, GameRow};
use lock::Lock;
pub use manifest::Manifest;
pub use merge::Merge;
pub use saved::Saved;
pub use verify::Verifier;
pub(crate) use writer::{FolderWriter, Start, publish};
