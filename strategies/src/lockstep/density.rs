//! `density`: count the places over each cell, and keep the highest.

use gunnery_engine::{Rules, Turns};

use super::{
    best::{RUN, keep_highest},
    bits::{Bits, kernel},
    flags::{Conditions, Flags},
    grid::Grid,
    hunt::lattice,
    known::Known,
    referee::Volley,
    shooter::LaneShooter,
    short_fleet::{self, ShortFleet},
    view::View,
};
use crate::textbook::{MOST_HITS_ON_A_LINE, MOST_HITS_ON_A_SHAPE, VolleyPlan};

/// The binary digits of a cell's count: enough for the usual fleets, and enough for any lines.
const FEW_DIGITS: usize = short_fleet::DIGITS;
pub(super) const MOST_DIGITS: usize = 11;

pub(super) struct Density<B> {
    view: View<B>,
    /// If a volley is spread, the room that its pending shots leave.
    untested_room: Option<Grid<B>>,
    /// The lanes that count only places through an open hit, through two, and so on.
    ///
    /// The plain form tries each number of hits in turn. Here a lane keeps its last number as a guess; if that
    /// leaves no place, it lowers the guess and skips a step, which is far cheaper than trying them all.
    needs: [B; MOST_HITS_ON_A_SHAPE],
    counter: Counter<B>,
    /// The count for each cell, in so many digits.
    counts: Vec<B>,
    digits: usize,
    checkerboard: Grid<B>,
    best: Grid<B>,
}

/// The ways to count places, which give the same counts.
enum Counter<B> {
    Short(ShortFleet),
    Any(Flags<B>),
}

impl<B: Bits> Density<B> {
    pub(super) fn new(rules: &Rules, bits: B, plan: VolleyPlan) -> Self {
        let board = rules.board();
        let counter =
            ShortFleet::new(rules).map_or_else(|| Counter::Any(Flags::new(rules, bits)), Counter::Short);
        let digits = match &counter {
            Counter::Any(flags) if flags.most_over_a_cell() >= 1 << FEW_DIGITS => MOST_DIGITS,
            _ => FEW_DIGITS,
        };
        let spreads = plan == VolleyPlan::Spread && rules.turns() == Turns::Salvo;
        let best = Grid::empty(board, bits);
        Self {
            view: View::new(rules, bits, true),
            untested_room: spreads.then(|| best.clone()),
            needs: [bits.zeros(); _],
            counter,
            counts: bits.zeroed_vec(best.span().next_multiple_of(RUN) * digits),
            digits,
            checkerboard: lattice(board, bits, 2),
            best,
        }
    }

    /// Counts the places over each cell.
    fn count(&mut self, untried: &Grid<B>) {
        let (known, bits) = (&self.view.known, self.needs[0]);
        let [one, two, three, four] = self.needs;
        let conditions = kernel!(bits, Conditions([!one, !two, !three, !four]));
        if let Some(room) = &mut self.untested_room {
            kernel!(bits, leave_out_pending(known, untried, two, room));
        }
        let (room, counts) = (self.untested_room.as_ref().unwrap_or(&known.room), &mut self.counts);
        match &mut self.counter {
            Counter::Short(fleet) => {
                let counts = counts.as_chunks_mut().0;
                match (known.rules.answers().names_hits(), fleet.has_six()) {
                    (true, true) => {
                        kernel!(bits, fleet.count::<B, true, true>(known, room, &conditions, counts))
                    }
                    (true, false) => {
                        kernel!(bits, fleet.count::<B, true, false>(known, room, &conditions, counts))
                    }
                    (false, true) => {
                        kernel!(bits, fleet.count::<B, false, true>(known, room, &conditions, counts))
                    }
                    (false, false) => {
                        kernel!(bits, fleet.count::<B, false, false>(known, room, &conditions, counts))
                    }
                }
            }
            Counter::Any(flags) => {
                kernel!(bits, flags.update(known, room, &conditions));
                match self.digits {
                    FEW_DIGITS => kernel!(bits, flags.count::<FEW_DIGITS>(counts.as_chunks_mut().0)),
                    _ => kernel!(bits, flags.count::<MOST_DIGITS>(counts.as_chunks_mut().0)),
                }
            }
        }
    }

    /// Raises the guess to the number of open hits where a volley hit. Nothing else brings more hits under one place.
    #[inline(always)]
    fn guess_again<const MOST: usize>(&mut self, volley: &Volley<'_, B>) {
        let (mut hit, mut more_than) = (self.needs[0].zeros(), [self.needs[0].zeros(); MOST]);
        for shot in volley.shots {
            hit |= shot.hit;
        }
        for &open in self.view.known.open.cells(self.best.span()) {
            for count in (1..MOST).rev() {
                more_than[count] |= more_than[count - 1] & open;
            }
            more_than[0] |= open;
        }
        for (needs, &more) in self.needs.iter_mut().zip(&more_than) {
            *needs = hit.select(more, *needs);
        }
    }

    /// Keeps the untried cells with the highest count, and returns the lanes where that is not 0.
    #[inline(always)]
    fn find_best<const D: usize>(&mut self, untried: &Grid<B>) -> B {
        let (span, counts) = (untried.span().next_multiple_of(RUN), self.counts.as_chunks::<D>().0);
        keep_highest(untried.cells(span), counts, self.checkerboard.cells(span), self.best.cells_mut(span))
    }
}

/// Writes the room less the cells called in this volley, except in the lanes that `keep` them.
#[inline(always)]
fn leave_out_pending<B: Bits>(known: &Known<B>, untried: &Grid<B>, keep: B, untested: &mut Grid<B>) {
    let span = untried.span();
    let (room, open, untried) = (known.room.cells(span), known.open.cells(span), untried.cells(span));
    for (i, untested) in untested.cells_mut(span).iter_mut().enumerate() {
        // A cell with room that is neither untried nor an open hit is pending.
        *untested = room[i] & (untried[i] | open[i] | keep);
    }
}

impl<B: Bits> LaneShooter<B> for Density<B> {
    fn restart(&mut self, lanes: B) {
        self.view.restart(lanes);
        kernel!(lanes, {
            for needs in &mut self.needs {
                *needs &= !lanes;
            }
        });
    }

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, ready: &mut B) -> &'a Grid<B> {
        let lanes = *ready;
        self.count(untried);
        let counted = match self.digits {
            FEW_DIGITS => kernel!(lanes, self.find_best::<FEW_DIGITS>(untried)),
            _ => kernel!(lanes, self.find_best::<MOST_DIGITS>(untried)),
        };
        kernel!(lanes, {
            let (guessed_wrong, mut more) = (lanes & self.needs[0] & !counted, lanes.zeros());
            for needs in self.needs.iter_mut().rev() {
                (*needs, more) = (guessed_wrong.select(more, *needs), *needs);
            }
            *ready ^= guessed_wrong;
        });
        &self.best
    }

    fn hear(&mut self, volley: &Volley<'_, B>) {
        self.view.hear(volley);
        match self.view.known.rules.has_shapes() {
            true => kernel!(self.needs[0], self.guess_again::<MOST_HITS_ON_A_SHAPE>(volley)),
            false => kernel!(self.needs[0], self.guess_again::<MOST_HITS_ON_A_LINE>(volley)),
        }
    }
}
