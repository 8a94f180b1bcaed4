use std::sync::Arc;

use gunnery_engine::{Board, Cell, Kind, Place, Rules};

use super::Places;

/// The words that hold a bit for each cell of any board.
const MOST_WORDS: usize = (Board::MAX_SIDE * Board::MAX_SIDE).div_ceil(64);

/// A set of places for a ship of any shape: for each form, a bit for each cell at which it may start.
#[derive(Clone, Debug)]
pub(crate) struct Shapes {
    starts: Vec<u64>,
    count: u32,
    index: Arc<Index>,
}

/// The rules' table of places, by cell.
#[derive(Debug)]
struct Index {
    board: Board,
    has_head: bool,
    /// For each form, how many cells after its start its last one comes, row by row.
    last_cells: Vec<usize>,
    /// For each cell, the places that cover it, and those that have their head on it.
    covering: Vec<Vec<u64>>,
    heads: Vec<Vec<u64>>,
}

impl Places for Shapes {
    fn all(rules: &Rules, kind: Kind) -> Self {
        let (board, forms) = (rules.board(), rules.forms(kind));
        let words = board.area().div_ceil(64);
        let mut starts = vec![0; forms.len() * words];
        let (mut covering, mut heads) =
            (vec![starts.clone(); board.area()], vec![starts.clone(); board.area()]);
        for &place in rules.places(kind) {
            let bit = rules.form_index(kind, place) * words * 64 + board.index(place.start());
            let add_to = |set: &mut Vec<u64>| set[bit / 64] |= 1 << (bit % 64);
            add_to(&mut starts);
            place.cells().for_each(|cell| add_to(&mut covering[board.index(cell)]));
            place.head().into_iter().for_each(|cell| add_to(&mut heads[board.index(cell)]));
        }
        let last_cell = |form: &Place| form.cells().last().map_or(0, |cell| board.index(cell));
        let index = Index {
            board,
            has_head: rules.shape(kind).has_head(),
            last_cells: forms.iter().map(last_cell).collect(),
            covering,
            heads,
        };
        Self { starts, count: rules.places(kind).len() as u32, index: Arc::new(index) }
    }

    fn count(&self) -> u32 {
        self.count
    }

    fn covering(&self, cell: Cell) -> u32 {
        self.count_among(&self.index.covering[self.index.board.index(cell)])
    }

    fn heads_on(&self, cell: Cell) -> Option<u32> {
        self.index.has_head.then(|| self.count_among(&self.index.heads[self.index.board.index(cell)]))
    }

    fn remove(&mut self, cell: Cell) {
        self.count -= self.covering(cell);
        subtract(&mut self.starts, &self.index.covering[self.index.board.index(cell)]);
    }

    fn remove_from_sweep(&mut self, cell: Cell, sweep: &mut u32) {
        let before = self.count;
        self.remove(cell);
        if self.count != before {
            *sweep = self.shots_to_sweep();
        }
    }

    fn keep(&mut self, cell: Cell) {
        self.count = self.covering(cell) - self.heads_on(cell).unwrap_or(0);
        let cell = self.index.board.index(cell);
        self.starts.iter_mut().zip(&self.index.covering[cell]).for_each(|(starts, kept)| *starts &= kept);
        subtract(&mut self.starts, &self.index.heads[cell]);
    }

    /// Fires at the last cell of the first place that no shot has met, form by form.
    fn shots_to_sweep(&self) -> u32 {
        let (words, mut shots) = (self.index.board.area().div_ceil(64), 0);
        for (form, last_cell) in self.index.last_cells.iter().enumerate() {
            let mut unmet = [0; MOST_WORDS];
            unmet[..words].copy_from_slice(&self.starts[form * words..][..words]);
            for word in 0..words {
                while unmet[word] != 0 {
                    let cell = word * 64 + unmet[word].trailing_zeros() as usize + last_cell;
                    subtract(&mut unmet[word..=cell / 64], &self.index.covering[cell][form * words + word..]);
                    shots += 1;
                }
            }
        }
        shots
    }
}

impl Shapes {
    fn count_among(&self, places: &[u64]) -> u32 {
        self.starts.iter().zip(places).map(|(starts, places)| (starts & places).count_ones()).sum()
    }
}

fn subtract(set: &mut [u64], dropped: &[u64]) {
    set.iter_mut().zip(dropped).for_each(|(set, dropped)| *set &= !dropped);
}
