use std::{
    fmt::{self, Display},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use gunnery_engine::{ParseShotsError, PositionError};

use crate::{
    Experiment, Message, PlayerFault,
    message::{set, switch},
};

/// Why a command or an experiment did not finish.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The settings or an input file are wrong.
    BadInput(Message),
    /// A folder's games are not known to be those of today's players.
    ChangedPlayers {
        /// Why, as in "mine has changed".
        change: String,
        /// The folder.
        folder: PathBuf,
        /// Whether it holds a tournament, in which one player's games can be replaced.
        is_tournament: bool,
    },
    /// A player did something wrong, and faults are not forfeited.
    Fault(Box<FaultReport>),
    /// A file or a stream could not be written.
    CannotWrite {
        /// Its name.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// Something else failed on the way.
    Failed(Message),
    /// The user asked to stop.
    Interrupted,
}

/// A fault that ended a study.
#[derive(Debug)]
#[non_exhaustive]
pub struct FaultReport {
    /// Who did what, and in which game.
    pub fault: PlayerFault,
    /// The point or the round, in a study that has several.
    pub trial: Option<String>,
    /// The command that shows the game, if one can.
    pub replay: Option<String>,
    /// Whether a folder keeps the earlier points or rounds.
    pub is_saved: bool,
}

impl Error {
    /// A [`Self::BadInput`] with this text.
    pub fn input(text: impl Display) -> Self {
        Self::BadInput(text.to_string().into())
    }

    /// A [`Self::Failed`] with this text.
    pub fn failed(text: impl Display) -> Self {
        Self::Failed(text.to_string().into())
    }

    /// Whether the user asked for something that cannot be done, and nothing broke.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::BadInput(_) | Self::ChangedPlayers { .. })
    }

    /// What to tell the user.
    pub fn message(&self) -> Message {
        match self {
            Self::BadInput(message) | Self::Failed(message) => message.clone(),
            Self::ChangedPlayers { change, folder, is_tournament } => {
                let replace =
                    is_tournament.then(|| message!(set("replace", "NAME"), " to play its pairings again, "));
                message!(
                    "{change} since the games in {folder:?} were played\npass ",
                    replace.unwrap_or_default(),
                    switch("force"),
                    " to start afresh there, or ",
                    switch("same_players"),
                    " to go on if nothing that matters has changed"
                )
            }
            Self::Fault(report) => report.message(),
            Self::CannotWrite { path, source } if is_full(source) => message!(
                "cannot write {path:?}: {source}; make room, and the same command goes on from the last checkpoint"
            ),
            Self::CannotWrite { path, source } => message!("cannot write {path:?}: {source}"),
            Self::Interrupted => message!("interrupted"),
        }
    }

    /// The same error as a refusal of what the user gave.
    pub(crate) fn into_refusal(self) -> Self {
        if let Self::Failed(message) = self { Self::BadInput(message) } else { self }
    }

    /// The same, with the file that is to blame.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        match self.into_refusal() {
            Self::BadInput(message) => bad_input!("{path:?}: ", message),
            other => other,
        }
    }

    /// Gives a fault the command that shows its game. `folder` holds the settings, which flags cannot always give.
    pub fn with_replay(mut self, experiment: &Experiment, folder: Option<&Path>) -> Self {
        if let Self::Fault(report) = &mut self {
            let PlayerFault { game, players, .. } = &report.fault;
            report.replay = game.and_then(|game| experiment.replay_command(players, game, folder));
        }
        self
    }
}

impl FaultReport {
    fn message(&self) -> Message {
        let Self { fault, trial, replay, is_saved } = self;
        let place = trial.as_ref().map(|trial| format!("at {trial}: ")).unwrap_or_default();
        let outlook = if *is_saved {
            "\nthe games so far are saved, and the same command goes on from them"
        } else {
            ""
        };
        message!("{place}{fault}", replay.as_deref().map(Message::replay).unwrap_or_default(), outlook)
    }
}

impl From<PlayerFault> for Error {
    fn from(fault: PlayerFault) -> Self {
        match fault.is_interruption() {
            true => Self::Interrupted,
            false => Self::Fault(Box::new(FaultReport { fault, trial: None, replay: None, is_saved: false })),
        }
    }
}

impl From<ParseShotsError> for Error {
    fn from(error: ParseShotsError) -> Self {
        Self::input(error)
    }
}

impl From<PositionError> for Error {
    fn from(error: PositionError) -> Self {
        Self::input(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Whether a write failed for want of room.
pub(crate) fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
}
