//! The fleets that a file has given so far, and a count of the lines that gave none.

use gunnery_engine::{Fleet, Place, Rules};

use super::{
    Refusal,
    notation::{self, Written},
    ship::{Ship, arrange},
};
use crate::{
    input::{parse_number, text::line_number},
    text::{counted, grouped},
};

/// The most fleets that counts may bring a file to.
const MOST_COUNTED: u64 = 1_000_000;

/// Why a line that may be a fleet was not read as one.
#[derive(Clone, Copy)]
pub(super) enum Skip {
    Comment,
    Repeat,
    Total,
    ZeroCount,
    Text,
}

impl Skip {
    const ALL: [Self; 5] = [Self::Comment, Self::Repeat, Self::Total, Self::ZeroCount, Self::Text];

    fn reason(self) -> &'static str {
        match self {
            Self::Comment => "commented out",
            Self::Repeat => "repeating a game's fleet",
            Self::Total => "with totals",
            Self::ZeroCount => "with a count of 0",
            Self::Text => "with other text",
        }
    }
}

pub(super) struct FleetCollector<'a> {
    pub(super) rules: &'a Rules,
    /// The ships of all fleets, end to end. A `Fleet` has room for 32, and a file may yet be refused.
    places: Vec<Place>,
    /// For each row of a `games.csv`: its game, the index of its fleet, and its offset.
    games: Vec<(u64, u32, u32)>,
    /// The ships of a fleet that comes one ship at a time, and the offset of the first.
    pending: (Vec<Ship>, usize),
    /// How many lines were skipped for each reason, and the offset of the first.
    skipped: [(usize, usize); Skip::ALL.len()],
}

impl<'a> FleetCollector<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            places: Vec::new(),
            games: Vec::new(),
            pending: (Vec::new(), 0),
            skipped: [(0, usize::MAX); Skip::ALL.len()],
        }
    }

    /// The number of whole fleets.
    pub(super) fn len(&self) -> usize {
        self.places.len() / self.rules.ships().len()
    }

    pub(super) fn is_within_fleet(&self) -> bool {
        !self.pending.0.is_empty()
    }

    pub(super) fn add(&mut self, fleet: &Fleet) -> Result<(), Refusal> {
        self.end_fleet()?;
        self.places.extend(fleet.places());
        Ok(())
    }

    /// Reads a whole fleet, or the next ship of one.
    pub(super) fn read(&mut self, text: &str, at: usize) -> Result<(), Refusal> {
        let (ships, start) = &mut self.pending;
        match notation::read(text, ships.len(), self.rules).map_err(|cause| Refusal(at, cause))? {
            Written::Fleet(fleet) => return self.add(&fleet),
            Written::Ship(ship) => ships.push(ship),
        }
        if ships.len() == 1 {
            *start = at;
        }
        if ships.len() == self.rules.ships().len() { self.end_fleet() } else { Ok(()) }
    }

    /// Requires that the ships which came one at a time, if any, make a fleet.
    pub(super) fn end_fleet(&mut self) -> Result<(), Refusal> {
        let (ships, start) = &mut self.pending;
        if !ships.is_empty() {
            let fleet = arrange(ships, self.rules)
                .map_err(|cause| Refusal(*start, format!("{cause} (the fleet starts on this line)")))?;
            self.places.extend(fleet.places());
            ships.clear();
        }
        Ok(())
    }

    /// Marks the last fleet as that of a game, which other rows may repeat.
    pub(super) fn number_last(&mut self, game: u64, at: usize) {
        self.games.push((game, self.len() as u32 - 1, at as u32));
    }

    /// Makes the last fleet stand as many times as a count says.
    pub(super) fn repeat_last(&mut self, count: &str, at: usize) -> Result<(), Refusal> {
        let refuse = |advice: &str| Refusal(at, format!("the count {count:?} {advice}"));
        let times = parse_number(whole_part(count)).map_err(|_| {
            refuse("is not a whole number: write how many times the fleet is played, such as 3")
        })?;
        if times.saturating_add(self.len() as u64 - 1) > MOST_COUNTED {
            return Err(refuse(&format!(
                "makes over {} fleets: scale the counts down",
                grouped(MOST_COUNTED)
            )));
        }
        let last = self.places.len() - self.rules.ships().len()..self.places.len();
        (1..times).for_each(|_| self.places.extend_from_within(last.clone()));
        if times == 0 {
            self.places.truncate(last.start);
            self.skip(Skip::ZeroCount, at);
        }
        Ok(())
    }

    pub(super) fn skip(&mut self, why: Skip, at: usize) {
        let (count, first) = &mut self.skipped[why as usize];
        (*count, *first) = (*count + 1, at.min(*first));
    }

    /// The fleets, and a sentence on the lines left out.
    pub(super) fn finish(mut self, text: &str) -> (Vec<Fleet>, String) {
        let order = self.order();
        let fleet =
            |index| Fleet::new(self.fleet(index), self.rules).expect("it was checked when it was read");
        let reason = |(why, (count, first)): (Skip, (usize, usize))| {
            let (from, line) = (if count > 1 { "from " } else { "" }, line_number(text, first));
            format!("{} {} ({from}line {line})", grouped(count), why.reason())
        };
        let skipped = Skip::ALL.into_iter().zip(self.skipped).filter(|&(_, (count, _))| count > 0);
        let reasons = skipped.map(reason).collect::<Vec<_>>().join(", ");
        let left_out = match self.skipped.iter().map(|(count, _)| count).sum::<usize>() {
            0 => "0 lines not read".to_owned(),
            lines => format!("{} not read: {reasons}", counted(lines, "line")),
        };
        (order.into_iter().map(fleet).collect(), left_out)
    }

    fn fleet(&self, index: u32) -> &[Place] {
        let ships = self.rules.ships().len();
        &self.places[index as usize * ships..][..ships]
    }

    /// A `games.csv` has a row for each game and strategy, and a spreadsheet may have sorted them.
    /// Where each game has one fleet, they go in the games' order. Otherwise they go in the file's.
    fn order(&mut self) -> Vec<u32> {
        let (mut games, mut is_kept) = (std::mem::take(&mut self.games), vec![true; self.len()]);
        let all_are_games = games.len() == self.len();
        games.sort_unstable_by_key(|&(game, index, _)| (game, self.fleet(index), index));
        games.dedup_by(|later, first| {
            let is_repeat = later.0 == first.0 && self.fleet(later.1) == self.fleet(first.1);
            if is_repeat {
                is_kept[later.1 as usize] = false;
                self.skip(Skip::Repeat, later.2 as usize);
            }
            is_repeat
        });
        if all_are_games && games.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            return games.into_iter().map(|(_, index, _)| index).collect();
        }
        (0..is_kept.len() as u32).filter(|&index| is_kept[index as usize]).collect()
    }
}

/// A whole number without the zero decimals that a spreadsheet gives it. Three zeros may be a thousand.
pub(super) fn whole_part(number: &str) -> &str {
    [".0", ",0", ".00", ",00"].iter().find_map(|zeros| number.strip_suffix(zeros)).unwrap_or(number)
}
