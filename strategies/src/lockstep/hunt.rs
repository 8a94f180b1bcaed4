//! `random`, `hunt-target` and `parity`.

use gunnery_engine::{Board, Cell, Rules};

use super::{
    bits::{Bits, kernel},
    grid::Grid,
    referee::Volley,
    shooter::LaneShooter,
    view::View,
};
use crate::textbook::on_lattice;

pub(super) struct Random;

impl<B: Bits> LaneShooter<B> for Random {
    fn restart(&mut self, _: B) {}

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, _: &mut B) -> &'a Grid<B> {
        untried
    }

    fn hear(&mut self, _: &Volley<'_, B>) {}
}

/// Fires beside any hit, or else hunts on a fixed lattice.
pub(super) struct Hunter<B> {
    hits: Grid<B>,
    lattice: Grid<B>,
    choice: Grid<B>,
}

impl<B: Bits> Hunter<B> {
    /// A spacing of 1 is `hunt-target`, and 2 is `parity`.
    pub(super) fn new(rules: &Rules, bits: B, spacing: usize) -> Self {
        let empty = Grid::empty(rules.board(), bits);
        Self { hits: empty.clone(), lattice: lattice(rules.board(), bits, spacing), choice: empty }
    }
}

impl<B: Bits> LaneShooter<B> for Hunter<B> {
    fn restart(&mut self, lanes: B) {
        kernel!(lanes, self.hits.clear(lanes));
    }

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, &mut lanes: &mut B) -> &'a Grid<B> {
        kernel!(lanes, {
            let span = untried.span();
            let (untried, choice) = (untried.cells(span), self.choice.cells_mut(span));
            let (up, down) = (self.hits.shifted(span, -1, 0), self.hits.shifted(span, 1, 0));
            let (left, right) = (self.hits.shifted(span, 0, -1), self.hits.shifted(span, 0, 1));
            let mut found = lanes.zeros();
            for i in 0..span {
                choice[i] = untried[i] & (up[i] | down[i] | left[i] | right[i]);
                found |= choice[i];
            }
            let empty = fall_back(choice, lanes & !found, untried, self.lattice.cells(span));
            fall_back(choice, empty, untried, untried);
        });
        &self.choice
    }

    fn hear(&mut self, volley: &Volley<'_, B>) {
        for shot in volley.shots {
            kernel!(shot.hit, self.hits.insert(&shot.cell, shot.hit));
        }
    }
}

/// Follows lines, stops at a sinking, and may hunt on the lattice of the smallest ship afloat.
pub(super) struct SmartHunter<B> {
    view: View<B>,
    /// Each ship length with its lattice, shortest first; empty for `hunt-target`.
    lattices: Vec<(usize, Grid<B>)>,
    unknown: Grid<B>,
    beside: Grid<B>,
    choice: Grid<B>,
}

impl<B: Bits> SmartHunter<B> {
    pub(super) fn new(rules: &Rules, bits: B, on_lattices: bool) -> Self {
        let used = |&length: &usize| on_lattices && rules.kinds().iter().any(|kind| kind.length() == length);
        let lattices =
            (1..=Board::MAX_SIDE).filter(used).map(|length| (length, lattice(rules.board(), bits, length)));
        let empty = || Grid::empty(rules.board(), bits);
        let view = View::new(rules, bits, false);
        Self { view, lattices: lattices.collect(), unknown: empty(), beside: empty(), choice: empty() }
    }
}

impl<B: Bits> LaneShooter<B> for SmartHunter<B> {
    fn restart(&mut self, lanes: B) {
        self.view.restart(lanes);
    }

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, &mut lanes: &mut B) -> &'a Grid<B> {
        kernel!(lanes, {
            let (known, span) = (&self.view.known, untried.span());
            let (untried, room, open) = (untried.cells(span), known.room.cells(span), &known.open);
            let (unknown, beside) = (self.unknown.cells_mut(span), self.beside.cells_mut(span));
            let choice = self.choice.cells_mut(span);
            let (up, up_2) = (open.shifted(span, -1, 0), open.shifted(span, -2, 0));
            let (down, down_2) = (open.shifted(span, 1, 0), open.shifted(span, 2, 0));
            let (left, left_2) = (open.shifted(span, 0, -1), open.shifted(span, 0, -2));
            let (right, right_2) = (open.shifted(span, 0, 1), open.shifted(span, 0, 2));
            let mut found = lanes.zeros();
            for i in 0..span {
                let ends = (up[i] & up_2[i])
                    | (down[i] & down_2[i])
                    | (left[i] & left_2[i])
                    | (right[i] & right_2[i]);
                beside[i] = up[i] | down[i] | left[i] | right[i];
                unknown[i] = untried[i] & room[i];
                choice[i] = unknown[i] & ends;
                found |= choice[i];
            }
            let mut empty = fall_back(choice, lanes & !found, unknown, beside);
            let mut shorter = lanes.zeros();
            for (length, lattice) in &self.lattices {
                let mut smallest = lanes.zeros();
                for kind in known.rules.kinds().iter().filter(|kind| kind.length() == *length) {
                    smallest |= known.afloat[kind.index()].some() & !shorter;
                }
                shorter |= smallest;
                empty =
                    (empty & !smallest) | fall_back(choice, empty & smallest, unknown, lattice.cells(span));
            }
            let empty = fall_back(choice, empty, unknown, unknown);
            fall_back(choice, empty, untried, untried);
        });
        &self.choice
    }

    fn hear(&mut self, volley: &Volley<'_, B>) {
        self.view.hear(volley);
    }
}

/// [`Bitboard::or`](gunnery_engine::Bitboard::or): in the `empty` lanes, chooses the cells that are in both sets.
/// Returns the lanes that are still empty.
#[inline(always)]
fn fall_back<B: Bits>(choice: &mut [B], empty: B, one: &[B], other: &[B]) -> B {
    let mut found = empty.zeros();
    if empty.any() {
        for ((choice, &one), &other) in choice.iter_mut().zip(one).zip(other) {
            *choice |= empty & one & other;
            found |= one & other;
        }
    }
    empty & !found
}

/// The same lattice in every lane.
pub(super) fn lattice<B: Bits>(board: Board, bits: B, length: usize) -> Grid<B> {
    let mut grid = Grid::empty(board, bits);
    for cell in board.cells().filter(|&cell: &Cell| on_lattice(cell, length)) {
        grid.row_mut(cell.row())[cell.column()] = bits.ones();
    }
    grid
}
