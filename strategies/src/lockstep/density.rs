//! `density`: flag each place that counts, add up the flags over each cell, and keep the highest.

use gunnery_engine::{Board, Rules, Turns};

use super::{
    bits::{Bits, kernel},
    flags::{Conditions, Flags},
    grid::Grid,
    hunt::lattice,
    number::Binary,
    referee::Volley,
    shooter::LaneShooter,
    view::View,
};
use crate::textbook::VolleyPlan;

/// The binary digits of a cell's count: enough for the usual fleets, and enough for any.
const FEW_DIGITS: usize = 6;
const MOST_DIGITS: usize = 11;

pub(super) struct Density<B> {
    board: Board,
    view: View<B>,
    spreads: bool,
    /// The lanes that count only places through an open hit, and through two.
    ///
    /// The plain form tries each number of hits in turn. Here a lane keeps its last number as a guess; if that
    /// leaves no place, it lowers the guess and skips a step, which is far cheaper than trying all three.
    one_hit: B,
    two_hits: B,
    flags: Flags<B>,
    /// The count for each cell, in so many digits.
    counts: Vec<B>,
    digits: usize,
    checkerboard: Grid<B>,
    best: Grid<B>,
}

impl<B: Bits> Density<B> {
    pub(super) fn new(rules: &Rules, bits: B, plan: VolleyPlan) -> Self {
        let (board, flags) = (rules.board(), Flags::new(rules, bits));
        let digits = if flags.most_over_a_cell() < 1 << FEW_DIGITS { FEW_DIGITS } else { MOST_DIGITS };
        let best = Grid::empty(board, bits);
        Self {
            board,
            view: View::new(rules, bits, true),
            spreads: plan == VolleyPlan::Spread && rules.turns() == Turns::Salvo,
            one_hit: bits.zeros(),
            two_hits: bits.zeros(),
            flags,
            counts: vec![bits.zeros(); best.span() * digits],
            digits,
            checkerboard: lattice(board, bits, 2),
            best,
        }
    }

    /// Keeps the untried cells with the highest count, and returns the lanes where that is not 0.
    #[inline(always)]
    fn find_best<const D: usize>(&mut self, untried: &Grid<B>) -> B {
        let (span, columns, zeros) = (untried.span(), self.board.columns(), self.one_hit.zeros());
        let counts = &mut self.counts.as_chunks_mut::<D>().0[..span];
        let mut highest = Binary::<B, D>::zero(zeros);
        for (row, (counts, untried)) in
            counts.chunks_exact_mut(untried.stride()).zip(untried.rows(columns)).enumerate()
        {
            count_row(&self.flags, row, &mut counts[..columns]);
            for (&count, &untried) in counts.iter().zip(untried) {
                highest.raise(untried, &Binary(count));
            }
        }

        let (untried, checkerboard) = (untried.cells(span), self.checkerboard.cells(span));
        let (best, mut on_checkerboard) = (self.best.cells_mut(span), zeros);
        for i in 0..span {
            best[i] = untried[i] & !highest.differs(&Binary(counts[i]));
            on_checkerboard |= best[i] & checkerboard[i];
        }
        for i in 0..span {
            best[i] &= checkerboard[i] | !on_checkerboard;
        }
        !highest.equals(0)
    }
}

/// Adds up the flags over each cell of a row, eight runs at a time.
#[inline(always)]
fn count_row<B: Bits, const D: usize>(flags: &Flags<B>, row: usize, counts: &mut [[B; D]]) {
    let (columns, zero) = (counts.len(), Binary::<B, D>::zero(counts[0][0]));
    let (eights, odd) = flags.over(row).as_chunks::<2>();
    if let [four] = odd {
        let runs = flags.runs(*four, columns);
        for (column, digits) in (0..columns).zip(&mut *counts) {
            let mut count = zero;
            count.add_four(at(runs, column));
            *digits = count.0;
        }
    } else {
        counts.fill(zero.0);
    }
    for &[first, second] in eights {
        let (first, second) = (flags.runs(first, columns), flags.runs(second, columns));
        for (column, digits) in (0..columns).zip(&mut *counts) {
            let mut count = Binary(*digits);
            count.add_eight(at(first, column), at(second, column));
            *digits = count.0;
        }
    }
}

#[inline(always)]
fn at<B: Bits>([a, b, c, d]: [&[B]; 4], column: usize) -> [B; 4] {
    [a[column], b[column], c[column], d[column]]
}

impl<B: Bits> LaneShooter<B> for Density<B> {
    fn restart(&mut self, lanes: B) {
        self.view.restart(lanes);
        kernel!(lanes, (self.one_hit, self.two_hits) = (self.one_hit & !lanes, self.two_hits & !lanes));
    }

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, ready: &mut B) -> &'a Grid<B> {
        let lanes = *ready;
        kernel!(lanes, {
            let keeps_pending = if self.spreads { self.two_hits } else { lanes.ones() };
            let conditions =
                Conditions { none_needed: !self.one_hit, one_needed: !self.two_hits, keeps_pending };
            self.flags.update(&self.view.known, untried, &conditions);
        });
        let counted = match self.digits {
            FEW_DIGITS => kernel!(lanes, self.find_best::<FEW_DIGITS>(untried)),
            _ => kernel!(lanes, self.find_best::<MOST_DIGITS>(untried)),
        };
        kernel!(lanes, {
            let guessed_wrong = lanes & self.one_hit & !counted;
            self.one_hit &= self.two_hits | !guessed_wrong;
            self.two_hits &= !guessed_wrong;
            *ready ^= guessed_wrong;
        });
        &self.best
    }

    fn hear(&mut self, volley: &Volley<'_, B>) {
        self.view.hear(volley);
        // Only a hit can bring more hits under one place.
        kernel!(self.one_hit, {
            let (mut hit, mut one, mut two) =
                (self.one_hit.zeros(), self.one_hit.zeros(), self.one_hit.zeros());
            for shot in volley.shots {
                hit |= shot.hit;
            }
            for &open in self.view.known.open.cells(self.best.span()) {
                two |= one & open;
                one |= open;
            }
            (self.one_hit, self.two_hits) = (hit.select(one, self.one_hit), hit.select(two, self.two_hits));
        });
    }
}
