use gunnery_engine::{Board, Cell, Rules};

use super::{
    bits::{Bits, unslice},
    grid::Block,
};

/// The binary digits of a row, and of a column.
const DIGITS: usize = Board::MAX_SIDE.next_power_of_two().ilog2() as usize;

/// The cells that were fired at in each solo game of a batch.
#[derive(Clone, Debug)]
pub struct ShotLog {
    /// Each game has room for the whole board.
    cells: Vec<Cell>,
    room: usize,
    counts: Vec<usize>,
}

impl ShotLog {
    /// For games under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { cells: Vec::new(), room: rules.open_cells(), counts: Vec::new() }
    }

    /// Those of the game at this position of the batch, in order.
    pub fn cells(&self, game: usize) -> &[Cell] {
        &self.cells[game * self.room..][..self.counts[game]]
    }

    pub(super) fn restart(&mut self, games: usize) {
        self.cells.resize(games * self.room, Cell::new(0, 0));
        self.counts.clear();
        self.counts.resize(games, 0);
    }

    /// Adds a shot to the game of each lane that fired it.
    #[inline(always)]
    pub(super) fn add<B: Bits>(&mut self, shot: &Block<B>, games: &[usize]) {
        let mut fired = shot.rows[0].zeros();
        let mut digits = [fired; 16];
        for (first, positions) in [(0, &shot.rows), (DIGITS, &shot.columns)] {
            for (position, &lanes) in positions.iter().enumerate() {
                fired |= lanes;
                for digit in 0..DIGITS {
                    digits[first + digit] |= lanes.when(position >> digit & 1 == 1);
                }
            }
        }
        let number = unslice(digits);
        fired.for_each_lane(|word, bit| {
            let (game, number) = (games[word * 64 + bit], usize::from(number(word, bit)));
            // A lane that fires too often is refused when its game is audited.
            let count = self.counts[game].min(self.room - 1);
            self.cells[game * self.room + count] = Cell::new(number % (1 << DIGITS), number >> DIGITS);
            self.counts[game] = count + 1;
        });
    }
}
