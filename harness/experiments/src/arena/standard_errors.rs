use serde::{Deserialize, Serialize};

/// What each side of a pairing last wrote to standard error before its first fault that wrote anything.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StandardErrors([Option<StandardError>; 2]);

/// The end of a bot's standard error at a fault.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StandardError {
    /// The game, unless the bot could not start and was disqualified.
    pub game: Option<u64>,
    /// The fault, in a line.
    pub fault: String,
    /// What it wrote.
    pub text: String,
}

impl StandardErrors {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub(super) fn note(&mut self, side: usize, error: StandardError) {
        if !error.text.is_empty() {
            self.0[side].get_or_insert(error);
        }
    }

    /// Adds those of the games that come next.
    pub(crate) fn append(&mut self, next: &Self) {
        next.sides().for_each(|(side, error)| self.note(side, error.clone()));
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = (usize, &StandardError)> {
        self.0.iter().enumerate().filter_map(|(side, error)| Some((side, error.as_ref()?)))
    }
}

/// The text holds paths, times and addresses, so the same games may well give another.
impl PartialEq for StandardErrors {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
