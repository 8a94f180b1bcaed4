//! The fleets that a file has given so far, and a count of the lines that gave none.

use gunnery_engine::{Fleet, Rules};

use super::{
    EXAMPLE, Reading, Refusal,
    doubts::Doubts,
    notation::{self, Written},
    offset,
    reading::PAIRS,
    ship::{Ship, arrange},
    tokens::{Token, has_ships, tokens},
};
use crate::{
    input::{parse_number, text::line_number},
    text::{counted, grouped},
};

/// The most fleets that counts may bring a file to.
const MOST_COUNTED: u64 = 1_000_000;
/// The most lines between two fleets. A spreadsheet may save all its 1,048,576 rows, however empty.
const MOST_IDLE_LINES: usize = 1_100_000;

/// Why a line that may be a fleet was not read as one.
#[derive(Clone, Copy)]
pub(super) enum Skip {
    Comment,
    Repeat,
    ZeroCount,
    Text,
}

/// The note's words for each [`Skip`].
const REASONS: [&str; 4] =
    ["commented out", "repeating a game's fleet", "with a count of 0", "with other text"];

pub(super) struct Collector<'a> {
    pub(super) rules: &'a Rules,
    pub(super) reading: Reading,
    /// Whether a line was mostly water, so that the file is meant as drawn boards.
    pub(super) has_seen_water: bool,
    pub(super) doubts: Doubts,
    /// The names of a sheet's columns that were not read, any of which may be meant as a count.
    pub(super) ignored: Option<String>,
    fleets: Vec<Fleet>,
    /// For each row of a `games.csv`: its game, the index of its fleet, and its offset.
    games: Vec<(u64, usize, usize)>,
    /// The ships of a fleet that comes one ship at a time, and their offsets.
    pending: (Vec<Ship>, Vec<usize>),
    /// How many lines were skipped for each reason, and the offset of the first.
    skipped: [(usize, usize); REASONS.len()],
    idle_lines: usize,
}

impl<'a> Collector<'a> {
    pub(super) fn new(rules: &'a Rules, reading: Reading) -> Self {
        let (doubts, ignored, fleets, games, pending) = Default::default();
        let skipped = [(0, usize::MAX); REASONS.len()];
        Self {
            rules,
            reading,
            has_seen_water: false,
            doubts,
            ignored,
            fleets,
            games,
            pending,
            skipped,
            idle_lines: 0,
        }
    }

    /// The number of whole fleets.
    pub(super) fn len(&self) -> usize {
        self.fleets.len()
    }

    /// The number of ships that the next fleet has so far.
    pub(super) fn ships(&self) -> usize {
        self.pending.0.len()
    }

