//! Plans the search for the last ship.
//!
//! Until that ship is struck every answer is a miss, so a plan is just an order of cells, and its mean cost can be
//! counted. Finding the best order is min-sum set cover, which is NP-hard. This search gives each cell a bias,
//! fires greedily at the cell with the most places plus bias, and keeps each change of bias that does no harm.

use gunnery_engine::{Axis, Bitboard, Cell, InstructionSet, Stream};

use super::model::finishing_misses;

/// The score of one place over a cell, on the scale of the biases.
const PLACE: i32 = 16;
/// A score keeps the index of its cell in these low bits, so that one maximum finds both.
const INDEX_BITS: usize = 10;

pub(super) struct Planner {
    length: usize,
    /// The cells that the ship may cover.
    cells: Vec<Cell>,
    /// The cells of each place in turn.
    places: Vec<usize>,
    /// For each cell, the places over it by axis.
    over: Vec<[Vec<usize>; 2]>,
    /// For each cell, those within two steps, itself included.
    near: Vec<Vec<usize>>,
    instructions: InstructionSet,
}

/// A search under way.
#[derive(Clone)]
struct Trial {
    untested: Vec<bool>,
    left: usize,
    /// For each cell, the untested places over it.
    counts: Vec<i32>,
    order: Vec<usize>,
    /// The shots until the first hit and the misses after it, summed over the places.
    cost: usize,
}

impl Planner {
    pub(super) fn new<const W: usize>(
        room: Bitboard<W>,
        length: usize,
        instructions: InstructionSet,
    ) -> Self {
        let live = |axis| room.starts(length, axis).covered(length, axis);
        let cells: Vec<_> = (live(Axis::Horizontal) | live(Axis::Vertical)).into_iter().collect();
        let (mut places, mut over) = (Vec::new(), vec![[Vec::new(), Vec::new()]; cells.len()]);
        for axis in [Axis::Horizontal, Axis::Vertical] {
            for start in room.starts(length, axis) {
                for cell in Bitboard::<W>::from(start).covered(length, axis) {
                    let index = cells.binary_search(&cell).expect("the cell is live");
                    over[index][axis as usize].push(places.len() / length);
                    places.push(index);
                }
            }
        }
        let steps = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
        let near = |&cell: &Cell| (0..cells.len()).filter(|&other| steps(cell, cells[other]) <= 2).collect();
        Self { length, near: cells.iter().map(near).collect(), cells, places, over, instructions }
    }

    /// An order that tests every place, and costs no more than the first guess, which must do so too.
    pub(super) fn improve(&self, first_guess: &[Cell], tries: usize, stream: &mut Stream) -> Vec<Cell> {
        let start = self.start();
        let (mut best, mut trial) = (start.clone(), start.clone());
        let mut biases = vec![0; self.cells.len()];
        for index in self.indices(first_guess) {
            self.fire(&mut best, index);
            biases[index] = PLACE;
        }
        let (mut changed, mut cost) = (biases.clone(), usize::MAX);
        for _ in 0..if self.cells.is_empty() { 0 } else { tries } {
            self.play(&mut trial, &start, &changed, cost);
            if trial.cost <= cost {
                cost = trial.cost;
                biases.copy_from_slice(&changed);
            }
            if trial.cost < best.cost {
                best.clone_from(&trial);
            }
            changed.copy_from_slice(&biases);
            self.change(&mut changed, stream);
        }
        best.order.into_iter().map(|index| self.cells[index]).collect()
    }

    /// The shots until the first hit and the misses after it, summed over the places.
    pub(super) fn cost(&self, order: &[Cell]) -> usize {
        let mut trial = self.start();
        self.indices(order).for_each(|index| self.fire(&mut trial, index));
        trial.cost
    }

    fn indices(&self, cells: &[Cell]) -> impl Iterator<Item = usize> {
        cells.iter().filter_map(|cell| self.cells.binary_search(cell).ok())
    }

    /// Draws new biases for one cell and some of those near it.
    fn change(&self, biases: &mut [i32], stream: &mut Stream) {
        let (centre, one_in) = (stream.below(biases.len()), 1 + stream.below(8));
        for &index in &self.near[centre] {
            if index == centre || stream.below(one_in) == 0 {
                biases[index] = stream.below(self.length * PLACE as usize) as i32;
            }
        }
    }

    fn start(&self) -> Trial {
        let left = self.places.len() / self.length;
        let counts = self.over.iter().map(|[across, down]| (across.len() + down.len()) as i32).collect();
        Trial { untested: vec![true; left], left, counts, order: Vec::new(), cost: 0 }
    }

    /// Fires greedily, and gives up once the cost is past a limit.
    fn play(&self, trial: &mut Trial, start: &Trial, biases: &[i32], limit: usize) {
        trial.untested.copy_from_slice(&start.untested);
        trial.counts.copy_from_slice(&start.counts);
        trial.order.clear();
        (trial.left, trial.cost) = (start.left, 0);
        while trial.left > 0 && trial.cost <= limit {
            self.fire(trial, best_cell(&trial.counts, biases, self.instructions));
        }
    }

    fn fire(&self, trial: &mut Trial, index: usize) {
        let mut tested = [0; 2];
        for (tested, places) in tested.iter_mut().zip(&self.over[index]) {
            for &place in places {
                if std::mem::take(&mut trial.untested[place]) {
                    *tested += 1;
                    self.places[place * self.length..][..self.length]
                        .iter()
                        .for_each(|&cell| trial.counts[cell] -= 1);
                }
            }
        }
        if tested != [0, 0] {
            trial.cost += trial.left + finishing_misses(tested, self.length);
            trial.left -= tested[0] + tested[1];
            trial.order.push(index);
        }
    }
}

/// The cell with the most places plus bias, of those that have a place.
fn best_cell(counts: &[i32], biases: &[i32], instructions: InstructionSet) -> usize {
    instructions.up_to_avx2(
        #[inline(always)]
        || {
            let mut best = 0;
            for (index, (&count, &bias)) in counts.iter().zip(biases).enumerate() {
                let score = (count * PLACE + bias) << INDEX_BITS | index as i32;
                best = best.max(if count > 0 { score } else { 0 });
            }
            best as usize % (1 << INDEX_BITS)
        },
    )
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Key, PlaceSet, SMALL};

    use super::*;

    fn least_cost(planner: &Planner, trial: &Trial) -> usize {
        let after = |index| {
            let mut next = trial.clone();
            planner.fire(&mut next, index);
            least_cost(planner, &next)
        };
        (0..planner.cells.len())
            .filter(|&index| trial.counts[index] > 0)
            .map(after)
            .min()
            .unwrap_or(trial.cost)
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
            assert_eq!(planner.cost(&order), least_cost(&planner, &planner.start()), "{drawing}");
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
