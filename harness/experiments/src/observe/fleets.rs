//! Where ships lay, and how hard each fleet of a file was.

use gunnery_engine::{Place, Rules};

use super::{Observed, Observer, SoloGames};
use crate::tally::{COVER_GAMES, FleetSlots};

pub(super) struct FleetCounts;

impl Observer for FleetCounts {
    fn solos(
        &mut self,
        SoloGames { experiment, games, series }: &SoloGames<'_>,
        Observed { tally, .. }: &mut Observed,
    ) {
        let early = games.end.min(COVER_GAMES).saturating_sub(games.start) as usize;
        if early > 0 {
            add_cover(&experiment.rules, series[0].1.places().take(early), &mut tally.cover);
        }

        let Some(slots) = FleetSlots::of(experiment) else { return };
        let lines: Vec<_> = games.clone().map(|game| slots.line_of(game)).collect();
        for (solo, (series, _)) in tally.solos.iter_mut().zip(series) {
            let shots = lines.iter().zip(&series.scores).map(|(&line, score)| (line, score.shots.into()));
            slots.add(&mut solo.by_fleet, &(tally.games.start..games.start), games.end, shots);
        }
    }
}

/// Adds the fleets over each cell. Counting the places first, and their cells once, is several times quicker.
fn add_cover<'a>(rules: &Rules, fleets: impl Iterator<Item = &'a [Place]> + Clone, cover: &mut [u64]) {
    let board = rules.board();
    for (ship, kind) in rules.ships().iter().enumerate() {
        let mut starts = vec![[0; 2]; board.area()];
        for fleet in fleets.clone() {
            starts[board.index(fleet[ship].start())][fleet[ship].axis() as usize] += 1;
        }
        for place in board.places(kind.length()) {
            let fleets = starts[board.index(place.start())][place.axis() as usize];
            place.cells().for_each(|cell| cover[board.index(cell)] += fleets);
        }
    }
}
