//! Reads the files of rows back.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    io::ErrorKind,
};

use serde::{Deserialize, de::DeserializeOwned};

use super::{SavedStudy, files};
use crate::{Error, Experiment, RowFile, message::switch, text::spreadsheet_safe};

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
    /// Which of the two won. It is empty for a draw.
    pub winner: String,
    /// Whether the loser lost by a fault.
    pub forfeited: bool,
    /// The shots that `player` fired, if they were recorded.
    pub shots: Option<u16>,
    /// The shots that `opponent` fired.
    pub opponent_shots: Option<u16>,
}

/// For each player's label, the games that it forfeited with each message.
pub(super) type FaultMessages = HashMap<String, BTreeMap<String, u64>>;

#[derive(Deserialize)]
pub(super) struct FaultRow {
    player: String,
    /// A disqualification has none.
    game: Option<u64>,
    fault: String,
}

impl SavedStudy {
    /// Each game of a run or a comparison, read as it is needed.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder has no such rows, and [`Error::Failed`] if they cannot be read.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<GameRow, Error>> + use<>, Error> {
        self.game_rows(!self.study().experiment.is_tournament(), "solo games")
    }

    /// Each duel of a tournament, read as it is needed.
    ///
    /// # Errors
    /// As [`Self::games`].
    pub fn duels(&self) -> Result<impl Iterator<Item = Result<DuelRow, Error>> + use<>, Error> {
        self.game_rows(self.study().experiment.is_tournament(), "duels")
    }

    /// The text of each of its files of rows. One that is missing is left out, as large ones often are from a copy.
    ///
    /// # Errors
    /// [`Error::Failed`] if one cannot be read.
    pub fn row_files(&self) -> Result<Vec<(RowFile, Vec<u8>)>, Error> {
        let read = |file| match (fs::read(self.stored.rows(file).path), self.path().join(RowFile::name(file)))
        {
            (Err(error), _) if error.kind() == ErrorKind::NotFound => None,
            (read, path) => {
                Some(read.map(|text| (file, text)).map_err(|error| files::cannot_read(&path, &error)))
            }
        };
        RowFile::of(&self.study().experiment).filter_map(read).collect()
    }

    /// How many games each player of a tournament forfeited with each message, by its label.
    ///
    /// # Errors
    /// [`Error::Failed`] if `faults.csv` was changed, and so would disagree with the standings.
    pub fn fault_messages(&self) -> Result<FaultMessages, Error> {
        let experiment = &self.study().experiment;
        if RowFile::of(experiment).all(|file| file != RowFile::Faults) {
            return Ok(FaultMessages::new());
        }
        self.stored.rows(RowFile::Faults).check_whole()?;
        count_faults(experiment, self.read_rows(RowFile::Faults)?)
    }

    fn game_rows<T: DeserializeOwned>(
        &self,
        has_them: bool,
        what: &str,
    ) -> Result<impl Iterator<Item = Result<T, Error>> + use<T>, Error> {
        if !(has_them && self.study().experiment.per_game) {
            let path = self.path();
            return Err(bad_input!(
                "{path:?} has no rows of {what}: they are kept with ",
                switch("per_game")
            ));
        }
        self.read_rows(RowFile::Games)
    }

    fn read_rows<T: DeserializeOwned>(
        &self,
        file: RowFile,
    ) -> Result<impl Iterator<Item = Result<T, Error>> + use<T>, Error> {
        let path = self.stored.rows(file).path;
        let reader = csv::Reader::from_path(&path);
        let unreadable = move |error| Error::failed(format!("cannot read {path:?}: {error}"));
        Ok(reader.map_err(&unreadable)?.into_deserialize().map(move |row| row.map_err(&unreadable)))
    }
}

/// Counts the rows of `faults.csv`.
pub(super) fn count_faults<E>(
    experiment: &Experiment,
    rows: impl Iterator<Item = Result<FaultRow, E>>,
) -> Result<FaultMessages, E> {
    let mut by_field = FaultMessages::new();
    for row in rows {
        if let FaultRow { player, game: Some(_), fault } = row? {
            *by_field.entry(player).or_default().entry(fault).or_default() += 1;
        }
    }
    // The file guards a name that a spreadsheet would take for a formula.
    let of_player = |label: String| by_field.remove(&*spreadsheet_safe(&label)).map(|faults| (label, faults));
    Ok(experiment.labels().into_iter().filter_map(of_player).collect())
}
