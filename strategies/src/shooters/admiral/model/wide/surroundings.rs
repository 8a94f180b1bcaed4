//! The open water round a cell, further out than `admiral`'s features see.

use std::{array, ops::Add};

use gunnery_engine::{Bitboard, Board, Cell};

use super::{
    cuts::Cut,
    waves::{ByLattice, SYMMETRIC_WAVES, Waves},
};
use crate::shooters::admiral::model::{evaluator::Evaluator, features::concatenate, shortlist::Shortlist};

pub(super) const SURROUNDING_FEATURES: usize = 48;
/// The zeros round the board in [`Surroundings::layers`], which a knight's move does not pass.
const MARGIN: usize = 2;

/// The open cells before and after a shot, along its row and along its column.
pub(super) type Lines = [[usize; 2]; 2];

/// What one cell adds to the features of the cells near it. Aligned, so that no load spans two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Layers {
    /// How surely it is in the pattern for a ship of each length.
    planned_two: f32,
    planned_three: f32,
    planned_four: f32,
    wounded_chance: f32,
    worth: f32,
    /// Whether a ship of two on it has one way to lie, or two.
    one_exit: f32,
    two_exits: f32,
}

impl Add for Layers {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            planned_two: self.planned_two + other.planned_two,
            planned_three: self.planned_three + other.planned_three,
            planned_four: self.planned_four + other.planned_four,
            wounded_chance: self.wounded_chance + other.wounded_chance,
            worth: self.worth + other.worth,
            one_exit: self.one_exit + other.one_exit,
            two_exits: self.two_exits + other.two_exits,
        }
    }
}

/// A mirror changes none of them, and a quarter turn only those of the lattices that are steeper than a diagonal.
pub(super) struct SurroundingFeatures {
    /// The sum for the cell's row and its column.
    cut: Cut,
    symmetric_waves: [f32; SYMMETRIC_WAVES],
    /// Of each lattice and its mirror image.
    stronger_lattices: ByLattice,
    weaker_lattices: ByLattice,
    /// Sums over the cells this far away.
    beside: Layers,
    diagonally: Layers,
    two_steps_away: Layers,
    a_knights_move_away: Layers,
    /// The axes along which the nearest edge is 0, 1 and 2 steps away.
    edges: [f32; 3],
    /// The open cells within two steps, along the line that has fewer.
    narrowest_line: usize,
}

impl SurroundingFeatures {
    /// In the order of the weights' rows.
    #[inline(always)]
    pub(super) fn inputs(&self) -> [f32; SURROUNDING_FEATURES] {
        let Self { beside, diagonally, two_steps_away, a_knights_move_away, .. } = self;
        let Cut { saved_shots, exact_parts, stranded_cells } = self.cut;
        concatenate([
            [saved_shots, exact_parts, stranded_cells].as_flattened(),
            &self.symmetric_waves,
            &self.stronger_lattices,
            &self.weaker_lattices,
            &[
                beside.planned_two,
                beside.planned_three,
                diagonally.planned_two,
                diagonally.planned_three,
                two_steps_away.planned_two,
                two_steps_away.planned_three,
                a_knights_move_away.planned_two / 2.0,
                a_knights_move_away.planned_three / 2.0,
                beside.planned_four,
                diagonally.planned_four,
                beside.wounded_chance,
                diagonally.wounded_chance,
                two_steps_away.worth,
                beside.one_exit,
                beside.two_exits,
            ],
            &self.edges,
            &[self.narrowest_line as f32 / 4.0, f32::from(self.narrowest_line == 0)],
        ])
    }
}

#[derive(Clone)]
pub(super) struct Surroundings<const W: usize> {
    board: Board,
    /// Where a ship may still hide, and the same as a word for each row and each column.
    open: Bitboard<W>,
    rows: [u32; Board::MAX_SIDE],
    columns: [u32; Board::MAX_SIDE],
    waves: Waves,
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
            waves: Waves::new(board),
            layers: vec![Layers::default(); (board.rows() + 2 * MARGIN) * (board.columns() + 2 * MARGIN)],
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
            let first = self.padded_index(Cell::new(row, 0));
            for (column, layers) in self.layers[first..][..columns].iter_mut().enumerate() {
                *layers = Layers {
                    planned_two: 0.5 * two * twos[column],
                    planned_three: 0.5 * three * threes[column],
                    planned_four: four * fours[column],
                    wounded_chance: 0.7 * wounded[column],
                    worth: per_worth * worth[column],
                    one_exit: 0.5 * two * (one_exit >> column & 1) as f32,
                    two_exits: 0.5 * two * (two_exits >> column & 1) as f32,
                };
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
        self.waves.close(cell);
    }

