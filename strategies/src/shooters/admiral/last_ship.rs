//! Plans the search for the last ship.
//!
//! Until that ship is struck every answer is a miss, so a plan is just an order of cells, and its mean cost can be
//! counted. Finding the best order is min-sum set cover, which is NP-hard. This search gives each cell a bias,
//! fires greedily at the cell with the most places plus bias, and keeps each change of bias that does no harm.

use gunnery_engine::{Axis, Bitboard, Board, Cell, InstructionSet, Stream};
use wide::u16x16;

use super::model::finishing_misses;

/// The score of one place over a cell, on the scale of the biases. No score reaches 2¹⁰.
const PLACE: u16 = 16;
/// A row of the board is one or two runs of so many cells, and a run is one vector.
const RUN: usize = 16;
const LANES: u16x16 = u16x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
/// A cell's *key* is its score, with the number of its run in these low bits, so that one maximum finds both.
const RUN_BITS: usize = 6;

/// For each axis and each line along it, a bit for each cell where a place starts.
type Starts = [[u32; Board::MAX_SIDE]; 2];

pub(super) struct Planner {
    length: usize,
    /// The cells that the ship may cover.
    cells: Vec<Cell>,
    starts: Starts,
    places: usize,
    rows: usize,
    /// The keys from one row to the next.
    stride: usize,
    /// For each key, the places over its cell.
    counts: Vec<u16>,
    /// For each cell, those within two steps, itself included.
    near: Vec<Vec<Cell>>,
    instructions: InstructionSet,
}

/// A search under way.
#[derive(Clone, Default)]
struct Trial {
    untested: Starts,
    left: usize,
    /// They are 0 for the cells that have no untested place.
    keys: Vec<u16>,
    order: Vec<Cell>,
    /// The shots until the first hit and the misses after it, summed over the places.
    cost: usize,
}

impl Planner {
    pub(super) fn new<const W: usize>(
        room: Bitboard<W>,
        length: usize,
        instructions: InstructionSet,
    ) -> Self {
        let along = |axis| room.starts(length, axis).covered(length, axis);
        let live = along(Axis::Horizontal) | along(Axis::Vertical);
        let cells: Vec<_> = live.into_iter().collect();
        let stride = if cells.iter().any(|cell| cell.column() >= RUN) { 2 * RUN } else { RUN };
        let rows = cells.last().map_or(0, |cell| cell.row() + 1);
        let (mut starts, mut counts) = (Starts::default(), vec![0; rows * stride]);
        for axis in [Axis::Horizontal, Axis::Vertical] {
            for start in room.starts(length, axis) {
                let (line, position) = match axis {
                    Axis::Horizontal => (start.row(), start.column()),
                    Axis::Vertical => (start.column(), start.row()),
                };
                starts[axis as usize][line] |= 1 << position;
                for cell in Bitboard::<W>::from(start).covered(length, axis) {
                    counts[cell.row() * stride + cell.column()] += 1;
                }
            }
        }
        let step = |cells: Bitboard<W>| cells | cells.neighbours();
        let near = cells.iter().map(|&cell| (step(step(cell.into())) & live).into_iter().collect()).collect();
        let places = starts.as_flattened().iter().map(|line| line.count_ones() as usize).sum();
        Self { length, cells, starts, places, rows, stride, counts, near, instructions }
    }

    /// An order that tests every place, and costs no more than the first guess, which must do so too.
    pub(super) fn improve(&self, first_guess: &[Cell], tries: usize, stream: &mut Stream) -> Vec<Cell> {
        let (mut best, mut trial) = (self.follow(first_guess), Trial::default());
        let mut floors = self.unbiased();
        self.live(first_guess).for_each(|cell| self.set_bias(&mut floors, cell, PLACE));
        let (mut changed, mut cost) = (floors.clone(), usize::MAX);
        for _ in 0..if self.cells.is_empty() { 0 } else { tries } {
            self.instructions.up_to_avx2(
                #[inline(always)]
                || self.play(&mut trial, &changed, cost),
            );
            if trial.cost <= cost {
                cost = trial.cost;
                floors.copy_from_slice(&changed);
            }
            if trial.cost < best.cost {
                best.clone_from(&trial);
            }
            changed.copy_from_slice(&floors);
            self.change(&mut changed, stream);
        }
        best.order
    }

    /// The shots until the first hit and the misses after it, summed over the places.
    pub(super) fn cost(&self, order: &[Cell]) -> usize {
        self.follow(order).cost
    }

    fn follow(&self, order: &[Cell]) -> Trial {
        let (mut trial, floors) = (Trial::default(), self.unbiased());
        self.restart(&mut trial, &floors);
        self.live(order).for_each(|cell| self.fire(&mut trial, &floors, cell));
        trial
    }

    fn live(&self, cells: &[Cell]) -> impl Iterator<Item = Cell> {
        cells.iter().copied().filter(|cell| self.cells.binary_search(cell).is_ok())
    }

    /// The *floors*, which are the cells' keys without their places.
    fn unbiased(&self) -> Vec<u16> {
        (0..self.counts.len()).map(|index| (index / RUN) as u16).collect()
    }

    fn set_bias(&self, floors: &mut [u16], cell: Cell, bias: u16) {
        let index = cell.row() * self.stride + cell.column();
        floors[index] = bias << RUN_BITS | (index / RUN) as u16;
    }

