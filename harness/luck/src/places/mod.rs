//! Sets of places for one ship, which start as the rules' table and shrink as cells are tried.

mod lines;
mod shapes;
mod weighted;

use gunnery_engine::{Cell, Kind, Rules};

pub(crate) use lines::Lines;
pub(crate) use shapes::Shapes;
pub(crate) use weighted::WeightedPlaces;

/// A set of places for one ship. [`Shapes`] can hold any, and [`Lines`] is quicker for lines.
pub(crate) trait Places: Clone {
    /// Every place on the empty board.
    fn all(rules: &Rules, kind: Kind) -> Self;

    fn count(&self) -> u32;

    /// How many of the places cover a cell.
    fn covering(&self, cell: Cell) -> u32;

    /// How many have their head on it, if the ship has one.
    fn heads_on(&self, cell: Cell) -> Option<u32>;

    /// Drops the places that cover a cell.
    fn remove(&mut self, cell: Cell);

    /// The same, keeping their [`Self::shots_to_sweep`] up to date.
    fn remove_from_sweep(&mut self, cell: Cell, sweep: &mut u32);

    /// Keeps only the places that cover a cell, and not with a head.
    fn keep(&mut self, cell: Cell);

    /// Shots that meet every place, if each shot counts for one form only. For lines no fewer would do.
    fn shots_to_sweep(&self) -> u32;
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Board, Key, Stream};

    use super::*;

    /// What is told of a ship's places while these cells are tried.
    fn trace<P: Places>(rules: &Rules, shots: &[Cell]) -> Vec<(u32, u32, u32)> {
        let mut places = P::all(rules, rules.ships()[0]);
        let mut sweep = places.shots_to_sweep();
        let fire = |(shot, &cell)| {
            let covering = places.covering(cell);
            match shot {
                ..20 => places.remove_from_sweep(cell, &mut sweep),
                25 => places.keep(cell),
                _ => places.remove(cell),
            }
            (covering, places.count(), sweep)
        };
        shots.iter().enumerate().map(fire).collect()
    }

    #[test]
    fn lines_are_held_alike_in_both_forms() {
        let mut stream = Stream::new(Key::new([1, 2, 3, 4]));
        for _ in 0..200 {
            let board = Board::new(1 + stream.below(26), 1 + stream.below(26)).unwrap();
            let cells: Vec<Cell> = board.cells().collect();
            let length = 1 + stream.below(board.rows().max(board.columns())) / (1 + stream.below(4));
            let blocked: Vec<_> = (0..stream.below(3)).map(|_| cells[stream.below(cells.len())]).collect();
            let Ok(rules) = Rules::builder().board(board).lengths([length]).blocked(blocked).build() else {
                continue;
            };
            let shots: Vec<_> = (0..30).map(|_| cells[stream.below(cells.len())]).collect();
            assert_eq!(
                trace::<Lines>(&rules, &shots),
                trace::<Shapes>(&rules, &shots),
                "{length} on {board}"
            );
        }
    }
}
