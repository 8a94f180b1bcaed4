//! The library's messages in Python's terms.

use gunnery::{Setting, Wording};

/// Spells a setting as a keyword: `force=True`, `games=1000`, `placement="edges"`, or `out=` for its name alone.
#[derive(Clone, Default)]
pub(crate) struct PythonWording {
    /// What to type in a shell for `gunnery`. No shell can start players that only this interpreter has.
    pub(crate) program: Option<String>,
}

impl Wording for PythonWording {
    fn setting(&self, Setting { key, value }: &Setting) -> String {
        match value.as_deref() {
            None => format!("{key}="),
            Some("true") => format!("{key}=True"),
            Some("false") => format!("{key}=False"),
            Some(number) if number.parse::<u64>().is_ok() => format!("{key}={number}"),
            Some(text) => format!("{key}={}", serde_json::Value::from(text)),
        }
    }

    fn command(&self, command: &str) -> Option<String> {
        Some(format!("{}{}", self.program.as_ref()?, command.strip_prefix("gunnery")?))
    }
}
