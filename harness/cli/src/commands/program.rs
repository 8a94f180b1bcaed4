//! How this program was called, for the messages that give a command to type.

use std::{
    env,
    ffi::OsString,
    sync::{Mutex, PoisonError},
};

use gunnery_experiments::shell_line;

/// Stands in for the process's own command line, where that is an interpreter's.
static EMBEDDED: Mutex<Option<Call>> = Mutex::new(None);

#[derive(Clone)]
struct Call {
    /// As it is typed in a shell, where it may be several words.
    program: String,
    arguments: Vec<OsString>,
}

impl Call {
    fn current() -> Self {
        EMBEDDED.lock().unwrap_or_else(PoisonError::into_inner).clone().unwrap_or_else(Self::of_process)
    }

    /// One that is installed goes by its bare name, and any other as it was typed.
    fn of_process() -> Self {
        let mut words = env::args_os();
        let typed = words.next().filter(|_| !is_installed());
        Self { program: spell(&[typed.unwrap_or_else(|| "gunnery".into())]), arguments: words.collect() }
    }
}

/// Whether typing `gunnery` starts this very program.
fn is_installed() -> bool {
    let name = format!("gunnery{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders).find_map(|folder| folder.join(&name).canonicalize().ok());
    found.is_some() && found == env::current_exe().and_then(|own| own.canonicalize()).ok()
}

/// Has messages name this program, as it is typed in a shell, and these arguments.
pub(super) fn set_call(program: &str, arguments: &[OsString]) {
    let call = Call { program: program.to_owned(), arguments: arguments.to_vec() };
    *EMBEDDED.lock().unwrap_or_else(PoisonError::into_inner) = Some(call);
}

/// What to type in a shell to call this program again.
pub(crate) fn program() -> String {
    Call::current().program
}

/// The same, with the arguments that it was given.
pub(super) fn same_command() -> String {
    let Call { program, arguments } = Call::current();
    format!("{program} {}", spell(&arguments))
}

fn spell(words: &[OsString]) -> String {
    shell_line(words.iter().map(|word| word.to_string_lossy().into_owned()))
}
