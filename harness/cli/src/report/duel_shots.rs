//! The shots of a tournament's players, with their shooting apart from their hiding.

use gunnery_experiments::{Results, Standing};

use super::section::Section;
use crate::output::{Table, Value, row};

const MEANING: &str = "Means over the duels that nobody forfeited. Shooting is the shots that a player took to sink \
    a fleet, in its wins, and fewer is better. Hiding is the shots that were taken to sink its own, in its losses, and \
    more is better. The loser stops early, so all three lean to quick games, and depend on the opponents.";
const COUNTED: &str = "Shots are counted in pairings with single shots or a bot, and in all with --per-game, \
    but not in games that were saved in format 1 or 2.";

pub(super) fn add(results: &Results, section: &mut Section) {
    let mean = |shots: u64, duels: u64| Value::fixed((duels > 0).then(|| shots as f64 / duels as f64), 2);
    let mut table = Table::new(["Player", "Wins", "Losses", "Mean shots", "Shooting", "Hiding"]);
    let mut uncounted = Vec::new();
    for Standing { player, shots, .. } in results.standings() {
        match shots {
            Some(it) => table.push(row![
                player,
                it.wins,
                it.losses,
                mean(it.fired, it.wins + it.losses + it.draws),
                mean(it.fired_in_wins, it.wins),
                mean(it.taken_in_losses, it.losses)
            ]),
            None => uncounted.push(player.as_str()),
        }
    }
    if uncounted.len() < results.standings().len() {
        let draws = results.standings().iter().filter_map(|it| Some(it.shots?.draws));
        section.table("Mean shots in a duel", &results.with_draws(table, "Draws", draws));
        section.note(MEANING);
    }
    if !uncounted.is_empty() {
        section.note(&format!(
            "This folder has no count of the shots in some duels of {}. {COUNTED}",
            uncounted.join(", ")
        ));
    }
}
