//! How this program was called, for the messages that give a command to type.

use std::{
    env,
    ffi::OsString,
    sync::{Mutex, PoisonError},
};

use gunnery_experiments::{Wording, shell_line, shell_words};

/// Stands in for the process's own command line, where that is an interpreter's.
static EMBEDDED: Mutex<Option<(Caller, Vec<OsString>)>> = Mutex::new(None);

/// How a reader starts the command line.
#[derive(Clone)]
pub enum Caller {
    /// By these words in a shell.
    Shell(String),
    /// By Python's `gunnery.main`, with each player's name and the variable that holds it.
    Python(Vec<(String, String)>),
}

impl Caller {
    /// The one that started this command.
    pub(crate) fn current() -> Self {
        current_call().0
    }

    /// What to type in place of a shell command that starts with `gunnery`.
    pub(crate) fn spell(&self, command: &str) -> String {
        let arguments = command.strip_prefix("gunnery ").unwrap_or(command);
        match self {
            Self::Shell(program) => format!("{program} {arguments}"),
            Self::Python(players) => {
                let keyword = |(name, variable): &(String, String)| match is_identifier(name) {
                    true => format!(", {name}={variable}"),
                    false => format!(", **{{{}: {variable}}}", serde_json::Value::from(&**name)),
                };
                let words = serde_json::Value::from(shell_words(arguments).unwrap_or_default());
                format!("gunnery.main(argv={words}{})", players.iter().map(keyword).collect::<String>())
            }
        }
    }

    /// Python in which each player is held by a variable of about its name.
    pub(crate) fn python_with<'a>(players: impl Iterator<Item = &'a str>) -> Self {
        let variable = |name: &str| match is_identifier(name) {
            true => name.to_owned(),
            false => format!("player_{}", name.replace(|c: char| !c.is_alphanumeric(), "_")),
        };
        Self::Python(players.map(|name| (name.to_owned(), variable(name))).collect())
    }
}

impl Wording for Caller {
    fn command(&self, command: &str) -> Option<String> {
        Some(self.spell(command))
    }
}

fn is_identifier(name: &str) -> bool {
    !name.starts_with(char::is_numeric) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Has messages name this caller and these arguments.
pub(super) fn set_call(caller: Caller, arguments: &[OsString]) {
    *EMBEDDED.lock().unwrap_or_else(PoisonError::into_inner) = Some((caller, arguments.to_vec()));
}

/// What to type to run this command again, with a flag if it lacks that.
pub(super) fn same_command(flag: Option<&str>) -> String {
    let (caller, mut arguments) = current_call();
    if let Some(flag) = flag.filter(|flag| !arguments.contains(&flag.into())) {
        arguments.insert(1, flag.into());
    }
    caller.spell(&format!("gunnery {}", in_a_shell(&arguments)))
}

/// A program that is installed goes by its bare name, and any other as it was typed.
fn current_call() -> (Caller, Vec<OsString>) {
    EMBEDDED.lock().unwrap_or_else(PoisonError::into_inner).clone().unwrap_or_else(|| {
        let mut words = env::args_os();
        let typed = words.next().filter(|_| !is_installed()).unwrap_or_else(|| "gunnery".into());
        (Caller::Shell(in_a_shell(&[typed])), words.collect())
    })
}

/// Whether typing `gunnery` starts this very program.
fn is_installed() -> bool {
    let name = format!("gunnery{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders).find_map(|folder| folder.join(&name).canonicalize().ok());
    found.is_some() && found == env::current_exe().and_then(|own| own.canonicalize()).ok()
}

fn in_a_shell(words: &[OsString]) -> String {
    shell_line(words.iter().map(|word| word.to_string_lossy().into_owned()))
}
