//! How a game stands before a shot, as the critic's inputs. They depend on the [`Facts`] alone, so that no weight
//! that is made of them can bias a surprise. The divisors only keep the numbers near one size.

use std::array;

use gunnery_strategies::training::add_scaled;

use crate::{
    facts::{Facts, Ship},
    matrix::dot,
    places::{both, numbers},
};

pub(crate) const GAME_INPUTS: usize = 12;
pub(crate) const SHIP_INPUTS: usize = 20;
/// The measures of what hangs on a hit. The critic weighs them.
pub(crate) const STAKES: usize = 6;
/// What each counts for until the critic has learnt better.
pub(crate) const FIRST_WEIGHTS: [f32; STAKES] = [-0.3, -1.0, 1.0, -0.5, 0.0, 0.0];
/// The times at which the forecast of the hunt is worked out.
const TIMES: usize = 16;

pub(crate) struct Outlook<'a> {
    facts: &'a Facts<'a>,
    /// A third of the board's open cells, which is the usual size of a number of shots.
    scale: f32,
    ships: Vec<ShipOutlook>,
    /// The mean shots to find every hidden ship.
    hunt: f32,
}

#[derive(Default)]
struct ShipOutlook {
    /// While it is hidden: the most places that one shot tests, two measures of the shots that would test them all,
    /// and how much shorter the hunt would be without it.
    best: f32,
    sweeps: [f32; 2],
    saving: f32,
    /// Once it is wounded, the mean misses until it sinks.
    misses: f32,
}

/// What one ship's surprise is weighed by.
pub(crate) struct Question {
    pub(crate) inputs: [f32; SHIP_INPUTS],
    pub(crate) stakes: [f32; STAKES],
}

impl<'a> Outlook<'a> {
    pub(crate) fn new(facts: &'a Facts<'a>) -> Self {
        let describe = |ship: &Ship<'_>| {
            if ship.hits > 0 {
                let misses = misses_to_sink(ship, numbers(both(&ship.places, &ship.places)));
                return ShipOutlook { misses, ..ShipOutlook::default() };
            }
            let best = ship.counts.iter().fold(1, |best, &count| best.max(count as i32)) as f32;
            let live = ship.counts.iter().filter(|&&count| count > 0.0).count() as f32;
            ShipOutlook {
                best,
                sweeps: [ship.count / best, live / ship.table.size as f32],
                ..Default::default()
            }
        };
        let mut ships: Vec<_> = facts.afloat.iter().map(describe).collect();
        let hunt = forecast_hunt(&mut ships);
        Self { facts, scale: facts.world.prior.rules().open_cells() as f32 / 3.0, ships, hunt }
    }

    /// A rough forecast of the game's length.
    pub(crate) fn shots_in_all(&self) -> f32 {
        let cells_left: usize = self.facts.afloat.iter().map(|ship| ship.table.size - ship.hits).sum();
        (self.facts.shots + cells_left) as f32 + self.hunt + self.sum(|_, own| own.misses)
    }

    fn sum(&self, term: impl Fn(&Ship<'_>, &ShipOutlook) -> f32) -> f32 {
        self.facts.afloat.iter().zip(&self.ships).map(|(ship, own)| term(ship, own)).sum()
    }

    pub(crate) fn game_inputs(&self) -> [f32; GAME_INPUTS] {
        let hidden =
            |size: usize| self.sum(|ship, _| f32::from(ship.hits == 0 && ship.table.size.min(4) == size));
        let longest = |kind: usize| self.ships.iter().map(|own| own.sweeps[kind]).fold(0.0, f32::max);
        [
            1.0,
            self.facts.shots as f32 / self.scale,
            self.hunt / self.scale,
            longest(0) / self.scale,
            longest(1) / self.scale,
            hidden(1).sqrt(),
            hidden(2).sqrt(),
            hidden(3).sqrt(),
            hidden(4).sqrt(),
            self.sum(|ship, _| f32::from(ship.hits > 0)),
            self.sum(|ship, _| if ship.hits > 0 { (ship.table.size - ship.hits) as f32 } else { 0.0 }) / 3.0,
            self.sum(|_, own| own.misses),
        ]
    }

    /// For a shot that may hit a ship's head, or else its body.
    pub(crate) fn question(&self, index: usize, cell: usize, is_head: bool) -> Question {
        let (ship, own) = (&self.facts.afloat[index], &self.ships[index]);
        let (table, is_wounded) = (ship.table, ship.hits > 0);
        let (covering, heads) = (table.covering(cell).as_flattened(), table.heads_on(cell).as_flattened());
        let words = || ship.places.as_flattened().iter().zip(covering).zip(heads);
        let struck = || {
            numbers(
                words().map(|((own, covering), head)| own & if is_head { *head } else { covering & !head }),
            )
        };
        let spared = || numbers(words().map(|((own, covering), _)| own & !covering));
        let (hit, missed) = (struck().count() as f32, ship.count - ship.counts[cell]);
        let if_hit = if is_head { 0.0 } else { misses_to_sink(ship, struck()) };
        let if_missed = if is_wounded { misses_to_sink(ship, spared()) } else { 0.0 };

        // The shots that sink it also test cells for the other ships.
        let [for_hidden, for_wounded] = self.worth_for_others(index, cell);
        let cleared = |worth: &[f32]| {
            let cells = struck().flat_map(|number| table.cells(number));
            let if_hit: f32 = cells.map(|&cell| worth[usize::from(cell)]).sum();
            if_hit / hit.max(1.0) - (dot(&ship.counts, worth) - if_hit) / missed.max(1.0)
        };
        let around = blurred(&for_hidden, self.facts.world.prior.rules().board().columns());
        let stakes = [
            3.0,
            own.saving,
            if_hit - if_missed,
            cleared(&for_hidden),
            cleared(&around),
            cleared(&for_wounded),
        ];
        let (size, cells_left) = (table.size as f32, (table.size - ship.hits) as f32);
        let inputs = [
            f32::from(is_wounded),
            f32::from(is_head),
            f32::from(table.has_head),
            f32::from(ship.hits == 1),
            f32::from(cells_left == 1.0),
            cells_left.sqrt(),
            f32::from(size == 1.0),
            f32::from(size == 2.0),
            f32::from(size == 3.0),
            size.sqrt() - 2.0,
            (hit / ship.count).sqrt(),
            1.0 / hit.max(1.0),
            1.0 / missed.max(1.0),
            if is_wounded { 0.0 } else { hit / own.best },
            if_hit,
            if_missed,
            own.sweeps[0] / self.scale,
            own.sweeps[1] / self.scale,
            3.0 * own.saving / self.scale,
            own.saving / self.hunt.max(1.0),
        ];
        Question { inputs, stakes }
    }

    /// What it would be worth to test each cell but that of the shot, for the other hidden ships and the wounded ones.
    fn worth_for_others(&self, index: usize, cell: usize) -> [Vec<f32>; 2] {
        let mut planes = array::from_fn(|_| vec![0.0; self.facts.afloat[index].counts.len()]);
        let others =
            self.facts.afloat.iter().zip(&self.ships).enumerate().filter(|&(other, _)| other != index);
        for (_, (ship, own)) in others {
            let weight = if ship.hits > 0 { 1.0 / ship.count } else { own.saving / (self.hunt * own.best) };
            add_scaled(&mut planes[usize::from(ship.hits > 0)], weight, &ship.counts);
        }
        planes.iter_mut().for_each(|plane: &mut Vec<f32>| plane[cell] = 0.0);
        planes
    }
}

