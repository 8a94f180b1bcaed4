//! The referee's copy of a fleet with shapes. Rows and columns alone do not say where such a ship lies, so each has a grid.

use gunnery_engine::Rules;

use super::{
    bits::Bits,
    grid::{Block, Grid, meet},
    packed_games::PackedGames,
};

pub(super) struct ShapedFleet<B> {
    ships: Vec<Grid<B>>,
    row: Vec<B>,
}

impl<B: Bits> ShapedFleet<B> {
    pub(super) fn new(rules: &Rules, bits: B) -> Self {
        let ships = vec![Grid::empty(rules.board(), bits); rules.ships().len()];
        Self { ships, row: bits.zeroed_vec(rules.board().columns()) }
    }

    /// Lays the ships of some lanes, from the bits of their [`PackedGames`] words.
    #[inline(always)]
    pub(super) fn restart(&mut self, rules: &Rules, lanes: B, game: &[B]) {
        let board = rules.board();
        for (ship, (cells, &kind)) in self.ships.iter_mut().zip(rules.ships()).enumerate() {
            let (rows, rest) = game[PackedGames::ship_offset(rules, ship)..].split_at(board.rows());
            let (columns, forms) = rest.split_at(board.columns());
            cells.clear(lanes);
            for (form, &has_form) in rules.forms(kind).iter().zip(forms) {
                for cell in form.cells() {
                    for (row, &in_row) in (cell.row()..board.rows()).zip(rows) {
                        let lanes = lanes & has_form & in_row;
                        for (cell, &in_column) in
                            cells.row_mut(row).iter_mut().skip(cell.column()).zip(columns)
                        {
                            *cell |= lanes & in_column;
                        }
                    }
                }
            }
        }
    }

    /// Writes, for each ship, the lanes where a shot hits it.
    #[inline(always)]
    pub(super) fn find_hits(&mut self, shot: &Block<B>, hits: &mut [B]) {
        for (cells, hit) in self.ships.iter().zip(hits) {
            cells.read_row(&shot.rows, &mut self.row);
            *hit = meet(&self.row, &shot.columns);
        }
    }
}
