//! What a session tells its caller.

use std::path::PathBuf;

use crate::{
    Error, Experiment, Results, StudyProgress,
    store::Timing,
    tally::{Ledger, RowFile},
};

/// Something that a [`Session`](super::Session) tells its watcher.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A sentence for the user.
    Note(&'a str),
    /// The players are ready to play these settings, after the games of this ledger.
    Started(&'a Experiment, &'a Ledger),
    /// The games so far. It comes after each range, and several times a second in any case.
    Progress(&'a Ledger),
    /// A sequential test has looked at these games, and wants more.
    Look(&'a Ledger),
    /// The next lines of a file, without its header. They come with or without a folder.
    Rows(RowFile, &'a [u8]),
    /// How far a study has come. It comes several times a second.
    Study(&'a StudyProgress),
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every game was played, or a sequential test needed no more.
    Finished,
    /// The folder held all the games, so none was played.
    AlreadyFinished,
    /// Its token was requested.
    Cancelled,
    /// Its time was up.
    OutOfTime,
}

impl Ending {
    pub(super) fn of(played: Result<(), Error>) -> Result<Self, Error> {
        match played {
            Err(Error::Interrupted) => Ok(Self::Cancelled),
            played => played.map(|()| Self::Finished),
        }
    }
}

/// What came of a session.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SessionOutcome {
    /// Whether the figures are final.
    pub ending: Ending,
    /// The figures of the games played, those of earlier sessions included.
    pub results: Results,
    /// The tallies of those games.
    pub ledger: Ledger,
    /// Where they are saved.
    pub folder: Option<PathBuf>,
    /// How fast the bots of a tournament replied.
    pub timing: Timing,
    /// Whether the folder can show that its players are unchanged. If not, going on needs `same_players`.
    pub players_are_known: bool,
}

impl SessionOutcome {
    pub(super) fn new(experiment: &Experiment, ledger: Ledger, ending: Ending) -> Self {
        Self {
            ending,
            results: Results::new(experiment, &ledger),
            ledger,
            folder: None,
            timing: Timing::default(),
            players_are_known: true,
        }
    }

    /// Itself, if its figures are final.
    ///
    /// # Errors
    /// [`Error::Interrupted`] if it was stopped.
    pub fn finished(self) -> Result<Self, Error> {
        match self.ending {
            Ending::Finished | Ending::AlreadyFinished => Ok(self),
            Ending::Cancelled | Ending::OutOfTime => Err(Error::Interrupted),
        }
    }
}