    /// Draws new biases for one cell and some of those near it.
    fn change(&self, floors: &mut [u16], stream: &mut Stream) {
        let (centre, one_in) = (stream.below(self.cells.len()), 1 + stream.below(8));
        for &cell in &self.near[centre] {
            if cell == self.cells[centre] || stream.below(one_in) == 0 {
                self.set_bias(floors, cell, stream.below(self.length * usize::from(PLACE)) as u16);
            }
        }
    }

    #[inline(always)]
    fn restart(&self, trial: &mut Trial, floors: &[u16]) {
        trial.keys.resize(floors.len(), 0);
        for ((key, &count), &floor) in trial.keys.iter_mut().zip(&self.counts).zip(floors) {
            *key = count.min(1) * floor + count * (PLACE << RUN_BITS);
        }
        trial.order.clear();
        (trial.untested, trial.left, trial.cost) = (self.starts, self.places, 0);
    }

    /// Fires greedily, and gives up once the cost is past a limit.
    #[inline(always)]
    fn play(&self, trial: &mut Trial, floors: &[u16], limit: usize) {
        self.restart(trial, floors);
        while trial.left > 0 && trial.cost <= limit {
            let index = last_highest(&trial.keys);
            let cell = Cell::new(index >> self.stride.trailing_zeros(), index & (self.stride - 1));
            self.fire(trial, floors, cell);
        }
    }

    #[inline(always)]
    fn fire(&self, trial: &mut Trial, floors: &[u16], cell: Cell) {
        let (row, column, runs) = (cell.row(), cell.column(), self.stride / RUN);
        let (keys, floors) = (trial.keys.as_chunks_mut::<RUN>().0, floors.as_chunks::<RUN>().0);
        let mut take = |run: usize, places: u16x16| {
            let left =
                u16x16::from_array(keys[run]).saturating_sub(places * u16x16::splat(PLACE << RUN_BITS));
            keys[run] = (left & !left.saturating_sub(u16x16::from_array(floors[run])).simd_eq(u16x16::ZERO))
                .to_array();
        };
        let (across, down) =
            (trial.untested[0][row] & self.over(column), trial.untested[1][column] & self.over(row));
        trial.untested[0][row] ^= across;
        trial.untested[1][column] ^= down;
        // The starts of those places are consecutive.
        let (first, past) = (across.trailing_zeros() as u16, (u32::BITS - across.leading_zeros()) as u16);
        for run in 0..runs {
            let ends = LANES + u16x16::splat((run * RUN + 1) as u16);
            let starts = ends.saturating_sub(u16x16::splat(self.length as u16));
            take(
                row * runs + run,
                ends.min(u16x16::splat(past)).saturating_sub(starts.max(u16x16::splat(first))),
            );
        }
        let in_column = LANES.simd_eq(u16x16::splat((column % RUN) as u16));
        for near in (row + 1).saturating_sub(self.length)..self.rows.min(row + self.length) {
            take(
                near * runs + column / RUN,
                in_column & u16x16::splat((down & self.over(near)).count_ones() as u16),
            );
        }
        let tested = [across, down].map(|starts| starts.count_ones() as usize);
        if tested != [0, 0] {
            trial.cost += trial.left + finishing_misses(tested, self.length);
            trial.left -= tested[0] + tested[1];
            trial.order.push(cell);
        }
    }

    /// The starts along a line from which a ship covers this position.
    #[inline(always)]
    fn over(&self, position: usize) -> u32 {
        (((1_u64 << self.length) - 1) << (position + 1) >> self.length) as u32
    }
}

/// The index of the last cell with the highest score.
#[inline(always)]
fn last_highest(keys: &[u16]) -> usize {
    let highest = keys.iter().fold(0, |highest, &key| highest.max(key));
    let run = usize::from(highest) % (1 << RUN_BITS);
    let lanes = u16x16::from_array(keys.as_chunks().0[run]).simd_eq(u16x16::splat(highest));
    run * RUN + lanes.to_bitmask().ilog2() as usize
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Key, PlaceSet, SMALL};

    use super::*;

    fn least_cost(planner: &Planner, trial: &Trial) -> usize {
        let after = |&cell: &Cell| {
            let mut next = trial.clone();
            planner.fire(&mut next, &planner.unbiased(), cell);
            (next.left < trial.left).then(|| least_cost(planner, &next))
        };
        planner.cells.iter().filter_map(after).min().unwrap_or(trial.cost)
    }

    #[test]
    fn on_small_waters_it_finds_the_best_order() {
        let mut stream = Stream::new(Key::new([4, 3, 2, 1]));
        for (drawing, length) in [("###\n###\n##.", 2), ("#######", 2), ("####\n####\n###.", 3)] {
            let room = Bitboard::<SMALL>::drawn(drawing);
            let planner = Planner::new(room, length, InstructionSet::best());
            let order = planner.improve(&planner.cells, 500, &mut stream);
            let unshot = room - order.iter().copied().collect();
            assert!(PlaceSet::within(unshot, length).is_empty(), "{drawing}");
            assert_eq!(planner.cost(&order), least_cost(&planner, &planner.follow(&[])), "{drawing}");
        }
    }

    #[test]
    fn portable_and_vector_code_plan_alike() {
        let room = Bitboard::<SMALL>::drawn("#######\n###.###\n#######\n.######\n#####.#");
        let plan = |instructions| {
            let planner = Planner::new(room, 2, instructions);
            planner.improve(&planner.cells, 100, &mut Stream::new(Key::new([4, 3, 2, 1])))
        };
        assert_eq!(plan(InstructionSet::Portable), plan(InstructionSet::best()));
    }
}
