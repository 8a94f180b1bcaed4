//! The lie of the open water round a cell, further out than `admiral`'s features see.

use std::{array, f32::consts::TAU, sync::LazyLock};

use gunnery_engine::{Bitboard, Board, Cell};

use crate::shooters::admiral::model::{
    evaluator::Evaluator,
    features::concatenate,
    shortlist::{SHORTEST, Shortlist},
};

pub(super) const SURROUNDING_FEATURES: usize = 48;
/// The longest side of a board that has a network.
pub(crate) const LONGEST_SIDE: usize = 12;
/// The offsets from one cell to another along an axis.
const OFFSETS: usize = 2 * LONGEST_SIDE - 1;
/// The zeros round the board in [`Surroundings::layers`], which a knight's move does not pass.
const MARGIN: usize = 2;
const STRIDE: usize = LONGEST_SIDE + 2 * MARGIN;

/// The open cells before and after a shot, along its row and along its column.
pub(super) type Lines = [[usize; 2]; 2];
/// What a closed cell adds to another cell: 8 numbers that a mirror leaves alone, then 4, and their mirror images.
type Waves = [f32; 16];
/// The three patterns, a wounded ship's chance, the worth, and whether one or two ways lead out for a ship of two.
type Layers = [f32; 8];

/// By the offset between the two cells. A wave peaks on a lattice through the closed cell and fades with distance,
/// so a sum of them says how well a shot would go on with the lattices nearby.
static WAVES: LazyLock<Vec<Waves>> = LazyLock::new(|| {
    let offsets = || (1 - LONGEST_SIDE as i32..LONGEST_SIDE as i32).map(|offset| offset as f32);
    let waves = |y: f32, x: f32| {
        let fade = |reach: f32| libm::expf(-(x * x + y * y).sqrt() / reach);
        let wave = |slope: f32, period: f32| libm::cosf(TAU * (x + slope * y) / period);
        let (near, far) = (fade(2.5), 0.4 * fade(6.0));
        let rings = [(2.0, 2.0), (0.0, 3.0), (1.0, 3.0), (2.0, 3.0), (0.0, 4.0)].map(|(short, long)| {
            let cells = if short == 0.0 || short == long { 4.0 } else { 8.0 };
            f32::from(x.abs().min(y.abs()) == short && x.abs().max(y.abs()) == long) / cells
        });
        let lattices = |sign: f32| {
            [(1.0, 3.0), (1.0, 4.0), (2.0, 5.0), (3.0, 8.0)]
                .map(|(slope, period)| near * wave(sign * slope, period))
        };
        let parity = wave(1.0, 2.0);
        concatenate([&[near * parity, far * parity, near / 4.0], &rings, &lattices(1.0), &lattices(-1.0)])
    };
    offsets().flat_map(|y| offsets().map(move |x| waves(y, x))).collect()
});

/// By the open cells before and after a shot along a line, and then for each length of ship: whether the line then
/// needs a shot less, the parts that it leaves with no cell to spare, and the cells that it leaves too few for a ship.
static CUTS: LazyLock<Vec<[[f32; 4]; 3]>> = LazyLock::new(|| {
    let cuts = |parts: [usize; 2]| {
        let by_length = |count: &dyn Fn(usize) -> f32| array::from_fn(|index| count(SHORTEST + index));
        let sum = |count: &dyn Fn(usize) -> usize| (count(parts[0]) + count(parts[1])) as f32;
        [
            by_length(&|length| {
                (((parts[0] + 1 + parts[1]) / length) as f32 - sum(&|part| part / length)) / 2.0
            }),
            by_length(&|length| sum(&|part| usize::from(part % length == length - 1)) / 3.0),
            by_length(&|length| sum(&|part| if part < length { part } else { 0 }) / (2 * length) as f32),
        ]
    };
    (0..LONGEST_SIDE * LONGEST_SIDE).map(|index| cuts([index / LONGEST_SIDE, index % LONGEST_SIDE])).collect()
});

#[derive(Clone)]
pub(super) struct Surroundings<const W: usize> {
    board: Board,
    /// Where a ship may still hide, and the same as a word for each row and each column.
    open: Bitboard<W>,
    rows: [u32; LONGEST_SIDE],
    columns: [u32; LONGEST_SIDE],
    /// For each cell in order, the sum over the closed cells.
    waves: Vec<Waves>,
    layers: Vec<Layers>,
    /// Roughly the chance that a ship of each length is hidden.
    presence: [f32; 4],
}