    pub(super) fn tokens<'t>(&self, text: &'t str) -> Vec<Token<'t>> {
        tokens(text, self.rules, self.reading)
    }

    pub(super) fn has_ships(&self, text: &str) -> bool {
        has_ships(&self.tokens(text), self.rules.board())
    }

    /// What a text says, without adding it.
    pub(super) fn parse(&self, text: &str) -> Result<Written, String> {
        // Large files are nearly all in Gunnery's own notation, which needs no tokens.
        if self.reading == Reading::default()
            && let Ok(fleet) = Fleet::parse(text, self.rules)
        {
            return Ok(Written::Fleet(fleet));
        }
        notation::read(text, self.ships(), self.rules, self.reading)
    }

    /// Adds a fleet or the next ship of one, and says whether it was either.
    pub(super) fn add(&mut self, written: Result<Written, String>, at: usize) -> Result<bool, Refusal> {
        match written.map_err(|cause| Refusal(at, cause))? {
            Written::Text => return Ok(false),
            Written::Fleet(fleet) => {
                self.end_fleet()?;
                self.fleets.push(fleet);
            }
            Written::Ship(ship) => {
                self.pending.0.push(ship);
                self.pending.1.push(at);
                if self.ships() == self.rules.ships().len() {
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
            self.fleets
                .push(arrange(ships, self.rules).map_err(|(ship, cause)| Refusal(offsets[ship], cause))?);
            ships.clear();
            offsets.clear();
        }
        Ok(())
    }

    /// Marks the last fleet as that of a game, which other rows may repeat.
    pub(super) fn number_last(&mut self, game: u64, at: usize) {
        self.games.push((game, self.len() - 1, at));
    }

    /// Makes the last fleet stand as many times as a count says.
    pub(super) fn repeat_last(&mut self, count: &str, at: usize) -> Result<(), Refusal> {
        let refuse = |advice: &str| Refusal(at, format!("the count {count:?} {advice}"));
        let times = parse_number(whole_part(count)).map_err(|_| {
            refuse("is not a whole number: write how many times the fleet is played, such as 3")
        })?;
        let fleet = self.fleets.pop().expect("a count follows its fleet");
        if times.saturating_add(self.len() as u64) > MOST_COUNTED {
            return Err(refuse(&format!(
                "makes over {} fleets: scale the counts down",
                grouped(MOST_COUNTED)
            )));
        }
        self.fleets.extend(std::iter::repeat_n(fleet, times as usize));
        if times == 0 {
            self.skip(Skip::ZeroCount, at);
        }
        Ok(())
    }

    pub(super) fn skip(&mut self, why: Skip, at: usize) {
        let (count, first) = &mut self.skipped[why as usize];
        (*count, *first) = (*count + 1, at.min(*first));
    }

    pub(super) fn skip_text(&mut self, text: &str, at: usize) {
        self.doubts.examine(text, at, self.rules);
        self.skip(Skip::Text, at);
    }

    /// Counts a line that gave no ship, so that a large file of something else is soon refused.
    pub(super) fn idle(&mut self, at: usize) -> Result<(), Refusal> {
        self.idle_lines += 1;
        match self.is_over_limit() {
            true => Err(Refusal(at, format!("over a million lines up to here hold no fleet: {EXAMPLE}"))),
            false => Ok(()),
        }
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.idle_lines > MOST_IDLE_LINES
    }

    /// The refusal of a file that gave no fleet and had no fault, at the line most like a fleet.
    pub(super) fn why_empty(&self, text: &str) -> Refusal {
        let skipped =
            [Skip::ZeroCount, Skip::Comment].into_iter().find(|&why| self.skipped[why as usize].0 > 0);
        let numbered = text.lines().find(|line| line.contains(char::is_numeric));
        let (at, why) = match (skipped, numbered) {
            (Some(why), _) => {
                (self.skipped[why as usize].1, format!(", only lines {}", REASONS[why as usize]))
            }
            (None, Some(line)) if self.reading.numbers.is_some() => {
                (offset(text, line), ": write each cell's two numbers in brackets, such as (1, 2)".to_owned())
            }
            (None, Some(line)) => {
                (offset(text, line), format!(", and no cell such as B3: {EXAMPLE}; {PAIRS}"))
            }
            (None, None) => (0, format!(": {EXAMPLE}")),
        };
        Refusal(at, format!("the file holds no fleets{why}"))
    }

    /// The fleets, and a sentence on the lines left out.
    pub(super) fn finish(mut self, text: &str) -> (Vec<Fleet>, String) {
        if !self.games.is_empty() {
            self.fleets = self.order_games().into_iter().map(|index| self.fleets[index].clone()).collect();
        }
        let reason = |(why, (count, first)): (&str, (usize, usize))| {
            let (from, line) = (if count > 1 { "from " } else { "" }, line_number(text, first));
            format!("{} {why} ({from}line {line})", grouped(count))
        };
        let skipped = REASONS.into_iter().zip(self.skipped).filter(|&(_, (count, _))| count > 0);
        let reasons = skipped.map(reason).collect::<Vec<_>>().join(", ");
        let left_out = match self.skipped.iter().map(|(count, _)| count).sum::<usize>() {
            0 => "0 lines not read".to_owned(),
            lines => format!("{} not read: {reasons}", counted(lines, "line")),
        };
        match self.ignored.filter(|names| !names.is_empty()) {
            Some(names) => (self.fleets, format!("{left_out}; columns ignored: {names}")),
            None => (self.fleets, left_out),
        }
    }

    /// A `games.csv` has a row for each game and strategy, and a spreadsheet may have sorted them.
    /// Where each game has one fleet, they go in the games' order. Otherwise they go in the file's.
    fn order_games(&mut self) -> Vec<usize> {
        let (mut games, mut is_kept) = (std::mem::take(&mut self.games), vec![true; self.len()]);
        let all_are_games = games.len() == self.len();
        games.sort_unstable_by_key(|&(game, index, _)| (game, self.fleets[index].places(), index));
        games.dedup_by(|later, first| {
            let is_repeat = later.0 == first.0 && self.fleets[later.1] == self.fleets[first.1];
            if is_repeat {
                is_kept[later.1] = false;
                self.skip(Skip::Repeat, later.2);
            }
            is_repeat
        });
        if all_are_games && games.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            return games.into_iter().map(|(_, index, _)| index).collect();
        }
        (0..is_kept.len()).filter(|&index| is_kept[index]).collect()
    }
}

/// A whole number without the zero decimals that a spreadsheet gives it. Three zeros may be a thousand.
pub(super) fn whole_part(number: &str) -> &str {
    [".0", ",0", ".00", ",00"].iter().find_map(|zeros| number.strip_suffix(zeros)).unwrap_or(number)
}
