//! The shots of a tournament's players, with their shooting apart from their hiding.

use gunnery_experiments::{Results, Standing};

use super::section::Section;
use crate::output::{Table, Value, row};

const MEANING: &str = "Means over the duels that nobody forfeited. Shooting is the shots that a player took to sink \
    a fleet, in its wins, and fewer is better. Hiding is the shots that were taken to sink its own, in its losses, and \
    more is better. The loser stops early, so all three lean to quick games, and depend on the opponents.";
const UNCOUNTED: &str =
    "Shots are counted in pairings with single shots or a bot, and in all with --per-game.";

pub(super) fn add(results: &Results, section: &mut Section) {
    let counted = |it: &Standing| it.shots.wins + it.shots.losses;
    let mean = |shots: u64, duels: u64| Value::fixed((duels > 0).then(|| shots as f64 / duels as f64), 2);
    if results.standings().iter().all(|it| counted(it) == 0) {
        return section.note(&format!("This folder has no count of the shots. {UNCOUNTED}"));
    }
    let mut table = Table::new(["Player", "Wins", "Losses", "Mean shots", "Shooting", "Hiding"]);
    for standing @ Standing { player, shots, .. } in results.standings() {
        let (shooting, hiding) =
            (mean(shots.fired_in_wins, shots.wins), mean(shots.taken_in_losses, shots.losses));
        table.push(row![
            player,
            shots.wins,
            shots.losses,
            mean(shots.fired, counted(standing)),
            shooting,
            hiding
        ]);
    }
    section.table("Mean shots in a duel", &table);
    section.note(MEANING);
}
