//! The files that a bot may be made of: those that its command names, those that they name in turn, and all of
//! an entrant's own. Too many cost a needless refusal and too few a wrong figure, so a mere mention is enough.

use std::{
    collections::{BTreeSet, HashSet},
    env, fs,
    path::{Path, PathBuf},
};

use super::Bot;
use crate::store::MANIFEST;

/// Code is imported by its name alone, and any other file by its name and extension.
const CODE_EXTENSIONS: &str = "awk bash c cc cjs class clj cpp cs dart dll dylib ex exs go h hpp hs jar java jl js kt lisp \
                               lua m mjs ml nim php pl pm py r rb rkt rs scala scm sh so swift tcl ts wasm zig";
/// Files that are imported with their folder.
const PACKAGE_ROOTS: [&str; 3] = ["__init__", "__main__", "index"];
/// Folders that tools fill.
const GENERATED: [&str; 4] = ["__pycache__", "node_modules", "target", "venv"];
/// A larger file is data or a compiled program, and is not searched for names.
const MOST_SEARCHED_BYTES: u64 = 1 << 20;

impl Bot {
    /// Its own files, as they are now.
    pub(crate) fn source_files(&self) -> BTreeSet<PathBuf> {
        let start = self.folder.as_deref().unwrap_or(Path::new("."));
        let (mut files, mut waiting) = (BTreeSet::new(), named_in(&self.words.join(" "), start));
        // A word of the command may hold spaces.
        waiting.extend(self.words.iter().map(|word| start.join(word)).filter(|path| is_plain_file(path)));
        if let Some(folder) = &self.folder {
            add_all_below(folder, &mut waiting);
        }
        let mut seen = HashSet::new();
        while let Some(file) = waiting.pop() {
            if !file.canonicalize().is_ok_and(|real| seen.insert(real)) {
                continue;
            }
            let is_small = file.metadata().is_ok_and(|it| it.len() <= MOST_SEARCHED_BYTES);
            if let Some(Ok(text)) = (is_small && is_code(&file)).then(|| fs::read_to_string(&file)) {
                let folders = BTreeSet::from([start, file.parent().unwrap_or(start)]);
                waiting.extend(folders.into_iter().flat_map(|folder| named_in(&text, folder)));
            }
            files.insert(file);
        }
        files
    }

    /// The program that its command starts, if that is found on the `PATH`.
    pub(crate) fn installed_program(&self) -> Option<PathBuf> {
        let name = Some(&self.words[0]).filter(|name| !name.contains('/'))?;
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(|path| path.is_file())
    }
}

/// Whether a file is a script or a program, and so no log.
pub(crate) fn is_code(file: &Path) -> bool {
    let is_known =
        |found: &std::ffi::OsStr| CODE_EXTENSIONS.split(' ').any(|it| found.eq_ignore_ascii_case(it));
    file.extension().map_or_else(|| is_executable(file), is_known)
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|it| it.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

/// Paths such as `/dev/stderr` can lead to a regular file too.
fn is_plain_file(path: &Path) -> bool {
    path.is_file() && !["/dev", "/proc"].iter().any(|system| path.starts_with(system))
}

/// The files that some text names, as seen from a folder.
fn named_in(text: &str, folder: &Path) -> Vec<PathBuf> {
    let is_of_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let words: HashSet<_> = text.split(|c| !is_of_word(c)).collect();
    let paths = text.split(|c| !is_of_word(c) && c != '.' && c != '/');
    let paths =
        paths.filter(|path| path.contains('/') && path.contains(char::is_alphanumeric) || *path == "..");
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    for path in paths.collect::<BTreeSet<_>>() {
        match folder.join(path) {
            file if is_plain_file(&file) => files.push(file),
            other if other.is_dir() && Path::new(path).is_relative() => folders.push(other),
            _ => {}
        }
    }
    let mut searched = HashSet::new();
    while let Some(folder) = folders.pop() {
        if !folder.canonicalize().is_ok_and(|real| searched.insert(real)) {
            continue;
        }
        for path in entries(&folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let stem = name.split('.').next().unwrap_or_default();
            let is_root = PACKAGE_ROOTS.contains(&stem) && searched.len() > 1;
            match path.is_dir() {
                true if words.contains(&*name) => folders.push(path),
                false if is_root || words.contains(stem) && (is_code(&path) || text.contains(&*name)) => {
                    files.push(path)
                }
                _ => {}
            }
        }
    }
    files.retain(|file| is_plain_file(file));
    files
}

fn add_all_below(folder: &Path, files: &mut Vec<PathBuf>) {
    for path in entries(folder) {
        match path.is_dir() && !path.is_symlink() {
            true => add_all_below(&path, files),
            false => files.extend(is_plain_file(&path).then_some(path)),
        }
    }
}

/// What a folder holds, in order, but for hidden files, what tools generate and Gunnery's own results.
fn entries(folder: &Path) -> BTreeSet<PathBuf> {
    let is_wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let is_result = entry.file_type().is_ok_and(|it| it.is_dir()) && entry.path().join(MANIFEST).exists();
        !(name.to_string_lossy().starts_with('.') || GENERATED.iter().any(|it| name == *it) || is_result)
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter(is_wanted).map(|entry| entry.path()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BotOptions;

    #[test]
    fn a_bot_is_its_script_and_all_that_it_mentions_and_no_more() {
        let root = tempfile::tempdir().unwrap();
        let own = [
            ("my bot.py", "import helper\nfrom tools.deep import aim\nopen('weights.json')"),
            ("helper.py", "sys.path.append('lib/extra'); import far"),
            ("lib/extra/far.py", ""),
            ("tools/__init__.py", ""),
            ("tools/deep.py", ""),
            ("weights.json", "other"),
        ];
        let others = [("other.py", ""), ("tools/unused.py", ""), ("helper.txt", ""), ("aim/run.toml", "")];
        for (name, text) in own.iter().chain(&others) {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        let command = format!("python3 '{}/my bot.py'", root.path().display());
        let mut found = Bot::new("mine", &command, BotOptions::default()).unwrap().source_files();
        found.retain(|file| file.starts_with(root.path()));
        assert_eq!(found, own.map(|(name, _)| root.path().join(name)).into());
    }
}
