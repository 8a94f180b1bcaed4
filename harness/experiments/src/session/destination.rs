//! Chooses the folder to play into. One that holds the games of an edited player is never built on.

use std::path::{Path, PathBuf};

use super::Session;
use crate::Error;

pub(super) enum Destination {
    Nowhere,
    NamedFromSettings,
    Folder(PathBuf),
}

impl Session<'_> {
    /// Plays into the folder that was asked for, or else the first of `usual`, `usual-2` and so on that suits the players.
    pub(super) fn at_destination<T>(
        &mut self,
        usual: impl FnOnce() -> PathBuf,
        mut play: impl FnMut(&mut Self, &Path) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Destination::Folder(path) = &self.out {
            return play(self, &path.clone());
        }
        let usual = usual();
        let numbered = |number: u32| match number {
            1 => usual.clone(),
            _ => PathBuf::from(format!("{}-{number}", usual.display())),
        };
        // Whoever vouches for the players means the ones that played last.
        let latest = || (2..).take_while(|&it| numbered(it).exists()).last();
        let mut number = self.same_players.then(latest).flatten().unwrap_or(1);
        loop {
            match play(self, &numbered(number)) {
                Err(Error::ChangedPlayers { change, folder, .. }) => {
                    number += 1;
                    if !numbered(number).exists() {
                        let folder = folder.display();
                        self.note(format!(
                            "note: {change} since the games in {folder} were played, so it starts afresh"
                        ));
                    }
                }
                ended => return ended,
            }
        }
    }

    /// Whether no folder was asked for by name.
    pub(super) fn chooses_folder(&self) -> bool {
        matches!(self.out, Destination::NamedFromSettings)
    }
}
