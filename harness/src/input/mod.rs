//! What people type and save: text files, rules, lists of fleets, counts and shots.

mod count;
mod file_placement;
mod fleets;
mod label;
mod rules;
mod ships;
mod shots;
mod text;

pub(crate) use count::{parse_count, parse_number};
pub(crate) use file_placement::{StoredFleets, fleets_named, with_file_placement};
pub(crate) use label::{relabel, rules_flags};
pub(crate) use rules::{RulesFile, load_rules};
pub(crate) use ships::Ships;
pub(crate) use shots::{parse_answer, parse_shots, spell_volley};
pub(crate) use text::{read_text, toml_error};
