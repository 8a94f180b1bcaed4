//! The terms from which the critic works out what chance brought to a game.
//!
//! A term is the sum of the surprises, each times something known before the shot that its worth may depend on. Those
//! here were the best of 48 at cutting the variance. The divisors only keep them near one size.

use std::array;

use gunnery_engine::{Axis, Bitboard, Cell, PlaceSet, SMALL, Touching};
use gunnery_strategies::admiral_model::{Evaluator, SHORTEST, Shortlist, add_scaled, finishing_misses};

use crate::{outlook::Outlook, truth::Surprise};

/// For a hidden ship of each length, and for a wounded ship of two cells or of more.
const FIND_TERMS: usize = 23;
const STRIKE_TERMS: usize = 11;
pub(crate) const LUCK_TERMS: usize = 4 * FIND_TERMS + 2 * STRIKE_TERMS;

#[derive(Clone, Copy)]
pub(crate) struct Luck(pub(crate) [f32; LUCK_TERMS]);

impl Default for Luck {
    fn default() -> Self {
        Self([0.0; LUCK_TERMS])
    }
}

impl Luck {
    pub(crate) fn add(&mut self, stakes: &Stakes<'_>, surprise: &Surprise) {
        let index = surprise.length - SHORTEST;
        if surprise.hits.is_empty() {
            add_scaled(&mut self.0[index * FIND_TERMS..], surprise.size, &stakes.of_finding(surprise));
        } else if surprise.covering != surprise.places {
            let first = 4 * FIND_TERMS + index.min(1) * STRIKE_TERMS;
            add_scaled(&mut self.0[first..], surprise.size, &stakes.of_striking(surprise));
        }
    }
}

/// What hangs on a shot.
pub(crate) struct Stakes<'a> {
    pub(crate) evaluator: &'a Evaluator<SMALL>,
    pub(crate) shortlist: &'a Shortlist<SMALL>,
    pub(crate) outlook: &'a Outlook,
    pub(crate) touching: Touching,
    pub(crate) cell: Cell,
}

impl Stakes<'_> {
    fn of_finding(&self, ship: &Surprise) -> [f32; FIND_TERMS] {
        let &Outlook { shots, search, wounded, open, ships, savings, spans, game, .. } = self.outlook;
        let (index, places) = (ship.length - SHORTEST, ship.places.count() as f32);
        let (saving, hidden) = (savings[index], ships.iter().sum::<f32>());
        let (share, covering) = (saving / search.max(1.0), ship.covering.count() as f32);
        let [for_twos, for_longer] = self.cleared(ship, ship.covering).map(|sum| sum / covering);
        [
            1.0,
            saving,
            saving.sqrt(),
            saving * hidden,
            saving * wounded,
            saving * shots / 30.0,
            saving * shots * shots / 900.0,
            spans[index],
            shots,
            search,
            search * shots / 30.0,
            search * search / 30.0,
            share * shots,
            share * covering,
            share * places.sqrt(),
            share * open / 10.0,
            share * game.least_cover_size * 10.0,
            share * saving,
            self.evaluator.belief.open.around(self.cell, 0, 1),
            misses_after_one_hit(by_axis(ship.covering), ship.length),
            for_twos,
            for_longer,
            (for_twos + for_longer) * (shots + search) / 30.0,
        ]
    }

    fn of_striking(&self, ship: &Surprise) -> [f32; STRIKE_TERMS] {
        let [all, covering] = [ship.places, ship.covering].map(by_axis);
        let (hit, missed) =
            (ship.covering.count() as f32, (ship.places.count() - ship.covering.count()) as f32);
        let [by_all, by_hit] = [ship.places, ship.covering].map(|places| self.cleared(ship, places));
        let [for_twos, for_longer] = [0, 1].map(|it| by_hit[it] / hit - (by_all[it] - by_hit[it]) / missed);
        // Along a line, every place but one costs a miss.
        let misses_left = match ship.hits.count() {
            1 => misses_after_one_hit([all[0] - covering[0], all[1] - covering[1]], ship.length),
            _ => 1.0 - 1.0 / missed,
        };
        let misses = 1.0 - 1.0 / hit - misses_left;
        let any_hidden = self.outlook.ships.iter().sum::<f32>().min(1.0);
        let length = (self.outlook.shots + self.outlook.search) / 30.0;
        [
            self.evaluator.belief.wounded[self.cell],
            any_hidden,
            f32::from(ship.hits.count() == 1),
            f32::from(ship.hits.count() + 1 == ship.length),
            for_twos,
            for_longer,
            misses,
            length,
            length * misses,
            length * any_hidden,
            length * (for_twos + for_longer),
        ]
    }

    /// Summed over these places of a ship: roughly the shots that its wreck would save in the search for the other
    /// hidden ships, of two cells and of more.
    fn cleared(&self, ship: &Surprise, places: PlaceSet<SMALL>) -> [f32; 2] {
        let Outlook { ships, spans, savings, search, .. } = self.outlook;
        let hidden =
            self.shortlist.by_length.map(|hidden| &self.evaluator.belief.hidden[hidden.class].chance);
        let candidates = self.evaluator.candidates() - self.cell.into();
        let mut chances = [0.0; 4];
        for place in places.iter() {
            for cell in Bitboard::from(place).berth(self.touching) & candidates {
                add_scaled(&mut chances, 1.0, &hidden.map(|chance| chance[cell]));
            }
        }
        let [twos, longer @ ..] = array::from_fn::<_, 4, _>(|index| {
            let is_own = ship.hits.is_empty() && index == ship.length - SHORTEST;
            let others = (ships[index] - f32::from(is_own)).max(0.0);
            others * chances[index] * spans[index] * savings[index] / search.max(1.0)
        });
        [twos, longer.iter().sum()]
    }
}

fn by_axis(places: PlaceSet<SMALL>) -> [usize; 2] {
    [Axis::Horizontal, Axis::Vertical].map(|axis| places.starts(axis).count())
}

fn misses_after_one_hit(places: [usize; 2], length: usize) -> f32 {
    finishing_misses(places, length) as f32 / (places[0] + places[1]) as f32
}
