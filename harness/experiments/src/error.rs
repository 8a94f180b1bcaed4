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
    /// A [`Self::BadInput`] with this message.
    pub fn input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    /// A [`Self::Failed`] with this message.
    pub fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }
}