/// Supposes that each hidden ship is found at a steady rate, whatever becomes of the others. It fills in their savings.
fn forecast_hunt(ships: &mut [ShipOutlook]) -> f32 {
    let span = |ship: &ShipOutlook| (ship.sweeps[0] + ship.sweeps[1]) / 2.0;
    let step = ships.iter().map(span).fold(0.0, f32::max) / TIMES as f32;
    let found = |ship: &ShipOutlook| -> [f32; TIMES] {
        array::from_fn(|time| ((time as f32 + 0.5) * step / span(ship)).min(1.0))
    };
    let mut all_found = [1.0; TIMES];
    for ship in ships.iter().filter(|ship| ship.best > 0.0) {
        all_found.iter_mut().zip(found(ship)).for_each(|(all, own)| *all *= own);
    }
    for ship in ships.iter_mut().filter(|ship| ship.best > 0.0) {
        ship.saving = step * all_found.iter().zip(found(ship)).map(|(all, own)| all / own - all).sum::<f32>();
    }
    step * (TIMES as f32 - all_found.iter().sum::<f32>())
}

/// Each cell's share of its neighbours. It runs over the ends of the rows, which does little harm to a guess.
fn blurred(plane: &[f32], columns: usize) -> Vec<f32> {
    let mut sums = vec![0.0; plane.len()];
    for step in [1, columns] {
        add_scaled(&mut sums[step..], 0.25, plane);
        add_scaled(&mut sums, 0.25, &plane[step..]);
    }
    sums
}

/// The mean misses to tell which of these places a ship has, by always firing where most of those left lie.
/// It looks at the first 64.
fn misses_to_sink(ship: &Ship<'_>, places: impl Iterator<Item = usize>) -> f32 {
    let (mut cells, mut all) = (Vec::<(u16, u64)>::with_capacity(32), 0_u64);
    for (bit, number) in places.take(64).enumerate() {
        all |= 1 << bit;
        for &cell in ship.table.cells(number) {
            match cells.iter_mut().find(|(known, _)| *known == cell) {
                Some((_, covering)) => *covering |= 1 << bit,
                None => cells.push((cell, 1 << bit)),
            }
        }
    }
    total_misses(&cells, all) as f32 / all.count_ones().max(1) as f32
}

fn total_misses(cells: &[(u16, u64)], places: u64) -> u32 {
    if places.count_ones() < 3 {
        return places.count_ones().saturating_sub(1);
    }
    let splits = cells.iter().map(|(_, covering)| covering & places).filter(|&hit| hit != 0 && hit != places);
    splits.max_by_key(|hit| hit.count_ones()).map_or(0, |hit| {
        (places ^ hit).count_ones() + total_misses(cells, hit) + total_misses(cells, places ^ hit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_later_of_two_like_ships_is_found_two_thirds_of_the_way() {
        let mut ships = [(); 2].map(|()| ShipOutlook { best: 1.0, sweeps: [30.0; 2], ..Default::default() });
        let hunt = forecast_hunt(&mut ships);
        assert!((hunt - 20.0).abs() < 0.02 && (ships[0].saving - 5.0).abs() < 0.02, "{hunt}");
    }

    #[test]
    fn a_ship_of_two_with_four_ways_to_lie_costs_six_misses_over_them() {
        assert_eq!(total_misses(&[(0, 0b1111), (1, 1), (2, 2), (3, 4), (4, 8)], 0b1111), 1 + 2 + 3);
    }
}
