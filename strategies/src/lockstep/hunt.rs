//! `random`, `hunt-target` and `parity`.

use gunnery_engine::{Board, Cell, Kind, Rules, Wrecks};

use super::{
    bits::{Bits, kernel, unrolled},
    grid::{Block, Grid, meet},
    referee::{Shot, Volley},
    shooter::LaneShooter,
    view::View,
};
use crate::textbook::{lattice_spacing, on_lattice};

pub(super) struct Random;

impl<B: Bits> LaneShooter<B> for Random {
    fn restart(&mut self, _: B) {}

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, _: &mut B) -> &'a Grid<B> {
        untried
    }

    fn hear(&mut self, _: &Volley<'_, B>) {}
}

/// Fires beside any hit, or else hunts: `hunt-target` anywhere, and `parity` on a checkerboard.
pub(super) struct Hunter<B, const PARITY: bool> {
    beside_hits: Grid<B>,
    /// Where wrecks are shown, the hits that are on none.
    open_hits: Option<Grid<B>>,
    /// The lanes with an untried cell beside a hit. In Salvo it is known only for a volley's first shot.
    chasing: Option<B>,
    choice: Grid<B>,
    scratch: Block<B>,
}

impl<B: Bits, const PARITY: bool> Hunter<B, PARITY> {
    pub(super) fn new(rules: &Rules, bits: B) -> Self {
        let empty = Grid::empty(rules.board(), bits);
        Self {
            beside_hits: empty.clone(),
            open_hits: (rules.wrecks() == Wrecks::Shown).then(|| empty.clone()),
            chasing: None,
            choice: empty,
            scratch: Block::empty(rules.board(), bits),
        }
    }
}

impl<B: Bits, const PARITY: bool> LaneShooter<B> for Hunter<B, PARITY> {
    fn restart(&mut self, lanes: B) {
        kernel!(lanes, {
            self.beside_hits.clear(lanes);
            if let Some(open_hits) = &mut self.open_hits {
                open_hits.clear(lanes);
            }
            self.chasing = self.chasing.map(|chasing| chasing & !lanes);
        });
    }

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, &mut lanes: &mut B) -> &'a Grid<B> {
        kernel!(lanes, {
            let (span, mut found) = (untried.span(), lanes.zeros());
            let chasing = match self.chasing.take() {
                Some(chasing) => chasing,
                None => meet(untried.cells(span), self.beside_hits.cells(span)),
            };
            unrolled!(columns = self.scratch.columns.len(), {
                // The lanes that hunt in this row's even columns, and in its odd ones.
                let mut hunting = [!chasing, (!chasing).when(!PARITY)];
                let rows = untried.rows(columns).zip(self.beside_hits.rows(columns));
                for ((untried, beside_hits), choice) in rows.zip(self.choice.rows_mut(columns)) {
                    for column in 0..columns {
                        choice[column] = untried[column] & (beside_hits[column] | hunting[column % 2]);
                        found |= choice[column];
                    }
                    hunting = [hunting[1], hunting[0]];
                }
            });
            if PARITY {
                fall_back(self.choice.cells_mut(span), lanes & !found, [untried.cells(span)]);
            }
        });
        &self.choice
    }

    fn hear(&mut self, volley: &Volley<'_, B>) {
        if let Some(open_hits) = &mut self.open_hits {
            self.chasing = None;
            return kernel!(self.scratch.rows[0], follow_open_hits(volley, open_hits, &mut self.beside_hits));
        }
        for Shot { cell, hit, .. } in volley.shots {
            let Self { beside_hits, scratch, .. } = self;
            self.chasing =
                Some(kernel!(*hit, beside_hits.insert_neighbours(cell, *hit, volley.untried, scratch)));
        }
    }
}

/// Adds a volley's hits and takes out its wrecks, and then finds the neighbours of those that are left.
#[inline(always)]
fn follow_open_hits<B: Bits>(volley: &Volley<'_, B>, open: &mut Grid<B>, beside: &mut Grid<B>) {
    for shot in volley.shots {
        open.insert(&shot.cell, shot.hit);
    }
    for wreck in volley.wrecks {
        open.remove(wreck, wreck.rows[0].ones());
    }
    let span = open.span();
    let (up, down) = (open.shifted(span, -1, 0), open.shifted(span, 1, 0));
    let (left, right) = (open.shifted(span, 0, -1), open.shifted(span, 0, 1));
    let (beside, untried) = (beside.cells_mut(span), volley.untried.cells(span));
    for i in 0..span {
        beside[i] = untried[i] & (up[i] | down[i] | left[i] | right[i]);
    }
}

