//! Where ships lay, and how hard each fleet of a file was.

use gunnery_engine::{PackedFleets, Place, Rules};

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
            add_cover(&experiment.rules, series[0].1, early, &mut tally.cover);
        }

        let Some(slots) = FleetSlots::of(experiment) else { return };
        let lines: Vec<_> = games.clone().map(|game| slots.line_of(game)).collect();
        for (solo, (series, _)) in tally.solos.iter_mut().zip(series) {
            let shots = lines.iter().zip(&series.scores).map(|(&line, score)| (line, score.shots.into()));
            slots.add(&mut solo.by_fleet, &(tally.games.start..games.start), games.end, shots);
        }
    }
}

/// Adds the first so many fleets over each cell.
fn add_cover(rules: &Rules, fleets: &PackedFleets, count: usize, cover: &mut [u64]) {
    let board = rules.board();
    let mut add = |place: Place, fleets| place.cells().for_each(|cell| cover[board.index(cell)] += fleets);
    if rules.has_shapes() {
        return (0..count).flat_map(|game| fleets.get(game)).for_each(|place| add(place, 1));
    }
    // Counting the places first, and their cells once, is several times quicker.
    for (ship, &kind) in rules.ships().iter().enumerate() {
        let mut starts = vec![[0; 2]; board.area()];
        for fleet in fleets.bounds().chunks_exact(rules.ships().len()).take(count) {
            starts[board.index(fleet[ship].start)][usize::from(fleet[ship].rows > 1)] += 1;
        }
        for &place in rules.places(kind) {
            add(place, starts[board.index(place.start())][place.axis() as usize]);
        }
    }
}
