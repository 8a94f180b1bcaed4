//! What people type and save: text files, rules, lists of fleets, counts and shots.

pub(crate) mod as_text;
mod blocked;
mod count;
mod entrants;
mod file_placement;
mod fleets;
mod label;
mod played;
mod rules;
mod salvo_size;
mod seed;
mod settings;
mod ships;
mod table_keys;
mod text;
mod time;
mod toml_file;
mod words;

pub use blocked::Blocked;
pub use count::{parse_count, parse_number};
pub(crate) use file_placement::{FilePlacement, load_fleets, one_reading_each};
pub use file_placement::{StoredFleets, with_file_placement};
pub(crate) use label::{house_rules, relabel, rules_flags};
pub(crate) use played::{Written, read_games};
pub(crate) use rules::{RulesFile, load_rules};
pub use salvo_size::SalvoSize;
pub use seed::parse_seed;
pub(crate) use settings::{SettingsText, read_settings};
pub use ships::Ships;
pub(crate) use table_keys::key_spelling;
pub(crate) use text::{tidy, toml_error};
pub use time::{parse_seconds, parse_time};
pub(crate) use toml_file::TomlFile;
pub(crate) use words::{YesOrNo, one_of};
