//! Sorts the shots of an analysis: which kind of miss, which ship, which cell.

use gunnery_engine::{Axis, Bitboard, History, Place, Rules, View, with_width};

use super::{Observed, Observer, SoloGames};
use crate::tally::ShotTally;

pub(super) struct MissKinds;

impl Observer for MissKinds {
    fn needs_shots(&self) -> bool {
        true
    }

    fn solos(&mut self, batch: &SoloGames<'_>, observed: &mut Observed) {
        let rules = &batch.experiment.rules;
        let tallies = observed.tally.analysis.iter_mut().flat_map(|analysis| &mut analysis.shots);
        for (tally, (series, fleets)) in tallies.zip(&batch.series) {
            for (history, fleet) in series.histories.iter().zip(fleets.iter()) {
                with_width!(rules.board(), W => add_game::<W>(rules, fleet.places(), history, tally));
            }
        }
    }
}

/// The shots of a volley are all judged by what was so before it.
fn add_game<const W: usize>(rules: &Rules, fleet: &[Place], history: &History, tally: &mut ShotTally) {
    let (mut view, mut hits, mut number) = (View::<W>::new(rules), vec![0; fleet.len()], 0);
    // The vital cells of each ship that no shot has found.
    let mut unhit: Vec<_> = fleet.iter().map(|place| place.head().map_or(place.length(), |_| 1)).collect();
    for volley in history.volleys() {
        let is_chasing = hits.iter().zip(&unhit).any(|(&hits, &unhit)| hits > 0 && unhit > 0);
        let possible = under_some_place(&view);
        for cell in volley.shots().iter().map(|shot| shot.cell()) {
            number += 1;
            tally.fired[rules.board().index(cell)] += 1;
            match fleet.iter().position(|place| place.contains(cell)) {
                Some(ship) => {
                    let (kind, is_vital) = (rules.ships()[ship], fleet[ship].is_vital(cell));
                    hits[ship] += 1;
                    unhit[ship] -= usize::from(is_vital);
                    tally.found[kind.index()] += number * u64::from(hits[ship] == 1);
                    tally.sunk[kind.index()] += number * u64::from(is_vital && unhit[ship] == 0);
                    // What is left of a ship whose head was hit still answers "hit".
                    tally.ruled_out += u64::from(!possible.contains(cell));
                }
                None if !possible.contains(cell) => tally.ruled_out += 1,
                None if is_chasing => tally.chasing_misses += 1,
                None => tally.hunting_misses += 1,
            }
        }
        view.hear(volley);
    }
}

/// The cells that some of [`View::places`] covers.
fn under_some_place<const W: usize>(view: &View<W>) -> Bitboard<W> {
    view.afloat().fold(Bitboard::EMPTY, |all, (kind, _)| {
        let along = |&axis| view.room(kind).starts(kind.length(), axis).covered(kind.length(), axis);
        match kind.is_line() {
            true => Axis::for_length(kind.length()).iter().map(along).fold(all, |all, cells| all | cells),
            false => all | view.cover(kind, 0).cells(),
        }
    })
}
