//! How this program was called, for the messages that give a command to type.

use std::{
    env,
    ffi::OsString,
    path::Path,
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

    /// A program with strategies of its own has another name, and is seldom installed.
    fn of_process() -> Self {
        let mut words = env::args_os();
        let typed = words.next().filter(|typed| !Path::new(typed).ends_with("gunnery"));
        Self { program: spell(&[typed.unwrap_or_else(|| "gunnery".into())]), arguments: words.collect() }
    }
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