/// Follows lines, stops at a sinking, and may hunt on the lattice of the smallest ship afloat.
pub(super) struct SmartHunter<B> {
    view: View<B>,
    /// Each lattice with the kinds whose sparsest it is, densest first; empty for `hunt-target`.
    lattices: Vec<(Vec<Kind>, Grid<B>)>,
    beside: Grid<B>,
    choice: Grid<B>,
}

impl<B: Bits> SmartHunter<B> {
    pub(super) fn new(rules: &Rules, bits: B, on_lattices: bool) -> Self {
        let lattices = (1..=Board::MAX_SIDE).filter(|_| on_lattices).filter_map(|spacing| {
            let crosses = |&kind: &Kind| lattice_spacing(rules.forms(kind)) == spacing;
            let kinds: Vec<_> = rules.kinds().iter().copied().filter(crosses).collect();
            (!kinds.is_empty()).then(|| (kinds, lattice(rules.board(), bits, spacing)))
        });
        let empty = || Grid::empty(rules.board(), bits);
        let view = View::new(rules, bits, false);
        Self { view, lattices: lattices.collect(), beside: empty(), choice: empty() }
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
            let (beside, choice) = (self.beside.cells_mut(span), self.choice.cells_mut(span));
            let (up, up_2) = (open.shifted(span, -1, 0), open.shifted(span, -2, 0));
            let (down, down_2) = (open.shifted(span, 1, 0), open.shifted(span, 2, 0));
            let (left, left_2) = (open.shifted(span, 0, -1), open.shifted(span, 0, -2));
            let (right, right_2) = (open.shifted(span, 0, 1), open.shifted(span, 0, 2));
            let (mut has_end, mut has_neighbour) = (lanes.zeros(), lanes.zeros());
            for i in 0..span {
                let unknown = untried[i] & room[i];
                let ends = (up[i] & up_2[i])
                    | (down[i] & down_2[i])
                    | (left[i] & left_2[i])
                    | (right[i] & right_2[i]);
                let neighbours = up[i] | down[i] | left[i] | right[i];
                (choice[i], beside[i]) = (unknown & ends, unknown & neighbours);
                (has_end, has_neighbour) =
                    (has_end | (unknown & ends), has_neighbour | (unknown & neighbours));
            }
            let hunting = lanes & !has_neighbour;
            let (anywhere, mut found) = (hunting.when(self.lattices.is_empty()), lanes.zeros());
            for i in 0..span {
                choice[i] |= (beside[i] & !has_end) | (untried[i] & room[i] & anywhere);
                found |= choice[i];
            }
            let (mut empty, mut shorter) = (lanes & !found, lanes.zeros());
            for (kinds, lattice) in &self.lattices {
                let mut smallest = lanes.zeros();
                for kind in kinds {
                    smallest |= known.afloat[kind.index()].some() & !shorter;
                }
                shorter |= smallest;
                empty = (empty & !smallest)
                    | fall_back(choice, empty & smallest, [untried, room, lattice.cells(span)]);
            }
            let empty = fall_back(choice, empty, [untried, room]);
            fall_back(choice, empty, [untried]);
        });
        &self.choice
    }

    fn hear(&mut self, volley: &Volley<'_, B>) {
        self.view.hear(volley);
    }
}

/// [`Bitboard::or`](gunnery_engine::Bitboard::or): in the `empty` lanes, chooses the cells that are in all the sets.
/// Returns the lanes that are still empty.
#[inline(always)]
fn fall_back<B: Bits, const N: usize>(choice: &mut [B], empty: B, sets: [&[B]; N]) -> B {
    let mut found = empty.zeros();
    if empty.any() {
        let sets = sets.map(|set| &set[..choice.len()]);
        for (i, choice) in choice.iter_mut().enumerate() {
            let mut chosen = empty;
            for set in sets {
                chosen &= set[i];
            }
            *choice |= chosen;
            found |= chosen;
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