impl<const W: usize> Surroundings<W> {
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            open: Bitboard::full(board),
            rows: [(1 << board.columns()) - 1; _],
            columns: [(1 << board.rows()) - 1; _],
            waves: vec![[0.0; _]; board.area()],
            layers: vec![[0.0; _]; STRIDE * STRIDE],
            presence: [0.0; _],
        }
    }

    /// Call it once the shortlist is described.
    pub(super) fn update(&mut self, evaluator: &Evaluator<W>, shortlist: &Shortlist<W>) {
        (self.open - evaluator.knowledge.hiding_room()).into_iter().for_each(|cell| self.close(cell));
        self.presence = shortlist.by_length.map(|hidden| hidden.presence());
        let ([two, three, four, _], per_worth) = (self.presence, 0.25 / shortlist.best_worth);
        let columns = self.board.columns();
        for (row, &open) in self.rows[..self.board.rows()].iter().enumerate() {
            let [twos, threes, fours] =
                shortlist.patterns.each_ref().map(|pattern| &pattern.planned.row(row)[..columns]);
            let [wounded, worth] =
                [&evaluator.belief.wounded, &evaluator.worth].map(|plane| &plane.row(row)[..columns]);
            let [one_exit, two_exits] = self.exits(row).map(|cells| cells & open);
            for (column, layers) in
                self.layers[layer_index(Cell::new(row, 0))..][..columns].iter_mut().enumerate()
            {
                *layers = [
                    0.5 * two * twos[column],
                    0.5 * three * threes[column],
                    four * fours[column],
                    0.7 * wounded[column],
                    per_worth * worth[column],
                    0.5 * two * (one_exit >> column & 1) as f32,
                    0.5 * two * (two_exits >> column & 1) as f32,
                    0.0,
                ];
            }
        }
    }

    /// A word for each row.
    pub(super) fn open_rows(&self) -> &[u32] {
        &self.rows[..self.board.rows()]
    }

    /// The cells of a row with one open cell beside them, and those with two.
    fn exits(&self, row: usize) -> [u32; 2] {
        let [above, own, below] =
            [row.wrapping_sub(1), row, row + 1].map(|row| self.open_rows().get(row).map_or(0, |&it| it));
        let (left, right) = (own << 1, own >> 1);
        let (odd, a_pair) = (left ^ right ^ above ^ below, left & right | above & below);
        let twos = (left & right) ^ (above & below) ^ ((left ^ right) & (above ^ below));
        [odd & !a_pair, !odd & twos]
    }

    fn close(&mut self, cell: Cell) {
        self.open -= cell.into();
        self.rows[cell.row()] &= !(1 << cell.column());
        self.columns[cell.column()] &= !(1 << cell.row());
        let first = (LONGEST_SIDE - 1 - cell.row()) * OFFSETS + LONGEST_SIDE - 1 - cell.column();
        for (sums, waves) in self.waves.chunks_mut(self.board.columns()).zip(WAVES[first..].chunks(OFFSETS)) {
            sums.as_flattened_mut().iter_mut().zip(waves.as_flattened()).for_each(|(sum, wave)| *sum += wave);
        }
    }

    #[inline(always)]
    pub(super) fn lines(&self, cell: Cell) -> Lines {
        let (row, column) = (cell.row(), cell.column());
        [open_either_side(self.rows[row], column), open_either_side(self.columns[column], row)]
    }

    /// In the order of the weights' rows. A mirror changes none of them, and a quarter turn only the four from
    /// lattices that are steeper than a diagonal.
    pub(super) fn features(&self, cell: Cell) -> [f32; SURROUNDING_FEATURES] {
        let (row, column) = (cell.row(), cell.column());
        let lines = self.lines(cell);
        let [across, down] = lines.map(|[before, after]| CUTS[before * LONGEST_SIDE + after].as_flattened());
        let cuts: [f32; 12] =
            array::from_fn(|index| self.presence[index % 4] * (across[index] + down[index]));
        let narrowest =
            lines.map(|[before, after]| before.min(2) + after.min(2)).into_iter().fold(4, usize::min);

        let waves = &self.waves[self.board.index(cell)];
        let images = |pick: fn(f32, f32) -> f32| {
            array::from_fn::<_, 4, _>(|index| pick(waves[8 + index], waves[12 + index]))
        };

        let [beside, diagonally, two_away] = [(0, 1), (1, 1), (0, 2)].map(|step| self.around(cell, step));
        let knights = [(1, 2), (2, 1)].map(|step| self.around(cell, step));
        let knights = [0, 1].map(|layer| (knights[0][layer] + knights[1][layer]) / 2.0);

        let edges = [row.min(self.board.rows() - 1 - row), column.min(self.board.columns() - 1 - column)];
        let edges = [0, 1, 2].map(|steps| f32::from(edges[0] == steps) + f32::from(edges[1] == steps));
        concatenate([
            &cuts,
            &waves[..8],
            &images(f32::max),
            &images(f32::min),
            &[beside[0], beside[1], diagonally[0], diagonally[1], two_away[0], two_away[1]],
            &knights,
            &[beside[2], diagonally[2], beside[3], diagonally[3], two_away[4], beside[5], beside[6]],
            &edges,
            &[narrowest as f32 / 4.0, f32::from(narrowest == 0)],
        ])
    }

    /// The sum over the cells at this step from one, turned all four ways.
    #[inline(always)]
    fn around(&self, cell: Cell, (down, right): (usize, usize)) -> Layers {
        let (at, step, turned) = (layer_index(cell), down * STRIDE + right, right * STRIDE - down);
        let [a, b, c, d] = [at + step, at - step, at + turned, at - turned].map(|index| &self.layers[index]);
        array::from_fn(|layer| (a[layer] + b[layer]) + (c[layer] + d[layer]))
    }
}

