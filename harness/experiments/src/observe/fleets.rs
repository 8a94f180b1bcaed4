//! Where ships lay, and how hard each fleet of a file was.

use super::{Observed, Observer, SoloGames};
use crate::tally::COVER_GAMES;

pub(super) struct FleetCounts;

impl Observer for FleetCounts {
    fn solos(
        &mut self,
        SoloGames { experiment, games, series }: &SoloGames<'_>,
        Observed { tally, .. }: &mut Observed,
    ) {
        let early = 0..games.end.min(COVER_GAMES).saturating_sub(games.start) as usize;
        let cells = early.flat_map(|index| series[0].1.get(index)).flat_map(|place| place.cells());
        cells.for_each(|cell| tally.cover[experiment.rules.board().index(cell)] += 1);

        let lines = experiment.tallied_fleets().len() as u64;
        for (solo, (series, _)) in tally.solos.iter_mut().zip(series).filter(|_| lines > 0) {
            for (position, score) in (games.start - tally.games.start..).zip(&series.scores) {
                solo.add_by_fleet(position, lines, score.shots.into());
            }
        }
    }
}
