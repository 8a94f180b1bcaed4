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
use crate::textbook::VolleyPlan;

/// The binary digits of a cell's count: enough for the usual fleets, and enough for any.
const FEW_DIGITS: usize = short_fleet::DIGITS;
const MOST_DIGITS: usize = 11;

pub(super) struct Density<B> {
    view: View<B>,
    /// If a volley is spread, the room that its pending shots leave.
    untested_room: Option<Grid<B>>,
    /// The lanes that count only places through an open hit, and through two.
    ///
    /// The plain form tries each number of hits in turn. Here a lane keeps its last number as a guess; if that
    /// leaves no place, it lowers the guess and skips a step, which is far cheaper than trying all three.
    one_hit: B,
    two_hits: B,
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
            one_hit: bits.zeros(),
            two_hits: bits.zeros(),
            counter,
            counts: bits.zeroed_vec(best.span().next_multiple_of(RUN) * digits),
            digits,
            checkerboard: lattice(board, bits, 2),
            best,
        }
    }

    /// Counts the places over each cell.
    fn count(&mut self, untried: &Grid<B>) {
        let (known, bits) = (&self.view.known, self.one_hit);
        let conditions = kernel!(bits, Conditions { none_needed: !self.one_hit, one_needed: !self.two_hits });
        if let Some(room) = &mut self.untested_room {
            kernel!(bits, leave_out_pending(known, untried, self.two_hits, room));
        }
        let (room, counts) = (self.untested_room.as_ref().unwrap_or(&known.room), &mut self.counts);
        match &mut self.counter {
            Counter::Short(fleet) => {
                let counts = counts.as_chunks_mut().0;
                match known.rules.answers().names_hits() {
                    true => kernel!(bits, fleet.count::<B, true>(known, room, &conditions, counts)),
                    false => kernel!(bits, fleet.count::<B, false>(known, room, &conditions, counts)),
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
        kernel!(lanes, (self.one_hit, self.two_hits) = (self.one_hit & !lanes, self.two_hits & !lanes));
    }

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, ready: &mut B) -> &'a Grid<B> {
        let lanes = *ready;
        self.count(untried);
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
