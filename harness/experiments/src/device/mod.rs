//! The choice between the processor and a GPU, and opening the latter.

#[cfg_attr(not(feature = "gpu"), path = "no_adapter.rs")]
mod adapter;

use std::{fmt, str::FromStr};

pub(crate) use adapter::Gpu;

use crate::{Error, message::set};

/// What plays the games. It changes speed only. Clones share one open GPU, and what has been compiled for it.
#[derive(Clone, Debug, Default)]
pub struct Device(pub(crate) Option<Gpu>);

impl Device {
    /// The processor's cores, which play anything.
    pub const CPU: Self = Self(None);

    /// Opens this machine's first GPU, which plays solo games of the textbook strategies. `"gpu:1".parse()` opens the second.
    ///
    /// # Errors
    /// [`Error::BadInput`] if there is none, or if this build lacks the Cargo feature `gpu`.
    pub fn gpu() -> Result<Self, Error> {
        Self::numbered_gpu(0)
    }

    fn numbered_gpu(number: usize) -> Result<Self, Error> {
        Gpu::open(number).map(|gpu| Self(Some(gpu)))
    }

    /// For a GPU, its adapter's name, which says so if that is software.
    pub fn adapter(&self) -> Option<&str> {
        self.0.as_ref().map(Gpu::name)
    }

    /// For a GPU, the sentence that names it to the user.
    pub fn note(&self) -> Option<String> {
        self.adapter().map(|adapter| format!("playing on {adapter}"))
    }

    /// The error for a command that a GPU cannot play.
    pub(crate) fn unfit_for(command: impl fmt::Display) -> Error {
        bad_input!(
            set("device", "gpu"),
            " is for run, compare, sweep and bench, not for {command}: use ",
            set("device", "cpu")
        )
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.0.is_some() { "gpu" } else { "cpu" })
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "cpu" => Ok(Self::CPU),
            "gpu" => Self::gpu(),
            other => match other.strip_prefix("gpu:").and_then(|number| number.parse().ok()) {
                Some(number) => Self::numbered_gpu(number),
                None => Err(Error::input(format!(
                    "unknown device {text:?}: choose from cpu, gpu, gpu:0, gpu:1 and so on"
                ))),
            },
        }
    }
}
