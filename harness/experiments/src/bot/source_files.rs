//! The files that a bot may be made of. Too many cost a needless refusal and too few a wrong figure, so a mere
//! mention is enough.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
    env, fs,
    path::{self, Path, PathBuf},
};

use super::Bot;
use crate::store::MANIFEST;

/// Code is imported by its name alone, and any other file by its name and extension.
const CODE_EXTENSIONS: &str = "awk bash bat c cc cjs class clj cmd cpp cs dart dll dylib ex exe exs go h hpp hs jar java jl js kt lisp \
                               lua m mjs ml nim php pl pm py r rb rkt rs scala scm sh so swift tcl ts wasm zig";
/// These are apt to be output, whose words say nothing of what a bot reads.
const OUTPUT_EXTENSIONS: &str = "csv jsonl log md out txt";
/// Files that are imported with their folder.
const PACKAGE_ROOTS: [&str; 3] = ["__init__", "__main__", "index"];
/// Ways to reach the folder above that spell out no `..`.
const CLIMBS: [&str; 5] =
    ["parents[", "parent.parent", "pardir", "dirname(dirname(", "dirname(os.path.dirname("];
/// Folders that tools fill, and files that mark such a folder.
const GENERATED: [&str; 2] = ["__pycache__", "node_modules"];
const GENERATED_MARKS: [&str; 3] = [MANIFEST, "CACHEDIR.TAG", "pyvenv.cfg"];
const SYSTEM: [&str; 7] = ["/bin", "/etc", "/lib", "/lib64", "/sbin", "/usr/bin", "/usr/lib"];
/// A larger file is not searched for names.
const MOST_SEARCHED_BYTES: u64 = 4 << 20;
/// No bot has more files whose names lead to others.
const MOST_SEARCHED_FILES: usize = 1_000;
/// A folder with more files, such as a home folder, would take too long to read.
const MOST_NEARBY_FILES: usize = 10_000;

/// The files that are surely a bot's, and what they say of others.
pub(crate) struct Sources {
    pub(crate) files: BTreeSet<PathBuf>,
    text: String,
}

impl Sources {
    /// The extensions in names that the bot puts together, as in `f"weights{n}.json"` or `"*.py"`.
    pub(crate) fn loose_extensions(&self) -> HashSet<&str> {
        let after = |start| self.text.split(start).skip(1);
        let rests = ["}.", "\".", "'.", "*.", "%d.", "%s."].into_iter().flat_map(after);
        let is_whole =
            |&(extension, rest): &(&str, &str)| !extension.is_empty() && rest.starts_with(['"', '\'', '`']);
        let split = rests.filter_map(|rest| Some(rest.split_at(rest.find(|c: char| !c.is_alphanumeric())?)));
        split.filter(is_whole).map(|(extension, _)| extension).collect()
    }

    /// Whether every mention of a file opens it to write, as `open("notes.txt", "w")` does.
    pub(crate) fn only_writes(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let opens_to_write = |rest: &str| {
            let mode = rest.trim_start_matches(['"', '\'', ',', ' ']);
            let mode = mode.split_once(['"', '\'']).map(|(mode, _)| mode);
            matches!(mode, Some("w" | "wb" | "a" | "ab"))
        };
        has_extension(file, OUTPUT_EXTENSIONS)
            && self.text.contains(&*name)
            && self.text.split(&*name).skip(1).all(opens_to_write)
    }
}

