//! A tournament's rows, added up for each player. Its tallies hold neither shots nor the causes of faults.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, de::DeserializeOwned};

use super::{DuelRow, Saved, rows};
use crate::{Error, tally::RowFile, text::spreadsheet_safe};

/// The shots of one player's duels that nobody forfeited.
#[derive(Clone, Copy, Default)]
pub struct DuelShots {
    pub wins: u64,
    pub losses: u64,
    pub fired_in_wins: u64,
    pub fired_in_losses: u64,
    /// The shots that its opponents fired in the duels that it lost.
    pub taken_in_losses: u64,
}

#[derive(Deserialize)]
struct FaultRow {
    player: String,
    /// A disqualification has none.
    game: Option<u64>,
    fault: String,
}

impl Saved {
    /// Each player's shots by its label, if the folder keeps them.
    #[doc(hidden)]
    pub fn duel_shots(&self) -> Result<Option<HashMap<String, DuelShots>>, Error> {
        if !(self.experiment().per_game && self.experiment().keeps_evidence()) {
            return Ok(None);
        }
        let mut totals = HashMap::<String, DuelShots>::new();
        for row in self.intact_rows(RowFile::Games)? {
            let row: DuelRow = row?;
            let (false, Some(own), Some(other)) = (row.forfeited, row.shots, row.opponent_shots) else {
                continue;
            };
            for (player, fired, taken) in [(row.player, own, other), (row.opponent, other, own)] {
                let has_won = player == row.winner;
                let total = totals.entry(player).or_default();
                if has_won {
                    total.wins += 1;
                    total.fired_in_wins += u64::from(fired);
                } else {
                    total.losses += 1;
                    total.fired_in_losses += u64::from(fired);
                    total.taken_in_losses += u64::from(taken);
                }
            }
        }
        Ok(Some(self.by_label(totals)))
    }

    /// How many games each player forfeited with each message, by its label. Format 1 keeps none.
    #[doc(hidden)]
    pub fn fault_messages(&self) -> Result<HashMap<String, BTreeMap<String, u64>>, Error> {
        let mut totals = HashMap::<String, BTreeMap<String, u64>>::new();
        if RowFile::of(self.experiment()).any(|file| file == RowFile::Faults) {
            for row in self.intact_rows(RowFile::Faults)? {
                if let FaultRow { player, game: Some(_), fault } = row? {
                    *totals.entry(player).or_default().entry(fault).or_default() += 1;
                }
            }
        }
        Ok(self.by_label(totals))
    }

    /// A file that was edited or cut short would give figures that disagree with the standings.
    fn intact_rows<T: DeserializeOwned>(
        &self,
        file: RowFile,
    ) -> Result<impl Iterator<Item = Result<T, Error>> + use<T>, Error> {
        let (header, checksum) = (file.header(self.experiment()), self.checkpoint.ledger.checksum(file));
        let path = self.path.join(file.name());
        rows::check(&path, header, checksum, |_| Ok(()))?;
        rows::check_length(&path, header, checksum)?;
        self.read_rows(file)
    }

    /// The files guard a name that a spreadsheet would take for a formula.
    fn by_label<T>(&self, mut by_field: HashMap<String, T>) -> HashMap<String, T> {
        let total = |label: String| by_field.remove(&*spreadsheet_safe(&label)).map(|total| (label, total));
        self.experiment().labels().into_iter().filter_map(total).collect()
    }
}
