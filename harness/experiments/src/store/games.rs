//! Reads the files of rows back.

use serde::{Deserialize, de::DeserializeOwned};

use super::Saved;
use crate::{Error, Mode, tally::RowFile};

/// One strategy's game: a row of the `games.csv` of a run or a comparison.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct GameRow {
    /// The strategy's name, with its options.
    pub strategy: String,
    /// The game's number, from 0.
    pub game: u64,
    /// The shots that it took.
    pub shots: u16,
    /// The turns that it took.
    pub turns: u16,
    /// The fleet, as `Fleet::parse` reads it.
    pub fleet: String,
}

/// One duel: a row of the `games.csv` of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct DuelRow {
    /// The one who was named first.
    pub player: String,
    /// The other.
    pub opponent: String,
    /// The game's number in its pairing, from 0.
    pub game: u64,
    /// Which of the two fired first.
    pub first_mover: String,
    /// Which of the two won.
    pub winner: String,
    /// Whether the loser lost by a fault.
    pub forfeited: bool,
    /// The shots that `player` fired. A folder of format 1 lacks them.
    pub shots: Option<u16>,
    /// The shots that `opponent` fired.
    pub opponent_shots: Option<u16>,
}

impl Saved {
    /// Each game of a run or a comparison, read as it is needed.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder has no such rows, and [`Error::Failed`] if they cannot be read.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<GameRow, Error>> + use<>, Error> {
        self.rows(self.experiment().mode != Mode::Tournament, "solo games")
    }

    /// Each duel of a tournament, read as it is needed.
    ///
    /// # Errors
    /// As [`Self::games`].
    pub fn duels(&self) -> Result<impl Iterator<Item = Result<DuelRow, Error>> + use<>, Error> {
        self.rows(self.experiment().mode == Mode::Tournament, "duels")
    }

    fn rows<T: DeserializeOwned>(
        &self,
        has_them: bool,
        what: &str,
    ) -> Result<impl Iterator<Item = Result<T, Error>> + use<T>, Error> {
        if !(has_them && self.experiment().per_game) {
            return Err(Error::input(format!(
                "{:?} has no rows of {what}: they are kept with --per-game",
                self.path
            )));
        }
        self.read_rows(RowFile::Games)
    }

    pub(super) fn read_rows<T: DeserializeOwned>(
        &self,
        file: RowFile,
    ) -> Result<impl Iterator<Item = Result<T, Error>> + use<T>, Error> {
        let path = self.path.join(file.name());
        let reader = csv::Reader::from_path(&path);
        let unreadable = move |error| Error::failed(format!("cannot read {path:?}: {error}"));
        Ok(reader.map_err(&unreadable)?.into_deserialize().map(move |row| row.map_err(&unreadable)))
    }
}
