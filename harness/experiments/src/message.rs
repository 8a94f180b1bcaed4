//! Sentences for users that name settings. Each interface spells those in its own way.

use std::{fmt, ops::Add};

use crate::shell_line;

/// Joins the parts of a [`Message`]: format strings, [`Setting`]s and other messages.
macro_rules! message {
    () => { $crate::Message::default() };
    ($text:literal $(, $($rest:tt)*)?) => { $crate::Message::from(format!($text)) + message!($($($rest)*)?) };
    ($part:expr $(, $($rest:tt)*)?) => { Into::<$crate::Message>::into($part) + message!($($($rest)*)?) };
}

/// An [`Error::BadInput`](crate::Error::BadInput) from the parts of its message.
macro_rules! bad_input {
    ($($part:tt)*) => { $crate::Error::BadInput(message!($($part)*)) };
}

/// Text in which the settings are still values. It displays as the command line words it.
///
/// ```
/// use gunnery_experiments::{Experiment, Registry, Setting, Wording};
///
/// struct Keywords;
///
/// impl Wording for Keywords {
///     fn setting(&self, setting: &Setting) -> String {
///         format!("{}=", setting.key)
///     }
/// }
///
/// let refusal = Experiment::run(["random"]).match_length(0).play(&Registry::new()).unwrap_err().message();
/// assert!(refusal.to_string().starts_with("--match-length must be"));
/// assert!(refusal.worded(&Keywords).starts_with("match_length= must be"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Setting(Setting),
    /// A `gunnery replay` command, on a line of its own.
    Replay(String),
}

/// A setting that a message names.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// Its key, as in `match_length`.
    pub key: &'static str,
    /// The value to give it, if the message has one. That of a switch is `true`.
    pub value: Option<String>,
}

/// How an interface spells what a message names. The defaults are the command line's.
pub trait Wording {
    /// A setting, with any value.
    fn setting(&self, Setting { key, value }: &Setting) -> String {
        let flag = format!("--{}", key.replace('_', "-"));
        shell_line([flag].into_iter().chain(value.clone().filter(|value| value != "true")))
    }

    /// What to type for a shell command that starts with `gunnery`, unless the reader has no way to run it.
    fn command(&self, command: &str) -> Option<String> {
        Some(command.to_owned())
    }
}

/// A setting by its name alone.
pub(crate) fn setting(key: &'static str) -> Setting {
    Setting { key, value: None }
}

/// A setting with a value.
pub(crate) fn set(key: &'static str, value: impl ToString) -> Setting {
    Setting { key, value: Some(value.to_string()) }
}

/// A switch that is on.
pub(crate) fn switch(key: &'static str) -> Setting {
    set(key, true)
}

impl Message {
    pub(crate) fn replay(command: &str) -> Self {
        Self(vec![Part::Replay(command.to_owned())])
    }

    /// The text, in an interface's own terms.
    pub fn worded(&self, wording: &dyn Wording) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Setting(setting) => Some(wording.setting(setting)),
            Part::Replay(command) => Some(format!("\nto see that game: {}", wording.command(command)?)),
        };
        self.0.iter().filter_map(word).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Flags;
        impl Wording for Flags {}
        f.write_str(&self.worded(&Flags))
    }
}

impl Add for Message {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self([self.0, next.0].concat())
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}