fn layer_index(cell: Cell) -> usize {
    (cell.row() + MARGIN) * STRIDE + cell.column() + MARGIN
}

/// How far the set bits of a line go on, below one of them and above it.
fn open_either_side(line: u32, at: usize) -> [usize; 2] {
    [(line << (31 - at) << 1).leading_ones() as usize, (line >> at >> 1).trailing_ones() as usize]
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Rules, SMALL, Shot, Volley};

    use super::*;
    use crate::shooters::admiral::model::Formula;

    fn after_misses(board: Board, misses: [Cell; 4]) -> Surroundings<SMALL> {
        let rules = Rules::classic().to_builder().board(board).build().unwrap();
        let (mut evaluator, mut shortlist) = (Evaluator::new(&rules), Shortlist::new(&rules));
        let mut surroundings = Surroundings::new(board);
        for cell in misses {
            evaluator.knowledge.record(Volley::new(&[Shot::miss(cell)], &[]));
            evaluator.update(Formula::FULL, Bitboard::EMPTY, &[]);
            shortlist.update(&evaluator);
            surroundings.update(&evaluator, &shortlist);
        }
        surroundings
    }

    /// The features that differ somewhere on 8x10 once its cells are moved onto another board.
    fn changed_by(image: Board, moved: fn(Cell) -> Cell) -> Vec<usize> {
        let board = Board::new(8, 10).unwrap();
        let misses = [(0, 9), (3, 4), (4, 6), (7, 1)].map(|(row, column)| Cell::new(row, column));
        let (one, other) = (after_misses(board, misses), after_misses(image, misses.map(moved)));
        let gap = |cell, index: usize| one.features(cell)[index] - other.features(moved(cell))[index];
        (0..SURROUNDING_FEATURES)
            .filter(|&index| board.cells().any(|cell| gap(cell, index).abs() > 1e-4))
            .collect()
    }

    #[test]
    fn a_mirror_changes_no_feature_and_a_quarter_turn_only_the_steep_lattices() {
        let (wide, tall) = (Board::new(8, 10).unwrap(), Board::new(10, 8).unwrap());
        assert_eq!(changed_by(wide, |cell| Cell::new(cell.row(), 9 - cell.column())), [0; 0]);
        assert_eq!(changed_by(tall, |cell| Cell::new(cell.column(), 7 - cell.row())), [22, 23, 26, 27]);
    }

    #[test]
    fn the_exits_are_those_of_a_plain_count() {
        let board = Board::new(8, 10).unwrap();
        let surroundings =
            after_misses(board, [(0, 1), (1, 2), (2, 1), (7, 8)].map(|(row, column)| Cell::new(row, column)));
        for cell in board.cells() {
            let exits = (Bitboard::from(cell).neighbours() & surroundings.open).count();
            assert_eq!(
                surroundings.exits(cell.row()).map(|it| it >> cell.column() & 1 == 1),
                [exits == 1, exits == 2],
                "{cell}"
            );
        }
    }

    #[test]
    fn a_shot_that_parts_a_line_evenly_leaves_no_cell_to_spare() {
        assert_eq!(open_either_side(0b01_1111_0110, 6), [2, 2]);
        // Those five cells needed a shot for a ship of 3, 4 or 5. A ship of 2 still needs one in each part.
        let [saves, exact, _] = CUTS[2 * LONGEST_SIDE + 2];
        assert_eq!((saves, exact), ([0.0, 0.5, 0.5, 0.5], [0.0, 2.0 / 3.0, 0.0, 0.0]));
    }
}
