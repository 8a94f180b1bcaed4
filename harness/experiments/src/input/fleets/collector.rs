//! The fleets that a file has given so far, and the checks that need the whole file.

use gunnery_engine::Fleet;

use super::{
    EXAMPLE, Refusal,
    arrange::arrange,
    columns::whole_part,
    drawn::board::on_one_line,
    left_out::{LeftOut, Skip},
    notation::{Entry, Notation, beside_a_fleet},
    refuse,
    ship::Ship,
};
use crate::{input::parse_number, text::grouped};

/// The most fleets that counts may bring a file to.
const MOST_COUNTED: u64 = 1_000_000;
/// The most lines between two fleets. A spreadsheet may save all its 1,048,576 rows, however empty.
pub(super) const MOST_IDLE_LINES: usize = 1_100_000;

pub(super) struct Collector<'a> {
    pub(super) notation: Notation<'a>,
    pub(super) fleets: Vec<Fleet>,
    pub(super) left_out: LeftOut,
    /// Each number that stands beside a fleet under no clear name, and its offset.
    pub(super) numbers: Vec<(usize, usize)>,
    /// For each row of a `games.csv`: its game, the index of its fleet, and its offset.
    pub(super) games: Vec<(u64, usize, usize)>,
    /// The ships of a fleet that comes one ship at a time, and their offsets.
    pending: (Vec<Ship>, Vec<usize>),
    idle_lines: usize,
}

impl<'a> Collector<'a> {
    pub(super) fn new(notation: Notation<'a>) -> Self {
        let (fleets, left_out, numbers, games, pending, idle_lines) = Default::default();
        Self { notation, fleets, left_out, numbers, games, pending, idle_lines }
    }

    /// The number of ships that the next fleet has so far.
    pub(super) fn ships(&self) -> usize {
        self.pending.0.len()
    }

    /// What a value of a sheet or of JSON would be as the next entry: ships, or a board on one line.
    pub(super) fn parse(&self, text: &str) -> Result<Entry, String> {
        match self.notation.ships(text, self.ships())? {
            Entry::Text if let Some(board) = on_one_line(text, self.notation.rules) => {
                board.map(Entry::Fleet)
            }
            entry => Ok(entry),
        }
    }

    /// Adds a fleet or the next ship of one, and says whether the entry was either.
    pub(super) fn add(&mut self, entry: Result<Entry, String>, at: usize) -> Result<bool, Refusal> {
        match entry.map_err(|cause| Refusal(at, cause))? {
            Entry::Text => return Ok(false),
            Entry::Numbered(number, fleet) => {
                self.numbers.push((number, at));
                return self.add(Ok(Entry::Fleet(fleet)), at);
            }
            Entry::Fleet(fleet) => {
                self.end_fleet()?;
                self.fleets.push(fleet);
            }
            Entry::Ship(ship) => {
                self.pending.0.push(ship);
                self.pending.1.push(at);
                if self.ships() == self.notation.rules.ships().len() {
                    self.end_fleet()?;
                }
            }
        }
        self.idle_lines = 0;
        Ok(true)
    }

    /// Requires that the ships which came one at a time, if any, make a fleet.
    pub(super) fn end_fleet(&mut self) -> Result<(), Refusal> {
        let (ships, offsets) = &mut self.pending;
        if !ships.is_empty() {
            let fleet = arrange(ships, self.notation.rules);
            self.fleets.push(fleet.map_err(|(ship, cause)| Refusal(offsets[ship], cause))?);
            ships.clear();
            offsets.clear();
        }
        Ok(())
    }

    /// Makes the last fleet stand as many times as a count says.
    pub(super) fn repeat_last(&mut self, count: &str, at: usize) -> Result<(), Refusal> {
        let Ok(times) = parse_number(whole_part(count)) else {
            let advice = "write how many times the fleet is played, such as 3";
            return refuse(at, format!("the count {count:?} is not a whole number: {advice}"));
        };
        let fleet = self.fleets.pop().expect("a count follows its fleet");
        if times.saturating_add(self.fleets.len() as u64) > MOST_COUNTED {
            let most = grouped(MOST_COUNTED);
            return refuse(
                at,
                format!("the count {count:?} makes over {most} fleets: scale the counts down"),
            );
        } else if times == 0 {
            self.left_out.add(Skip::ZeroCount, at);
        }
        self.fleets.extend(std::iter::repeat_n(fleet, times as usize));
        Ok(())
    }

    /// Leaves a text out, unless it is ships whose cells cannot be read.
    pub(super) fn skip_text(&mut self, text: &str, at: usize) -> Result<(), Refusal> {
        self.left_out.add(Skip::Text, at);
        self.notation.unread_cells(text).map_or(Ok(()), |cause| refuse(at, cause))
    }

    /// Counts a line that gave no ship, so that a large file of something else is soon refused.
    pub(super) fn idle(&mut self, at: usize) -> Result<(), Refusal> {
        self.idle_lines += 1;
        match self.is_over_limit() {
            true => refuse(at, format!("over a million lines up to here hold no fleet: {EXAMPLE}")),
            false => Ok(()),
        }
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.idle_lines > MOST_IDLE_LINES
    }

    pub(super) fn finish(&mut self, text: &str) -> Result<(), Refusal> {
        self.end_fleet()?;
        if self.fleets.is_empty() {
            return Err(self.left_out.why_empty(text));
        } else if !self.games.is_empty() {
            self.fleets = self.order_games().into_iter().map(|index| self.fleets[index].clone()).collect();
        }
        self.possible_count().map_or(Ok(()), |(number, at)| refuse(at, beside_a_fleet(number)))
    }

    /// The first number beside a fleet that does not just number the rows.
    fn possible_count(&self) -> Option<(usize, usize)> {
        match &self.numbers[..] {
            all if all.iter().all(|&(number, _)| number == 1) => None,
            // Two counts may follow each other by chance.
            &[first @ (2.., _), _] => Some(first),
            all => {
                all.windows(2).find(|pair| pair[0].0.checked_add(1) != Some(pair[1].0)).map(|pair| pair[1])
            }
        }
    }

    /// A `games.csv` has a row for each game and strategy, and a spreadsheet may have sorted them.
    /// Where each game has one fleet, they go in the games' order. Otherwise they go in the file's.
    fn order_games(&mut self) -> Vec<usize> {
        let Self { games, fleets, left_out, .. } = self;
        let (all_are_games, mut is_kept) = (games.len() == fleets.len(), vec![true; fleets.len()]);
        games.sort_unstable_by_key(|&(game, index, _)| (game, fleets[index].places(), index));
        games.dedup_by(|&mut (game, index, at), first| {
            is_kept[index] = game != first.0 || fleets[index] != fleets[first.1];
            if !is_kept[index] {
                left_out.add(Skip::Repeat, at);
            }
            !is_kept[index]
        });
        match all_are_games && games.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            true => games.iter().map(|&(_, index, _)| index).collect(),
            false => (0..is_kept.len()).filter(|&index| is_kept[index]).collect(),
        }
    }
}