impl Bot {
    /// The files that its command names, those that they name in turn, and an entrant's own but for likely output.
    pub(crate) fn sources(&self) -> Sources {
        let start = self.start_folder();
        let (mut files, mut waiting) = (BTreeSet::new(), named_in(&self.words.join(" "), start));
        for path in self.words[1..]
            .iter()
            .filter(|word| word.contains(char::is_alphanumeric))
            .map(|word| start.join(word))
        {
            waiting.extend(all_below(&path).unwrap_or_default());
        }
        waiting.extend(self.words.iter().map(|word| start.join(word)).filter(|path| is_plain_file(path)));
        waiting.extend(program_in(start, &self.words[0]));
        // A command of one word is no interpreter, wherever it is installed.
        waiting.extend(self.installed_program().filter(|_| self.words.len() == 1));
        let (mut seen, mut all_text) = (HashSet::new(), String::new());
        while let Some(file) = waiting.pop() {
            let Some(real) = file.canonicalize().ok().filter(|real| seen.insert(real.clone())) else {
                continue;
            };
            if let Some(Ok(bytes)) =
                (files.len() < MOST_SEARCHED_FILES && self.is_searched(&file)).then(|| fs::read(&file))
            {
                let mut folders = BTreeSet::from([start]);
                // A compiled program may lie among thousands that are not the bot's, and mention most of them.
                if !bytes.contains(&0) {
                    folders.extend(if file.is_symlink() { real.parent() } else { file.parent() });
                }
                let text = String::from_utf8_lossy(&bytes);
                waiting.extend(folders.into_iter().flat_map(|folder| named_in(&text, folder)));
                all_text += &text;
            }
            files.insert(file);
        }
        let own = self.folder.as_deref().and_then(all_below).unwrap_or_default();
        files.extend(own.into_iter().filter(|file| !has_extension(file, OUTPUT_EXTENSIONS)));
        Sources { files, text: all_text }
    }

    /// Whether the names in a file are followed. Those in an interpreter, or another file of the system, lead everywhere.
    fn is_searched(&self, file: &Path) -> bool {
        let is_system = SYSTEM.iter().any(|folder| file.starts_with(folder));
        let is_interpreter = self.words.len() > 1
            && file.is_absolute()
            && program_in(Path::new(""), &self.words[0]).is_some_and(|program| program == file);
        !(is_system || is_interpreter || has_extension(file, OUTPUT_EXTENSIONS))
            && file.metadata().is_ok_and(|it| it.len() <= MOST_SEARCHED_BYTES)
    }

    /// All the files in and below the folder where it starts, and those of the files in its command, unless they are too many.
    pub(crate) fn nearby_files(&self) -> Option<BTreeSet<PathBuf>> {
        let scripts = self.words[1..]
            .iter()
            .map(|word| self.start_folder().join(word))
            .filter(|path| is_plain_file(path));
        let folders = scripts
            .filter_map(|script| Some(script.parent()?.to_owned()))
            .chain([self.start_folder().to_owned()]);
        let files: Option<Vec<_>> =
            folders.collect::<BTreeSet<_>>().iter().map(|folder| all_below(folder)).collect();
        Some(files?.into_iter().flatten().collect())
    }

    /// Whether it is an entrant, with a folder that is all its own.
    pub(crate) fn has_own_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// The program that its command starts, if that is found on the `PATH`.
    pub(crate) fn installed_program(&self) -> Option<PathBuf> {
        let name = Some(&self.words[0]).filter(|name| !name.contains(path::is_separator))?;
        env::split_paths(&env::var_os("PATH")?).find_map(|folder| program_in(&folder, name))
    }

    fn start_folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }
}

/// Windows lets a command leave out `.exe`.
pub(super) fn program_in(folder: &Path, name: &str) -> Option<PathBuf> {
    [name, &format!("{name}{}", env::consts::EXE_SUFFIX)]
        .map(|name| folder.join(name))
        .into_iter()
        .find(|path| is_plain_file(path))
}

/// The usual file systems of Windows and macOS ignore case.
fn folded(name: &str) -> Cow<'_, str> {
    if cfg!(any(windows, target_os = "macos")) { name.to_lowercase().into() } else { name.into() }
}

fn has_extension(file: &Path, known: &str) -> bool {
    file.extension().is_some_and(|found| known.split(' ').any(|it| found.eq_ignore_ascii_case(it)))
}

/// Paths such as `/dev/stderr` can lead to a regular file too.
fn is_plain_file(path: &Path) -> bool {
    path.is_file() && !["/dev", "/proc"].iter().any(|system| path.starts_with(system))
}

