//! The shots of a tournament's players. The loser of a duel stops early, so none of these is a mean to sink a fleet.

use super::section::Section;
use crate::{
    Standing,
    output::{Table, Value, row},
    store::Saved,
};

const MEANING: &str = "Means over the duels that nobody forfeited. The loser stops early, so \"Fired, all\" \
    understates the shots needed to sink a fleet. \"Fired, wins\" leans to a player's quickest attacks, and \
    \"Taken, losses\" to the quickest on its fleets. Each depends on the opponents, and none ranks shooting or hiding alone.";

pub(super) fn add(saved: &Saved, section: &mut Section) {
    let totals = match saved.duel_shots() {
        Ok(Some(totals)) => totals,
        Ok(None) => return section.note("Shots are not shown: a tournament keeps them with --per-game."),
        // The error has the folder's path, which a published page should not.
        Err(_) => return section.note("Shots are not shown: games.csv cannot be read, or was changed."),
    };
    let mean = |shots: u64, duels: u64| Value::fixed((duels > 0).then(|| shots as f64 / duels as f64), 2);
    let line = |Standing { player, .. }: &Standing| {
        let it = totals.get(player).copied().unwrap_or_default();
        row![
            player,
            it.wins,
            it.losses,
            mean(it.fired_in_wins + it.fired_in_losses, it.wins + it.losses),
            mean(it.fired_in_wins, it.wins),
            mean(it.taken_in_losses, it.losses)
        ]
    };
    let mut table = Table::new(["Player", "Wins", "Losses", "Fired, all", "Fired, wins", "Taken, losses"]);
    saved.results.standings().iter().map(line).for_each(|row| table.push(row));
    section.table("Mean shots in a duel", &table);
    section.note(MEANING);
}
