//! Where ships lay, and how hard each fleet of a file was.

use gunnery_engine::{Place, Rules};

use super::{Observed, Observer, SoloGames};
use crate::tally::COVER_GAMES;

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

        let lines = experiment.tallied_fleets().len() as u64;
        for (solo, (series, _)) in tally.solos.iter_mut().zip(series).filter(|_| lines > 0) {
            for (position, score) in (games.start - tally.games.start..).zip(&series.scores) {
                solo.add_by_fleet(position, lines, score.shots.into());
            }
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