/// The files that some text names, as seen from a folder.
fn named_in(text: &str, folder: &Path) -> Vec<PathBuf> {
    let is_of_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let is_of_path = |c| is_of_word(c) || c == '.' || path::is_separator(c);
    let from_drives =
        text.split(|c| !is_of_path(c) && c != ':').filter(|it| cfg!(windows) && Path::new(it).is_absolute());
    let paths = text.split(|c| !is_of_path(c)).chain(from_drives);
    // On Windows, two separators at the start would name another machine.
    let is_remote = |path: &str| {
        cfg!(windows) && path.starts_with(path::is_separator) && path[1..].starts_with(path::is_separator)
    };
    let paths = paths.filter(|path| {
        path.contains(path::is_separator) && path.contains(char::is_alphanumeric) && !is_remote(path)
            || *path == ".."
    });
    // Looking up a path is slow there, and a compiled program has thousands: chance runs of bytes, and those of the
    // machine that built it. The files that it names below the folder are found by their words.
    let is_sparing = cfg!(windows) && text.contains('\0');
    let paths = paths.filter(|path| !is_sparing || path.starts_with("..") || Path::new(path).is_absolute());
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    for path in paths.collect::<BTreeSet<_>>() {
        match folder.join(path) {
            file if is_plain_file(&file) => files.push(file),
            other if other.is_dir() && !Path::new(path).has_root() => folders.push(other),
            _ => {}
        }
    }
    if CLIMBS.iter().any(|climb| text.contains(climb)) {
        folders.insert(0, folder.join(".."));
    }
    let (text, mut searched) = (folded(text), HashSet::new());
    let words: HashSet<_> = text.split(|c| !is_of_word(c)).collect();
    while let Some(folder) = folders.pop() {
        if !folder.canonicalize().is_ok_and(|real| searched.insert(real)) {
            continue;
        }
        for path in entries(&folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = folded(&name);
            let stem = name.split('.').next().unwrap_or_default();
            let is_root = PACKAGE_ROOTS.contains(&stem) && searched.len() > 1;
            let is_named = match name.contains(|c| !is_of_word(c)) {
                true => {
                    let is_imported =
                        !stem.is_empty() && words.contains(stem) && has_extension(&path, CODE_EXTENSIONS);
                    is_imported || text.contains(&*name)
                }
                false => words.contains(&*name),
            };
            match path.is_dir() {
                true if is_named => folders.push(path),
                false if is_named || is_root => files.push(path),
                _ => {}
            }
        }
    }
    files.retain(|file| is_plain_file(file));
    files
}

fn all_below(folder: &Path) -> Option<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let (below, others): (Vec<_>, _) =
            entries(&folder).into_iter().partition(|it| it.is_dir() && !it.is_symlink());
        folders.extend(below);
        files.extend(others.into_iter().filter(|it| is_plain_file(it) && !is_hidden(it)));
        if files.len() > MOST_NEARBY_FILES {
            return None;
        }
    }
    Some(files)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// What a folder holds, in order, but for hidden folders, those that tools generate and Gunnery's own results.
fn entries(folder: &Path) -> BTreeSet<PathBuf> {
    let is_skipped = |path: &Path| {
        is_hidden(path)
            || GENERATED.iter().any(|name| path.ends_with(name))
            || GENERATED_MARKS.iter().any(|mark| path.join(mark).exists())
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| !(path.is_dir() && is_skipped(path))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BotOptions;

    #[test]
    fn only_a_name_that_is_put_together_has_a_loose_extension() {
        let text = r#"open(f"w{n}.json"); glob('*.py'); " ".join(words); open("notes.txt"); "w%d.bin""#;
        let sources = Sources { files: BTreeSet::new(), text: text.into() };
        assert_eq!(sources.loose_extensions(), ["json", "py", "bin"].into());
    }

    #[test]
    fn a_bot_is_its_script_and_all_that_it_mentions_and_no_more() {
        let root = tempfile::tempdir().unwrap();
        let own = [
            ("my bot.py", "import helper\nfrom tools.deep import aim\nopen('weights.json')"),
            ("helper.py", "sys.path.append('lib/extra'); import far"),
            ("lib/extra/far.py", ""),
            ("tools/__init__.py", ""),
            ("tools/deep.py", ""),
            ("weights.json", "best weights.txt"),
            ("best weights.txt", "other"),
        ];
        let others = [("other.py", ""), ("tools/unused.py", ""), ("helper.txt", ""), ("aim/run.toml", "")];
        for (name, text) in own.iter().chain(&others) {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        let command = format!("python3 '{}/my bot.py'", root.path().display());
        let mut found = Bot::new("mine", &command, BotOptions::default()).unwrap().sources().files;
        found.retain(|file| file.starts_with(root.path()));
        assert_eq!(found, own.map(|(name, _)| root.path().join(name)).into());
    }
}
