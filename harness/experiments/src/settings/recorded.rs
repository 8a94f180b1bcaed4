use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::{
    Attachment, Entrant,
    input::{RulesFile, StoredFleets, as_text},
};

/// What Gunnery adds to the settings in `run.toml`: the files that they named, and what it found as it started.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Recorded {
    #[serde(deserialize_with = "as_text::deserialize")]
    pub(crate) trusts_handovers: Option<bool>,
    pub(crate) newcomers: Option<Vec<String>>,
    pub(crate) shadowed: Option<Vec<String>>,
    pub(crate) lacking: Option<BTreeMap<String, Vec<String>>>,
    pub(crate) rule_files: Option<BTreeMap<String, RulesFile>>,
    pub(crate) entrants: Option<BTreeMap<String, Entrant>>,
    pub(crate) disqualified: Option<BTreeMap<String, String>>,
    pub(crate) standard_errors: Option<BTreeMap<String, String>>,
    pub(crate) redealt: Option<BTreeMap<String, u32>>,
    pub(crate) attachments: Option<Vec<Attachment>>,
    /// They may be too many for a TOML parser, and so are read and written apart.
    #[serde(skip)]
    pub(crate) fleets: Arc<StoredFleets>,
}

impl Recorded {
    /// Forgets the files that some newer settings name again, so that those are read from the disk.
    pub(crate) fn forget_files_named_in(&mut self, settings: &Settings) {
        let varied = settings.vary.iter().flatten();
        if varied.clone().any(|vary| vary.key() == "rules") {
            self.rule_files = None;
        }
        let named = settings.strategies.iter().flatten().chain(&settings.placement).cloned();
        let texts: Vec<_> = named.chain(varied.map(ToString::to_string)).collect();
        let is_named = |path: &String| texts.iter().any(|text| text.contains(path));
        Arc::make_mut(&mut self.fleets).retain(|path, _| !is_named(path));
        self.attachments.iter_mut().for_each(|all| all.retain(|it| !is_named(&it.path)));
    }
}
