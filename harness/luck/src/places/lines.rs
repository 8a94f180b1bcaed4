use std::sync::OnceLock;

use gunnery_engine::{Axis, Board, Cell, Kind, Rules};

use super::Places;

const LISTED: usize = 1 << 11;
/// By length.
static SHOTS: [OnceLock<[u8; LISTED]>; Board::MAX_SIDE + 1] = [const { OnceLock::new() }; _];

/// A set of places for a line: for each row and each column, a bit for each cell at which it may start.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    rows: [u32; Board::MAX_SIDE],
    columns: [u32; Board::MAX_SIDE],
    length: usize,
    /// The starts from which the ship covers position 0 of a line, with that position at bit 32.
    hull: u64,
    count: u32,
    /// [`Self::shots_along`] for short lines, which a loop would mispredict.
    shots: &'static [u8; LISTED],
}

impl Places for Lines {
    fn all(rules: &Rules, kind: Kind) -> Self {
        let (mut rows, mut columns) = ([0; Board::MAX_SIDE], [0; Board::MAX_SIDE]);
        for place in rules.places(kind) {
            let (row, column) = (place.start().row(), place.start().column());
            match place.axis() {
                Axis::Horizontal => rows[row] |= 1 << column,
                Axis::Vertical => columns[column] |= 1 << row,
            }
        }
        let length = kind.length();
        Self {
            rows,
            columns,
            length,
            hull: ((1 << length) - 1) << (33 - length),
            count: rules.places(kind).len() as u32,
            shots: SHOTS[length].get_or_init(|| listed_shots(length)),
        }
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    fn covering(&self, cell: Cell) -> u32 {
        let (across, down) = self.through(cell);
        count(across, down)
    }

    #[inline(always)]
    fn heads_on(&self, _: Cell) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn remove(&mut self, cell: Cell) {
        let (across, down) = self.through(cell);
        self.rows[cell.row()] ^= across;
        self.columns[cell.column()] ^= down;
        self.count -= count(across, down);
    }

    #[inline(always)]
    fn remove_from_sweep(&mut self, cell: Cell, sweep: &mut u32) {
        *sweep -= self.shots_to_sweep_at(cell);
        self.remove(cell);
        *sweep += self.shots_to_sweep_at(cell);
    }

    #[inline(always)]
    fn keep(&mut self, cell: Cell) {
        let (across, down) = self.through(cell);
        (self.rows, self.columns) = Default::default();
        self.rows[cell.row()] = across;
        self.columns[cell.column()] = down;
        self.count = count(across, down);
    }

    fn shots_to_sweep(&self) -> u32 {
        self.rows.iter().chain(&self.columns).map(|&line| self.shots_along(line)).sum()
    }
}

impl Lines {
    /// The part of [`Self::shots_to_sweep`] that is due to a cell's row and column.
    #[inline(always)]
    fn shots_to_sweep_at(&self, cell: Cell) -> u32 {
        self.shots_along(self.rows[cell.row()]) + self.shots_along(self.columns[cell.column()])
    }

    #[inline(always)]
    fn shots_along(&self, mut starts: u32) -> u32 {
        let mut shots = 0;
        while starts as usize >= LISTED {
            (starts, shots) = (after_a_shot(starts, self.length), shots + 1);
        }
        shots + u32::from(self.shots[starts as usize])
    }

    /// The starts, in the cell's row and in its column, of the places that cover it.
    #[inline(always)]
    fn through(&self, cell: Cell) -> (u32, u32) {
        let window = |at: usize| (self.hull << at >> 32) as u32;
        (self.rows[cell.row()] & window(cell.column()), self.columns[cell.column()] & window(cell.row()))
    }
}

/// A shot at the far end of the first place also meets all that start before that end.
#[inline(always)]
fn after_a_shot(starts: u32, length: usize) -> u32 {
    starts >> starts.trailing_zeros() >> length
}

fn listed_shots(length: usize) -> [u8; LISTED] {
    let mut shots = [0; LISTED];
    (1..LISTED).for_each(|starts| shots[starts] = 1 + shots[after_a_shot(starts as u32, length) as usize]);
    shots
}

#[inline(always)]
fn count(across: u32, down: u32) -> u32 {
    (u64::from(across) << 32 | u64::from(down)).count_ones()
}
