use gunnery_engine::{Board, Cell};

/// A set of places for one ship: for each row and each column, a bit for each cell at which it may start.
#[derive(Clone, Debug)]
pub(crate) struct Places {
    rows: [u32; Board::MAX_SIDE],
    columns: [u32; Board::MAX_SIDE],
    length: usize,
    /// The starts from which the ship covers position 0 of a line, with that position at bit 32.
    hull: u64,
    count: u32,
}

impl Places {
    /// Every place on an empty board.
    pub(crate) fn all(board: Board, length: usize) -> Self {
        let starts = |side: usize| (1 << (side + 1).saturating_sub(length)) - 1;
        let (mut rows, mut columns) = ([0; Board::MAX_SIDE], [0; Board::MAX_SIDE]);
        rows[..board.rows()].fill(starts(board.columns()));
        if length > 1 {
            columns[..board.columns()].fill(starts(board.rows()));
        }
        Self {
            rows,
            columns,
            length,
            hull: ((1 << length) - 1) << (33 - length),
            count: rows.iter().chain(&columns).copied().map(u32::count_ones).sum(),
        }
    }

    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    /// How many of the places cover a cell.
    #[inline]
    pub(crate) fn covering(&self, cell: Cell) -> u32 {
        let (across, down) = self.through(cell);
        count(across, down)
    }

    /// Drops the places that cover a cell.
    #[inline]
    pub(crate) fn remove(&mut self, cell: Cell) {
        let (across, down) = self.through(cell);
        if across | down != 0 {
            self.rows[cell.row()] ^= across;
            self.columns[cell.column()] ^= down;
            self.count -= count(across, down);
        }
    }

    /// Whether any place covers a cell.
    #[inline]
    pub(crate) fn reaches(&self, cell: Cell) -> bool {
        self.through(cell) != (0, 0)
    }

    /// Keeps only the places that cover a cell.
    pub(crate) fn keep(&mut self, cell: Cell) {
        let (across, down) = self.through(cell);
        (self.rows, self.columns) = Default::default();
        self.rows[cell.row()] = across;
        self.columns[cell.column()] = down;
        self.count = count(across, down);
    }

    /// The fewest shots that meet every place, if each shot counts along one axis only.
    pub(crate) fn shots_to_sweep(&self) -> u32 {
        self.rows.iter().chain(&self.columns).map(|&line| self.shots_along(line)).sum()
    }

    /// The part of [`Self::shots_to_sweep`] that is due to a cell's row and column.
    #[inline]
    pub(crate) fn shots_to_sweep_at(&self, cell: Cell) -> u32 {
        self.shots_along(self.rows[cell.row()]) + self.shots_along(self.columns[cell.column()])
    }

    fn shots_along(&self, mut starts: u32) -> u32 {
        let mut shots = 0;
        while starts != 0 {
            // A shot at the far end of the first place also meets all that start before that end.
            starts = starts >> starts.trailing_zeros() >> self.length;
            shots += 1;
        }
        shots
    }

    /// The starts, in the cell's row and in its column, of the places that cover it.
    #[inline]
    fn through(&self, cell: Cell) -> (u32, u32) {
        let window = |at: usize| (self.hull << at >> 32) as u32;
        (self.rows[cell.row()] & window(cell.column()), self.columns[cell.column()] & window(cell.row()))
    }
}

fn count(across: u32, down: u32) -> u32 {
    (u64::from(across) << 32 | u64::from(down)).count_ones()
}
