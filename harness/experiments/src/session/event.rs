//! What a session tells its caller.

use std::path::PathBuf;

use crate::{Error, Experiment, Ledger, Message, RowFile, StudyResults, Timing};

/// Something that a [`Session`](super::Session) tells its watcher.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A sentence for the user.
    Note(&'a Message),
    /// The players of a trial are ready to play.
    Started(StudyProgress<'a>),
    /// It comes after each range of games, and several times a second in any case.
    Progress(StudyProgress<'a>),
    /// A sequential test has looked at the games so far, and wants more.
    Look(StudyProgress<'a>),
    /// The next lines of a file, without its header. They come with or without a folder.
    Rows(RowFile, &'a [u8]),
}

/// How far a study has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StudyProgress<'a> {
    /// The games so far, those of earlier sessions included: each strategy's or pairing's in a single experiment,
    /// and otherwise all together.
    pub games: u64,
    /// The most that there will be.
    pub total: u64,
    /// The point or the round that is being played, in a study that has several.
    pub trial: Option<&'a str>,
    /// The best that a search has found so far, with its score.
    pub best: Option<&'a str>,
    /// The settings of the trial that is being played.
    pub experiment: &'a Experiment,
    /// Its games so far.
    pub ledger: &'a Ledger,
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

/// What came of a session.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudyOutcome {
    /// Why it ended.
    pub ending: Ending,
    /// The figures of the games played, those of earlier sessions included.
    pub results: StudyResults,
    /// Where they are saved.
    pub folder: Option<PathBuf>,
    /// How fast the bots of a tournament replied.
    pub timing: Timing,
    /// Whether the folder can show that its players are unchanged. If not, going on needs `same_players`.
    pub players_are_known: bool,
}

impl StudyOutcome {
    pub(super) fn new(results: StudyResults) -> Self {
        let ending = if results.is_final() { Ending::Finished } else { Ending::Cancelled };
        Self { ending, results, folder: None, timing: Timing::default(), players_are_known: true }
    }

    /// Its figures, if they are final.
    ///
    /// # Errors
    /// [`Error::Interrupted`] if it was stopped.
    pub fn into_final(self) -> Result<StudyResults, Error> {
        if self.results.is_final() { Ok(self.results) } else { Err(Error::Interrupted) }
    }
}
