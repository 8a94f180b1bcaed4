//! The terms from which the critic works out what chance brought to one shot.
//!
//! A term is the sum of the ships' surprises, each times something known before the shot that its worth may depend on.

use gunnery_engine::{Axis, Bitboard, Cell, SMALL};
use gunnery_strategies::admiral_model::{SHORTEST, add_scaled};

use crate::{
    outlook::{CLEARING_TERMS, Outlook, by_axis, misses_to_sink},
    truth::Surprise,
};

/// For a hidden ship of each length, and for a wounded ship of two cells or of more.
const FIND_TERMS: usize = 4;
const PLACE_TERMS: usize = CLEARING_TERMS + 2;
const STRIKE_TERMS: usize = PLACE_TERMS + 8;
pub(crate) const LUCK_TERMS: usize = 4 * FIND_TERMS + 2 * STRIKE_TERMS;

pub(crate) struct Luck(pub(crate) [f32; LUCK_TERMS]);

impl Luck {
    pub(crate) fn new(outlook: &Outlook<'_>, cell: Cell, afloat: &[Surprise]) -> Self {
        let mut terms = [0.0; LUCK_TERMS];
        for ship in afloat.iter().filter(|ship| !ship.covering.is_empty()) {
            let (index, size) = (ship.length - SHORTEST, f32::from(ship.is_hit) - ship.chance);
            if ship.hits.is_empty() {
                let misses = misses_to_sink(ship, by_axis(ship.covering));
                let finding: [f32; FIND_TERMS] =
                    [3.0, outlook.hunt.savings[index], misses, 20.0 * ship.chance];
                add_scaled(&mut terms[index * FIND_TERMS..], size, &finding);
            } else if ship.covering != ship.places {
                let first = 4 * FIND_TERMS + index.min(1) * STRIKE_TERMS;
                add_scaled(&mut terms[first..], size, &of_striking(outlook, cell.into(), ship));
            }
        }
        Self(terms)
    }
}

/// The first terms are means over the places that the shot would hit, less those over the others.
fn of_striking(outlook: &Outlook<'_>, shot: Bitboard<SMALL>, ship: &Surprise) -> [f32; STRIKE_TERMS] {
    let [all, covering] = [ship.places, ship.covering].map(by_axis);
    let (hit, missed) = (ship.covering.count() as f32, (ship.places.count() - ship.covering.count()) as f32);
    let mut terms = [0.0; STRIKE_TERMS];
    for place in ship.places.iter() {
        let (cells, axis): (Bitboard<SMALL>, Axis) = (place.into(), place.axis());
        let water = outlook.evaluator.candidates() - cells - shot;
        let lures =
            (ship.hits.neighbours() & water).into_iter().map(|cell| outlook.evaluator.belief.wounded[cell]);
        let share = if cells.intersects(shot) { 1.0 / hit } else { -1.0 / missed };
        add_scaled(&mut terms, share, &outlook.cleared_by(cells, shot));
        add_scaled(
            &mut terms[CLEARING_TERMS..],
            share,
            &[(cells.beside(axis) & water).count() as f32, lures.sum()],
        );
    }
    terms[PLACE_TERMS..].copy_from_slice(&[
        1.0,
        1.0 - 1.0 / hit,
        1.0 / missed,
        misses_to_sink(ship, [all[0] - covering[0], all[1] - covering[1]]),
        f32::from(ship.hits.count() == 1),
        f32::from(ship.hits.count() + 1 == ship.length),
        ship.length as f32 / 2.0 - 2.0,
        ship.chance,
    ]);
    terms
}
