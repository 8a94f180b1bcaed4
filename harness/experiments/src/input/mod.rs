//! What people type and save: text files, rules, lists of fleets, counts and shots.

mod count;
mod file_placement;
mod fleets;
mod label;
mod rules;
mod seed;
mod settings;
mod ships;
mod shots;
mod table_keys;
mod text;
mod time;

pub use count::{parse_count, parse_number};
pub(crate) use file_placement::{FilePlacement, load_fleets, one_reading_each};
pub use file_placement::{StoredFleets, with_file_placement};
pub use label::{relabel, rules_flags};
pub use rules::{RulesFile, load_rules};
pub use seed::parse_seed;
pub use settings::{SettingsText, read_settings};
pub use ships::Ships;
pub use shots::{parse_answer, parse_shots, spell_volley};
pub(crate) use table_keys::{TableKeys, key_spelling};
pub use text::{read_text, tidy, toml_error};
pub use time::parse_time;