    #[inline(always)]
    pub(super) fn lines(&self, cell: Cell) -> Lines {
        let (row, column) = (cell.row(), cell.column());
        [open_either_side(self.rows[row], column), open_either_side(self.columns[column], row)]
    }

    #[inline(always)]
    pub(super) fn features(&self, cell: Cell) -> SurroundingFeatures {
        let [row_line, column_line] = self.lines(cell);
        let (across, down) = (Cut::between(row_line), Cut::between(column_line));
        let both = |across: [f32; 4], down: [f32; 4]| {
            array::from_fn(|length| self.presence[length] * (across[length] + down[length]))
        };
        let within_two = |[before, after]: [usize; 2]| before.min(2) + after.min(2);
        let rows_to_edge = cell.row().min(self.board.rows() - 1 - cell.row());
        let columns_to_edge = cell.column().min(self.board.columns() - 1 - cell.column());
        SurroundingFeatures {
            cut: Cut {
                saved_shots: both(across.saved_shots, down.saved_shots),
                exact_parts: both(across.exact_parts, down.exact_parts),
                stranded_cells: both(across.stranded_cells, down.stranded_cells),
            },
            symmetric_waves: self.waves.symmetric(cell),
            stronger_lattices: self.waves.lattices(cell, f32::max),
            weaker_lattices: self.waves.lattices(cell, f32::min),
            beside: self.around(cell, 0, 1),
            diagonally: self.around(cell, 1, 1),
            two_steps_away: self.around(cell, 0, 2),
            a_knights_move_away: self.around(cell, 1, 2) + self.around(cell, 2, 1),
            edges: [0, 1, 2]
                .map(|steps| f32::from(rows_to_edge == steps) + f32::from(columns_to_edge == steps)),
            narrowest_line: within_two(row_line).min(within_two(column_line)),
        }
    }

    /// The sum over the cells at this step from one, turned all four ways.
    #[inline(always)]
    fn around(&self, cell: Cell, down: usize, right: usize) -> Layers {
        let stride = self.board.columns() + 2 * MARGIN;
        let (at, step, turned) = (self.padded_index(cell), down * stride + right, right * stride - down);
        (self.layers[at + step] + self.layers[at - step])
            + (self.layers[at + turned] + self.layers[at - turned])
    }

    #[inline(always)]
    fn padded_index(&self, cell: Cell) -> usize {
        (cell.row() + MARGIN) * (self.board.columns() + 2 * MARGIN) + cell.column() + MARGIN
    }
}

/// How far the set bits of a line go on, below one of them and above it.
#[inline(always)]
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

    /// Whether the chosen features differ somewhere on 8x10 once its cells are moved onto another board.
    fn is_changed_by(
        image: Board,
        moved: fn(Cell) -> Cell,
        chosen: fn(SurroundingFeatures) -> SurroundingFeatures,
    ) -> bool {
        let board = Board::new(8, 10).unwrap();
        let misses = [(0, 9), (3, 4), (4, 6), (7, 1)].map(|(row, column)| Cell::new(row, column));
        let (one, other) = (after_misses(board, misses), after_misses(image, misses.map(moved)));
        board.cells().any(|cell| {
            let [one, other] =
                [one.features(cell), other.features(moved(cell))].map(|all| chosen(all).inputs());
            one.into_iter().zip(other).any(|(one, other)| (one - other).abs() > 1e-4)
        })
    }

    fn without_steep_lattices(mut features: SurroundingFeatures) -> SurroundingFeatures {
        for [_, _, steep @ ..] in [&mut features.stronger_lattices, &mut features.weaker_lattices] {
            steep.fill(0.0);
        }
        features
    }

    #[test]
    fn a_mirror_changes_no_feature_and_a_quarter_turn_only_the_steep_lattices() {
        let (wide, tall) = (Board::new(8, 10).unwrap(), Board::new(10, 8).unwrap());
        let mirrored = |cell: Cell| Cell::new(cell.row(), 9 - cell.column());
        let turned = |cell: Cell| Cell::new(cell.column(), 7 - cell.row());
        assert!(!is_changed_by(wide, mirrored, |all| all));
        assert!(is_changed_by(tall, turned, |all| all));
        assert!(!is_changed_by(tall, turned, without_steep_lattices));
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
    fn a_line_ends_at_the_first_closed_cell_on_each_side() {
        assert_eq!(open_either_side(0b01_1111_0110, 6), [2, 2]);
    }
}
