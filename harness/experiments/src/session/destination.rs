//! Chooses the folder to play into. One that holds the games of an edited player is never built on.

use std::path::{Path, PathBuf};

use super::{Event, Session};
use crate::{Error, Mode};

pub(super) enum Destination {
    Nowhere,
    NamedFromSettings,
    Folder(PathBuf),
}

/// Why a folder was not played into.
pub(super) enum Obstacle {
    /// Its games are not known to be of these players. It says why, as in "mine has changed".
    ChangedPlayers(String),
    Other(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl Session<'_> {
    /// Plays into the folder that was asked for, or else the first of `usual`, `usual-2` and so on that suits the players.
    pub(super) fn in_folder<T>(
        &mut self,
        (usual, mode): (PathBuf, Mode),
        mut play: impl FnMut(&mut Self, &Path) -> Result<T, Obstacle>,
    ) -> Result<T, Error> {
        let numbered = |number: u32| match number {
            1 => usual.clone(),
            _ => PathBuf::from(format!("{}-{number}", usual.display())),
        };
        // Whoever vouches for the players means the ones that played last.
        let mut number =
            if self.same_players { (2..).take_while(|&it| numbered(it).exists()).last() } else { None }
                .unwrap_or(1);
        loop {
            let path =
                if let Destination::Folder(path) = &self.out { path.clone() } else { numbered(number) };
            match play(self, &path) {
                Ok(outcome) => return Ok(outcome),
                Err(Obstacle::Other(error)) => return Err(error),
                Err(Obstacle::ChangedPlayers(change)) if self.chooses_folder() => {
                    number += 1;
                    if !numbered(number).exists() {
                        let note = format!(
                            "note: {change} since the games in {} were played, so it starts afresh",
                            path.display()
                        );
                        (self.watcher)(Event::Note(&note));
                    }
                }
                Err(Obstacle::ChangedPlayers(change)) => return Err(refusal(&change, &path, mode)),
            }
        }
    }

    /// Whether no folder was asked for by name.
    pub(super) fn chooses_folder(&self) -> bool {
        matches!(self.out, Destination::NamedFromSettings)
    }
}

fn refusal(change: &str, folder: &Path, mode: Mode) -> Error {
    let replace = if mode == Mode::Tournament { "--replace NAME to play its pairings again, " } else { "" };
    Error::input(format!(
        "{change} since the games in {folder:?} were played\n\
         pass {replace}--force to start afresh there, or --same-players to go on if nothing that matters has changed"
    ))
}
