//! Digests of the files or other code that an outside player is made of.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use crate::bot::Bot;

/// The length and CRC-32 of each file, by its path.
type Files = BTreeMap<String, (u64, u32)>;

/// What a player is made of. It is empty if that is not known.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Code {
    /// Of the program that it runs in, or the one that it gave itself.
    program: Option<u64>,
    /// The files that its command leads to, whose coming or going is an edit too.
    #[serde(skip_serializing_if = "Files::is_empty")]
    named: Files,
    /// Other files that it may read.
    #[serde(skip_serializing_if = "Files::is_empty")]
    nearby: Files,
    /// The files that it has been seen to write.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    logs: BTreeSet<String>,
    #[serde(skip)]
    bot: Option<Bot>,
}

/// A bot's files between its two rounds of trial games.
pub(super) struct Snapshot {
    bot: Bot,
    files: BTreeMap<String, ((u64, u32), Option<SystemTime>)>,
}

impl Snapshot {
    /// It is taken after the first round, since starting a bot may compile it.
    pub(super) fn of(bot: Bot) -> Self {
        let own = bot.has_own_folder().then(|| bot.nearby_files()).flatten();
        let files = read(bot.named_files().into_iter().chain(own.unwrap_or_default()));
        let timed = |(name, digest): (String, _)| (name.clone(), (digest, written_at(&name)));
        Self { bot, files: files.into_iter().map(timed).collect() }
    }

    /// The bot's code once the second round is played. Every round leaves the same in a file, unless that is a log.
    pub(super) fn code(self, repeats_itself: bool) -> Code {
        let Self { bot, files } = self;
        let named = read(bot.named_files().into_iter());
        // Only the files can show an edit to a bot whose games do not.
        let looks_around = bot.has_own_folder() || named.is_empty() || !repeats_itself;
        let nearby = if looks_around { bot.nearby_files() } else { Some(BTreeSet::new()) };
        // A command such as `docker run NAME` shows nothing of the bot but its play.
        if !repeats_itself && (nearby.is_none() || named.is_empty() && !bot.has_own_folder()) {
            return Code::default();
        }
        let nearby = read(nearby.into_iter().flatten().filter(|file| !named.contains_key(&name(file))));
        let program =
            bot.installed_program().and_then(|file| digest(&file, u64::MAX)).map_or(0, |it| it.1.into());
        // One that the snapshot would have held is new.
        let was_searched = |name: &String| named.contains_key(name) || bot.has_own_folder();
        let is_log = |name: &String, now: &(u64, u32)| match files.get(name) {
            Some((then, at)) => then != now || name.to_lowercase().contains("log") && *at != written_at(name),
            None => was_searched(name),
        };
        let logs =
            named.iter().chain(&nearby).filter(|(name, now)| is_log(name, now)).map(|(name, _)| name.clone());
        let mut code = Code { program: Some(program), logs: logs.collect(), named, nearby, bot: Some(bot) };
        code.leave_out_logs();
        code
    }
}

impl Code {
    /// The code of a player in this process: by its own digest, or else by the running program.
    pub(super) fn in_process(own: Option<u64>) -> Self {
        let running = || Some(digest(&env::current_exe().ok()?, u64::MAX)?.1.into());
        Self { program: own.or_else(running), ..Self::default() }
    }

    /// Takes for logs the files that have appeared, or have only grown, while the bot played. Any other change is an edit.
    pub(super) fn notice_logs(&mut self) {
        let Some(bot) = &self.bot else { return };
        let is_new = |name: &String| !self.named.contains_key(name) && !self.nearby.contains_key(name);
        let new = bot.named_files().into_iter().map(|file| name(&file)).filter(is_new);
        let has_grown = |&(name, &(length, crc32)): &(&String, &(u64, u32))| {
            let file = Path::new(name);
            file.metadata().is_ok_and(|it| it.len() > length) && digest(file, length) == Some((length, crc32))
        };
        let grown = self.named.iter().chain(&self.nearby).filter(has_grown).map(|(name, _)| name.clone());
        let logs: Vec<_> = new.chain(grown).collect();
        self.logs.extend(logs);
        self.leave_out_logs();
    }

    fn leave_out_logs(&mut self) {
        for files in [&mut self.named, &mut self.nearby] {
            files.retain(|name, _| !self.logs.contains(name));
        }
    }

    pub(super) fn is_known(&self) -> bool {
        self.program.is_some()
    }

    /// What differs from an earlier player's code, in words.
    pub(super) fn edit_since<'a>(&'a self, earlier: &'a Self) -> Option<&'a str> {
        let state = |code: &Self, name: &str| code.named.get(name).or(code.nearby.get(name)).copied();
        let is_log = |name: &str| self.logs.contains(name) || earlier.logs.contains(name);
        let named = self.named.keys().chain(earlier.named.keys());
        let nearby = self.nearby.keys().filter(|name| state(earlier, name).is_some());
        let file =
            named.chain(nearby).find(|name| !is_log(name) && state(self, name) != state(earlier, name));
        file.map(String::as_str).or((self.program != earlier.program).then_some("its program or code"))
    }
}

/// The digests of some files, but for plain logs and this program's own output.
fn read(files: impl Iterator<Item = PathBuf>) -> Files {
    let output: Vec<_> =
        ["/dev/stdout", "/dev/stderr"].iter().flat_map(|it| Path::new(it).canonicalize()).collect();
    let is_wanted = |file: &PathBuf| {
        file.extension().is_none_or(|it| it != "log")
            && file.canonicalize().is_ok_and(|real| !output.contains(&real))
    };
    files.filter(is_wanted).filter_map(|file| Some((name(&file), digest(&file, u64::MAX)?))).collect()
}

/// A file's path, spelt in one way.
fn name(file: &Path) -> String {
    file.strip_prefix(".").unwrap_or(file).components().collect::<PathBuf>().display().to_string()
}

fn written_at(file: &str) -> Option<SystemTime> {
    Path::new(file).metadata().ok()?.modified().ok()
}

/// The length and CRC-32 of a file's first bytes.
fn digest(file: &Path, most: u64) -> Option<(u64, u32)> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(file).ok()?.take(most));
    let (mut length, mut hasher) = (0, crc32fast::Hasher::new());
    while let block @ [_, ..] = reader.fill_buf().ok()? {
        let count = block.len();
        hasher.update(block);
        reader.consume(count);
        length += count as u64;
    }
    Some((length, hasher.finalize()))
}
