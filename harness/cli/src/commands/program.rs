use std::{env, path::Path};

/// How to call this program again. One with strategies of its own has another name, and is seldom installed.
pub(crate) fn program() -> String {
    let typed = env::args_os().next().filter(|typed| !Path::new(typed).ends_with("gunnery"));
    typed.map_or_else(|| "gunnery".to_owned(), |typed| typed.to_string_lossy().into_owned())
}
