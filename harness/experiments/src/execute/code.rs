//! Digests of the files or other code that an outside player is made of.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::OnceLock,
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use crate::{
    bot::{Bot, Sources},
    cancel,
};

/// A file that merely lies near a bot may be a film, so only its start is read.
const NEARBY_BYTES: u64 = 1 << 20;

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
        let sources = bot.sources();
        let mut files =
            read(nearby_files(&bot, &sources, bot.has_own_folder()).into_iter().flatten(), NEARBY_BYTES);
        files.extend(read(sources.files, u64::MAX));
        let timed = |(name, digest): (String, _)| (name.clone(), (digest, written_at(&name)));
        Self { bot, files: files.into_iter().map(timed).collect() }
    }

    /// The bot's code once the second round is played. Every round leaves the same in a file, unless that is a log.
    pub(super) fn code(self, repeats_itself: bool) -> Code {
        let Self { bot, files } = self;
        let sources = bot.sources();
        let named = read(sources.files.iter().cloned(), u64::MAX);
        let is_log = |name: &String, now: &(u64, u32)| match files.get(name) {
            _ if sources.only_writes(Path::new(name)) => true,
            Some((then, at)) => then != now || name.to_lowercase().contains("log") && *at != written_at(name),
            // One that the snapshot would have held is new.
            None => named.contains_key(name) || bot.has_own_folder(),
        };
        let names_nothing = !bot.has_own_folder() && named.iter().all(|(name, now)| is_log(name, now));
        // Only the files can show an edit to a bot whose games do not.
        let nearby = nearby_files(&bot, &sources, bot.has_own_folder() || names_nothing || !repeats_itself);
        // A command such as `docker run NAME` shows nothing of the bot but its play.
        if !repeats_itself && (nearby.is_none() || names_nothing) {
            return Code::default();
        }
        let unnamed = nearby.into_iter().flatten().filter(|file| !named.contains_key(&name(file)));
        let nearby = read(unnamed, NEARBY_BYTES);
        let program = bot.installed_program().and_then(|file| crc32(&file, u64::MAX)).map_or(0, u64::from);
        let logs =
            named.iter().chain(&nearby).filter(|(name, now)| is_log(name, now)).map(|(name, _)| name.clone());
        let mut code = Code { program: Some(program), logs: logs.collect(), named, nearby, bot: Some(bot) };
        code.leave_out_logs();
        code
    }
}

/// The files near a bot: all of them, or those whose names it may put together. None if they are too many.
fn nearby_files(bot: &Bot, sources: &Sources, all: bool) -> Option<BTreeSet<PathBuf>> {
    let extensions = sources.loose_extensions();
    let mut files = if all || !extensions.is_empty() { bot.nearby_files()? } else { BTreeSet::new() };
    files.retain(|file| {
        all || file.extension().and_then(|it| it.to_str()).is_some_and(|it| extensions.contains(it))
    });
    Some(files)
}

impl Code {
    /// The code of a player in this process: by its own digest, or else by the running program.
    pub(super) fn in_process(own: Option<u64>) -> Self {
        Self { program: own.or_else(|| running_program().map(u64::from)), ..Self::default() }
    }

    /// Takes for logs the files that have appeared, or have only grown, while the bot played. Any other change is an edit.
    pub(super) fn notice_logs(&mut self) {
        let Some(bot) = &self.bot else { return };
        let is_new = |name: &String| !self.named.contains_key(name) && !self.nearby.contains_key(name);
        let new = bot.sources().files.into_iter().map(|file| name(&file)).filter(is_new);
        let has_grown = |(name, &(length, then)): (&String, &(u64, u32)), most: u64| {
            let file = Path::new(name);
            let is_longer = file.metadata().is_ok_and(|it| it.len() > length);
            (is_longer && crc32(file, length.min(most)) == Some(then)).then(|| name.clone())
        };
        let named = self.named.iter().filter_map(|file| has_grown(file, u64::MAX));
        let nearby = self.nearby.iter().filter_map(|file| has_grown(file, NEARBY_BYTES));
        let logs: Vec<_> = new.chain(named).chain(nearby).collect();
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

/// The digest of this process's program, which is read once for all its plug-ins. A reading that was stopped is not kept.
fn running_program() -> Option<u32> {
    static DIGEST: OnceLock<u32> = OnceLock::new();
    let found = DIGEST.get().copied().or_else(|| crc32(&env::current_exe().ok()?, u64::MAX))?;
    Some(*DIGEST.get_or_init(|| found))
}

/// The digests of some files, but for plain logs and this program's own output.
fn read(files: impl IntoIterator<Item = PathBuf>, most_bytes: u64) -> Files {
    let output: Vec<_> =
        ["/dev/stdout", "/dev/stderr"].iter().flat_map(|it| Path::new(it).canonicalize()).collect();
    let is_wanted = |file: &PathBuf| {
        file.extension().is_none_or(|it| it != "log")
            && file.canonicalize().is_ok_and(|real| !output.contains(&real))
    };
    let digest =
        |file: PathBuf| Some((name(&file), (file.metadata().ok()?.len(), crc32(&file, most_bytes)?)));
    files.into_iter().filter(is_wanted).filter_map(digest).collect()
}

/// A file's path, spelt in one way.
fn name(file: &Path) -> String {
    crate::text::portable(&file.strip_prefix(".").unwrap_or(file).components().collect::<PathBuf>())
}

fn written_at(file: &str) -> Option<SystemTime> {
    Path::new(file).metadata().ok()?.modified().ok()
}

/// The CRC-32 of a file's first bytes, unless it cannot be read or the run is stopped.
fn crc32(file: &Path, most: u64) -> Option<u32> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(file).ok()?.take(most));
    let mut hasher = crc32fast::Hasher::new();
    while let block @ [_, ..] = reader.fill_buf().ok().filter(|_| !cancel::requested())? {
        let count = block.len();
        hasher.update(block);
        reader.consume(count);
    }
    Some(hasher.finalize())
}
