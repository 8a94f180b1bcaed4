//! Where ships lay, and how hard each fleet of a file was.

use gunnery_engine::Axis;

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
        let board = experiment.rules.board();
        for place in series[0].1.places().take(early).flatten() {
            let step = if place.axis() == Axis::Horizontal { 1 } else { board.columns() };
            let first = board.index(place.start());
            (0..place.length()).for_each(|along| tally.cover[first + along * step] += 1);
        }

        let lines = experiment.tallied_fleets().len() as u64;
        for (solo, (series, _)) in tally.solos.iter_mut().zip(series).filter(|_| lines > 0) {
            for (position, score) in (games.start - tally.games.start..).zip(&series.scores) {
                solo.add_by_fleet(position, lines, score.shots.into());
            }
        }
    }
}
