use std::fmt::Display;

/// Why a command or an experiment did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings or an input file are wrong.
    #[error("{0}")]
    BadInput(String),
    /// Something failed on the way.
    #[error("{0}")]
    Failed(String),
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// Nobody is reading standard output any more.
    #[error("standard output was closed")]
    ClosedPipe,
}

impl Error {
    pub(crate) fn input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub(crate) fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    pub(crate) fn exit_status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) => 1,
            Self::BadInput(_) => 2,
            Self::Interrupted => 130,
        }
    }
}
