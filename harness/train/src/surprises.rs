//! How each shot's outcome differs from its chance.
//!
//! A surprise by the shooter's own odds would not quite average 0, and a fit would learn to exploit their errors.
//! Given where the other ships lie, a ship's chance is a ratio of two sums over places, and so exact, but it is noisy.
//! So it is averaged over a chain of fleets, in which each ship in turn moves to any place that fits (Gibbs sampling).
//! The chain starts from the real fleet, so each of its fleets is a fair draw.

use gunnery_engine::{Cell, InstructionSet, Stream};

use crate::{
    facts::{Facts, Ship},
    places::{Block, PlaceTable, both, count, nth, numbers},
};

/// The moves of all ships together in a chain. More than this take out little more of the luck.
const MOVES: usize = 48;

/// For one ship: 1 if the shot hit it, less its chance of that.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surprise {
    pub(crate) body: f32,
    pub(crate) head: f32,
}

/// For each ship afloat.
pub(crate) fn surprises(facts: &Facts<'_>, cell: Cell, stream: &mut Stream) -> Vec<Surprise> {
    let outcome = |ship: &Ship<'_>| {
        let head = f32::from(ship.place().head() == Some(cell));
        Surprise { body: f32::from(ship.place().contains(cell)) - head, head }
    };
    let mut surprises: Vec<_> = facts.afloat.iter().map(outcome).collect();
    InstructionSet::best().up_to_avx2(
        #[inline(always)]
        || subtract_chances(facts, facts.index(cell), &mut surprises, stream),
    );
    surprises
}

#[inline(always)]
fn subtract_chances(facts: &Facts<'_>, cell: usize, surprises: &mut [Surprise], stream: &mut Stream) {
    let ships = &facts.afloat;
    let sweeps = if ships.len() > 1 { (MOVES / ships.len()).max(2) } else { 1 };
    let mut fleet: Vec<_> = ships.iter().map(|ship| ship.table.cells(ship.secret)).collect();
    let mut legal = Vec::new();
    for _ in 0..sweeps {
        for (index, (ship, surprise)) in ships.iter().zip(&mut *surprises).enumerate() {
            let table = ship.table;
            fleet[index] = &[];
            legal.clear();
            for (block, &places) in ship.places.iter().enumerate() {
                let mut places = places;
                for &other in fleet.iter().copied().flatten() {
                    let clashing = table.clashing(other.into(), facts.touching)[block];
                    places = std::array::from_fn(|word| places[word] & !clashing[word]);
                }
                legal.push(places);
            }
            let total = weight(table, &legal, &legal);
            let share = |set| weight(table, &legal, set) / (total * sweeps as f32);
            let head = if table.has_head { share(table.heads_on(cell)) } else { 0.0 };
            surprise.head -= head;
            surprise.body -= share(table.covering(cell)) - head;
            fleet[index] = table.cells(draw(table, &legal, total, stream));
        }
    }
}

/// Of the places that are in both sets.
#[inline(always)]
fn weight(table: &PlaceTable, one: &[Block], other: &[Block]) -> f32 {
    match &table.weights {
        None => both(one, other).map(u64::count_ones).sum::<u32>() as f32,
        Some(weights) => numbers(both(one, other)).map(|number| weights[number]).sum(),
    }
}

#[inline(always)]
fn draw(table: &PlaceTable, set: &[Block], total: f32, stream: &mut Stream) -> usize {
    let Some(weights) = &table.weights else { return nth(set, stream.below(count(set) as usize) as u32) };
    // The weights are whole numbers, so these sums are exact.
    let mut lot = stream.below(total as usize) as f32;
    let drawn = numbers(both(set, set)).find(|&number| {
        lot -= weights[number];
        lot < 0.0
    });
    drawn.expect("the lot is below the total")
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Key, Prior, PriorSampler, Rules, Touching};

    use super::*;
    use crate::facts::World;

    /// Fires along the rows, and sums the surprises by the shot and by whether it follows a hit.
    #[test]
    fn surprises_average_zero_whatever_came_before() {
        const GAMES: u64 = 20_000;
        let ships = ["H./XX", "3", "2"].map(|ship| (ship, ship.parse().unwrap()));
        let rules = Rules::builder().board("5x5".parse().unwrap()).shapes(ships).build().unwrap();
        let tilted = Prior::new(&rules, |_, place| 1.0 + 2.0 * place.start().column() as f64);
        for prior in
            [Prior::uniform(&rules), tilted.keeping(Touching::Corners, 3.0).keeping(Touching::None, 20.0)]
        {
            let (world, sampler) = (World::new(&prior), PriorSampler::new(&prior).unwrap());
            let (stream, mut sums) = (&mut Stream::new(Key::new([1, 2, 3, 4])), [[(0.0, 0.0); 4]; 25]);
            for game in 0..GAMES {
                let fleet = sampler.sample(game, stream).unwrap();
                let (mut facts, mut follows_hit) = (Facts::new(&world, &fleet, stream), false);
                for (cell, sums) in rules.board().cells().zip(&mut sums) {
                    let all = surprises(&facts, cell, stream);
                    let sizes =
                        [all.iter().map(|it| it.body).sum::<f32>(), all.iter().map(|it| it.head).sum()];
                    for (sum, size) in sums[2 * usize::from(follows_hit)..].iter_mut().zip(sizes) {
                        *sum = (sum.0 + size, sum.1 + size * size);
                    }
                    follows_hit = fleet.places().iter().any(|place| place.contains(cell));
                    facts.fire(cell);
                }
            }
            assert!(sums[12][0].1 > 100.0);
            assert!(
                sums.as_flattened().iter().all(|(sum, squares)| sum.abs() <= 4.0 * squares.sqrt() + 0.1),
                "{sums:?}"
            );
        }
    }
}
