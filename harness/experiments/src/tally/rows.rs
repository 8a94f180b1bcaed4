//! The files that grow by a row at a time, of which a tally keeps only a checksum.

use gunnery_engine::Wrecks;
use serde::{Deserialize, Serialize};

use crate::Experiment;

/// A file with rows in the order of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RowFile {
    /// `games.csv`.
    Games,
    /// `shots.csv`.
    Shots,
    /// `faults.csv`.
    Faults,
}

impl RowFile {
    pub(crate) const ALL: [Self; 3] = [Self::Games, Self::Shots, Self::Faults];

    /// Its name in a result folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Games => "games.csv",
            Self::Shots => "shots.csv",
            Self::Faults => "faults.csv",
        }
    }

    /// Its first line.
    pub fn header(self, experiment: &Experiment) -> &'static str {
        match self {
            Self::Games if experiment.is_tournament() => {
                "player,opponent,game,first_mover,winner,forfeited,shots,opponent_shots\n"
            }
            Self::Games => "strategy,game,shots,turns,fleet\n",
            Self::Faults => "player,opponent,game,fault\n",
            Self::Shots if experiment.rules.wrecks() == Wrecks::Shown => {
                "strategy,game,shot,turn,cell,hit,ship,sunk,wrecks\n"
            }
            Self::Shots => "strategy,game,shot,turn,cell,hit,ship,sunk\n",
        }
    }

    /// Those that an experiment has.
    pub fn of(experiment: &Experiment) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|file| match file {
            Self::Games => experiment.per_game,
            Self::Shots => experiment.extras().per_shot,
            Self::Faults => experiment.forfeit && experiment.is_tournament(),
        })
    }
}

/// The length and CRC-32 of some rows. Like a tally, it adds up over adjacent ranges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    pub crc32: u32,
}

impl Checksum {
    pub fn of(rows: &[u8]) -> Self {
        Self { bytes: rows.len() as u64, crc32: crc32fast::hash(rows) }
    }

    pub fn append(&mut self, next: Self) {
        let hasher = |sum: Self| crc32fast::Hasher::new_with_initial_len(sum.crc32, sum.bytes);
        let mut both = hasher(*self);
        both.combine(&hasher(next));
        *self = Self { bytes: self.bytes + next.bytes, crc32: both.finalize() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checksums_of_parts_add_up_to_that_of_the_whole() {
        let mut sum = Checksum::default();
        [&b"abc"[..], b"", b"de"].into_iter().for_each(|part| sum.append(Checksum::of(part)));
        assert_eq!(sum, Checksum::of(b"abcde"));
    }
}
