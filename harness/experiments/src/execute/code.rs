//! Digests of the files or other code that an outside player is made of.

use std::{
    collections::BTreeMap,
    env,
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use crate::bot::{self, Bot};

/// A digest for each part of a player's code. It is empty if nothing is known of that.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Code {
    parts: BTreeMap<String, u64>,
    /// The parts that may yet prove to be a log, with the time at which each was last written.
    #[serde(skip)]
    data: BTreeMap<PathBuf, Option<SystemTime>>,
}

impl Code {
    /// The code of a player in this process: by its own digest, or else by the running program.
    pub(super) fn in_process(digest: Option<u64>) -> Self {
        let digest = digest.or_else(|| digest_of(&env::current_exe().ok()?));
        Self {
            parts: digest.map(|digest| ("code".to_owned(), digest)).into_iter().collect(),
            ..Self::default()
        }
    }

    /// Notes a bot's data files before it plays, so that those which it writes can be told from those which it reads.
    pub(super) fn before_play(bot: &Bot) -> Self {
        let is_data = |file: &PathBuf| !bot::is_code(file) && file.extension().is_none_or(|it| it != "log");
        let data =
            bot.source_files().into_iter().filter(is_data).map(|file| (file.clone(), written_at(&file)));
        Self { data: data.collect(), ..Self::default() }
    }

    /// Reads the bot's files once it has played, since starting it may have compiled them.
    pub(super) fn after_play(mut self, bot: &Bot, repeats_itself: bool) -> Self {
        let mut files = bot.source_files();
        files.retain(|file| bot::is_code(file) || self.data.contains_key(file));
        // A command such as `docker run NAME` shows nothing of the bot but its play.
        if repeats_itself || !files.is_empty() {
            let installed = bot.installed_program().and_then(|file| digest_of(&file));
            self.parts.insert("program".to_owned(), installed.unwrap_or_default());
            self.parts.extend(files.iter().filter_map(|file| Some((name(file), digest_of(file)?))));
        }
        self.forget_logs();
        self
    }

    /// Leaves out each data file that has been written since the bot began to play.
    pub(super) fn forget_logs(&mut self) {
        for (log, _) in self.data.extract_if(.., |file, then| written_at(file) != *then) {
            self.parts.remove(&name(&log));
        }
    }

    pub(super) fn is_known(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Whether a part that both have differs. A part that only one has is a log, or is mentioned by one that differs.
    pub(super) fn is_edited_since(&self, earlier: &Self) -> bool {
        self.parts.iter().any(|(name, now)| earlier.parts.get(name).is_some_and(|then| then != now))
    }
}

/// A file's path, spelt in one way.
fn name(file: &Path) -> String {
    file.components().collect::<PathBuf>().display().to_string()
}

fn written_at(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn digest_of(file: &Path) -> Option<u64> {
    let (mut reader, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(file).ok()?), crc32fast::Hasher::new());
    while let block @ [_, ..] = reader.fill_buf().ok()? {
        let length = block.len();
        hasher.update(block);
        reader.consume(length);
    }
    Some(hasher.finalize().into())
}
