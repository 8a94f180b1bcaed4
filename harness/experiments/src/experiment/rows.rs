//! The rows of `games.csv`, in the order of the games. Workers format them, so that writing scales too.

use gunnery_engine::{Cell, Place, Score};
use serde::{Deserialize, Serialize};

use super::{Experiment, Mode};
use crate::{arena::Bout, table::Table};

/// The length and CRC-32 of some rows. Like a tally, it adds up over adjacent ranges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    crc32: u32,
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

impl Mode {
    /// The first line of `games.csv`.
    pub fn games_header(self) -> &'static str {
        match self {
            Self::Run | Self::Compare => "strategy,game,shots,turns,fleet\n",
            Self::Tournament => "player,opponent,game,first_mover,winner,forfeited\n",
        }
    }
}

pub(super) struct Rows {
    /// Each player's label as a CSV field, with its comma.
    fields: Vec<String>,
    pub(super) text: Vec<u8>,
}

impl Rows {
    pub(super) fn new(experiment: &Experiment) -> Self {
        let field = |label: &String| {
            // A table with no rows is its header: one field, quoted and guarded as in every other file.
            Table::new([label]).csv().replace('\n', ",")
        };
        Self { fields: experiment.labels().iter().map(field).collect(), text: Vec::new() }
    }

    pub(super) fn solo(&mut self, strategy: usize, game: u64, score: Score, fleet: &[Place]) {
        self.player(strategy);
        for number in [game, score.shots.into(), score.turns.into()] {
            self.number(number);
        }
        for place in fleet {
            self.cell(place.start());
            if place.length() > 1 {
                self.text.push(b'-');
                self.cell(place.end());
            }
            self.text.push(b' ');
        }
        self.text.pop();
        self.text.push(b'\n');
    }

    pub(super) fn duel(&mut self, pairing: [usize; 2], game: u64, bout: Bout) {
        pairing.into_iter().for_each(|player| self.player(player));
        self.number(game);
        self.player(pairing[bout.first_mover]);
        self.player(pairing[bout.winner]);
        self.text.extend_from_slice(if bout.forfeited { b"true\n" } else { b"false\n" });
    }

    fn player(&mut self, player: usize) {
        self.text.extend_from_slice(self.fields[player].as_bytes());
    }

    fn number(&mut self, number: u64) {
        self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.text.push(b',');
    }

    /// The same text as `Display` gives, several times faster.
    fn cell(&mut self, cell: Cell) {
        let (row, column) = (b'A' + cell.row() as u8, cell.column() as u8 + 1);
        match column / 10 {
            0 => self.text.extend_from_slice(&[row, b'0' + column]),
            tens => self.text.extend_from_slice(&[row, b'0' + tens, b'0' + column % 10]),
        }
    }
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Board, Fleet, Rules};

    use super::*;

    #[test]
    fn a_fleet_is_written_as_it_is_displayed() {
        let rules = Rules::builder().board(Board::new(26, 26).unwrap()).lengths([2, 1, 3]).build().unwrap();
        let fleet = Fleet::parse("A9-A10 Z26 X20-Z20", &rules).unwrap();
        let mut rows = Rows::new(&Experiment::run(["a:b=1,c=2"]));
        rows.solo(0, 7, Score { shots: 676, turns: 5 }, fleet.places());
        assert_eq!(String::from_utf8(rows.text).unwrap(), format!("\"a:b=1,c=2\",7,676,5,{fleet}\n"));
    }

    #[test]
    fn checksums_of_parts_add_up_to_that_of_the_whole() {
        let mut sum = Checksum::default();
        [&b"abc"[..], b"", b"de"].into_iter().for_each(|part| sum.append(Checksum::of(part)));
        assert_eq!(sum, Checksum::of(b"abcde"));
    }
}
