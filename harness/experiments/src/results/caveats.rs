//! What a reader must know before trusting the figures.

use super::Results;
use crate::{
    Mode,
    stats::FEWEST_GAMES,
    text::{counted, grouped},
};

impl Results {
    /// A sentence for each limit of these figures. Show them wherever the figures are shown.
    pub fn caveats(&self) -> Vec<String> {
        let caveats = [self.missing_intervals(), self.few_fleets(), self.unequal_first_moves()];
        caveats.into_iter().flatten().collect()
    }

    fn missing_intervals(&self) -> Option<String> {
        self.summaries.first().filter(|summary| summary.interval.is_none())?;
        let (length, least) =
            (self.experiment.match_length, FEWEST_GAMES.max(2 * self.experiment.match_length));
        let needed = if length < least / 2 {
            counted(least, "game")
        } else {
            format!("two whole matches of {}", grouped(length))
        };
        Some(format!(
            "No interval is given, since one that covers 95% needs at least {needed}: play --games {least} or more."
        ))
    }

    fn few_fleets(&self) -> Option<String> {
        let across = self.summaries.first().and_then(|summary| summary.across_fleets);
        let lines = self.experiment.fleets.values().map(|fleets| fleets.len() as u64).min();
        let games = if self.experiment.mode == Mode::Tournament { self.games / 2 } else { self.games };
        let fleets = across.map(|across| across.distinct_fleets).or(lines.filter(|&lines| lines < games))?;
        let what = if self.comparisons.is_empty() { "These figures hold" } else { "The verdict holds" };
        let others = match across.and_then(|across| across.interval) {
            Some(_) => "For other fleets like them, read the interval across fleets",
            None => "Other fleets may give another result",
        };
        Some(format!(
            "{what} for those {} only: the file's fleets were played more than once. {others}.",
            counted(fleets, "fleet")
        ))
    }

    /// The first move can be worth a large share of a game, so the excess matters once it nears the luck of the games.
    fn unequal_first_moves(&self) -> Option<String> {
        let (unit, games) = (self.experiment.unit(), self.games);
        let excess = (games % unit).min(unit - games % unit);
        (self.experiment.mode == Mode::Tournament && 16 * excess * excess > games).then(|| {
            format!(
                "The first move is not balanced, which biases the ranking: in each pairing one player had it in {} of {}. --games {} cures that.",
                grouped((games + excess) / 2),
                counted(games, "game"),
                games.next_multiple_of(unit)
            )
        })
    }

    /// A clause for each strategy that had to estimate something that it otherwise computes exactly.
    pub fn estimate_notes(&self) -> impl Iterator<Item = String> {
        let solos = self.summaries.iter().map(|it| (&it.strategy, it.estimated, it.games));
        let duels = self.standings.iter().map(|it| (&it.player, it.estimated, it.games));
        solos.chain(duels).filter(|&(_, estimated, _)| estimated > 0).map(|(name, estimated, games)| {
            let share = format!("{} of {}", grouped(estimated), counted(games, "game"));
            format!("in {share}, {name} used a seeded estimate where the exact answer was out of reach")
        })
    }
}
