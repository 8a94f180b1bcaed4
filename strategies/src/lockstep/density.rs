//! `density`: flag each place that counts, add up the flags over each cell, and narrow to the highest.

use std::ops::Range;

use gunnery_engine::{Axis, Kind, Place, Rules, Turns};

use super::{
    bits::{Bits, kernel},
    grid::Grid,
    hunt::lattice,
    number::Binary,
    referee::Volley,
    side::Tactic,
    view::View,
};
use crate::shooters::density::VolleyPlan;

pub(super) struct Density<B> {
    view: View<B>,
    spreads: bool,
    /// The lanes that count only places through an open hit, and through two.
    ///
    /// The plain form tries each number of hits in turn. Here a lane keeps its last number as a guess; if that
    /// leaves no place, it lowers the guess and skips a step, which is far cheaper than trying all three.
    one_hit: B,
    two_hits: B,
    squadrons: Vec<Squadron<B>>,
    /// For each place, the lanes where it counts. The first is always empty, and pads the lists below.
    flags: Vec<B>,
    /// The flags of the places over each cell, in fours, and where each cell's fours end.
    covers: Vec<[u16; 4]>,
    cover_ends: Vec<usize>,
    room: Grid<B>,
    /// The count for each cell, a grid for each binary digit.
    digits: Vec<Grid<B>>,
    checkerboard: Grid<B>,
    best: Grid<B>,
}

/// Ships with the same room, whose places from one cell are all checked in one walk.
struct Squadron<B> {
    /// Shortest first.
    ships: Vec<Ship<B>>,
    walks: Vec<Walk>,
}

struct Ship<B> {
    kind: Kind,
    /// It is afloat while more than this many of its kind are.
    rank: usize,
    afloat: B,
}

struct Walk {
    start: usize,
    step: usize,
    /// The squadron's ships that fit from here.
    ships: Range<usize>,
}

impl<B: Bits> Density<B> {
    pub(super) fn new(rules: &Rules, bits: B, plan: VolleyPlan) -> Self {
        let empty = Grid::empty(rules.board(), bits);
        let mut covers = vec![Vec::new(); empty.span()];
        let mut places = 0;
        let together = if rules.answers().names_hits() { 1 } else { rules.kinds().len() };
        let squadrons = rules.kinds().chunks(together).map(|kinds| {
            Squadron::new(rules, kinds, bits, empty.stride(), |place| {
                // 32 ships have under 44,000 places on 26x26.
                places += 1u16;
                place
                    .cells()
                    .for_each(|cell| covers[cell.row() * empty.stride() + cell.column()].push(places));
            })
        });
        let squadrons = squadrons.collect();
        let digits = if covers.iter().all(|flags| flags.len() < 1 << 6) { 6 } else { 11 };
        let (mut fours, mut cover_ends) = (Vec::new(), Vec::new());
        for mut flags in covers {
            flags.resize(flags.len().next_multiple_of(4), 0);
            fours.extend_from_slice(flags.as_chunks().0);
            cover_ends.push(fours.len());
        }
        Self {
            view: View::new(rules, bits, true),
            spreads: plan == VolleyPlan::Spread && rules.turns() == Turns::Salvo,
            one_hit: bits.zeros(),
            two_hits: bits.zeros(),
            squadrons,
            flags: vec![bits.zeros(); usize::from(places) + 1],
            covers: fours,
            cover_ends,
            room: empty.clone(),
            digits: vec![empty.clone(); digits],
            checkerboard: lattice(rules.board(), bits, 2),
            best: empty,
        }
    }

    #[inline(always)]
    fn flag_places(&mut self, untried: &Grid<B>) {
        let (known, span) = (&self.view.known, untried.span());
        let (untried, open, shared_room) =
            (untried.cells(span), known.open.cells(span), known.room.cells(span));
        let (none_needed, one_needed) = (!self.one_hit, !self.two_hits);
        let keeps_pending = if self.spreads { self.two_hits } else { self.two_hits.ones() };
        let mut flags = self.flags[1..].iter_mut();
        for (index, squadron) in self.squadrons.iter_mut().enumerate() {
            let room = self.room.cells_mut(span);
            let allowed = known.allowed.get(index).unwrap_or(&known.room).cells(span);
            for i in 0..span {
                // A cell with room that is neither untried nor an open hit is pending.
                room[i] = shared_room[i] & allowed[i] & (untried[i] | open[i] | keeps_pending);
            }
            for ship in &mut squadron.ships {
                ship.afloat = known.afloat[ship.kind.index()].0[ship.rank];
            }
            for walk in &squadron.walks {
                let (mut fits, mut nearly_enough, mut enough) = (none_needed.ones(), one_needed, none_needed);
                let (mut cell, mut length) = (walk.start, 0);
                for (ship, flag) in squadron.ships[walk.ships.clone()].iter().zip(&mut flags) {
                    while length < ship.kind.length() {
                        fits &= room[cell];
                        enough |= nearly_enough & open[cell];
                        nearly_enough |= open[cell];
                        (cell, length) = (cell + walk.step, length + 1);
                    }
                    *flag = fits & enough & ship.afloat;
                }
            }
        }
    }

    #[inline(always)]
    fn count_places<const D: usize>(&mut self) {
        let (flags, span) = (&self.flags[..], self.best.span());
        let digits: &mut [Grid<B>; D] = (&mut self.digits[..]).try_into().expect("D is the number of digits");
        let mut digits = digits.each_mut().map(|digit| digit.cells_mut(span));
        let mut start = 0;
        for (cell, &end) in self.cover_ends[..span].iter().enumerate() {
            let mut count = Binary::<B, D>::zero(flags[0]);
            let (eights, fours) = self.covers[start..end].as_chunks::<2>();
            for &[first, second] in eights {
                count.add_eight(gather(flags, first), gather(flags, second));
            }
            for &four in fours {
                count.add_four(gather(flags, four));
            }
            for (digit, &bit) in digits.iter_mut().zip(&count.0) {
                digit[cell] = bit;
            }
            start = end;
        }
    }

    /// Keeps the untried cells with the highest count, and returns the lanes where that is not 0.
    #[inline(always)]
    fn narrow(&mut self, untried: &Grid<B>) -> B {
        let span = untried.span();
        let (best, untried) = (self.best.cells_mut(span), untried.cells(span));
        best.copy_from_slice(untried);
        // Each pass applies the last set, where it left any cell, while it tests the next.
        let (mut last, mut last_found) = (untried, untried[0].zeros());
        let mut counted = last_found;
        for set in self.digits.iter().rev().chain([&self.checkerboard]) {
            counted |= last_found;
            let (set, mut found) = (set.cells(span), last_found.zeros());
            for i in 0..span {
                best[i] &= last[i] | !last_found;
                found |= best[i] & set[i];
            }
            (last, last_found) = (set, found);
        }
        for i in 0..span {
            best[i] &= last[i] | !last_found;
        }
        counted
    }
}

#[inline(always)]
fn gather<B: Bits>(flags: &[B], [a, b, c, d]: [u16; 4]) -> [B; 4] {
    [flags[usize::from(a)], flags[usize::from(b)], flags[usize::from(c)], flags[usize::from(d)]]
}

impl<B: Bits> Tactic<B> for Density<B> {
    fn restart(&mut self, lanes: B) {
        self.view.restart(lanes);
        kernel!(lanes, (self.one_hit, self.two_hits) = (self.one_hit & !lanes, self.two_hits & !lanes));
    }

    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, ready: &mut B) -> &'a Grid<B> {
        let lanes = *ready;
        kernel!(lanes, self.flag_places(untried));
        match self.digits.len() {
            6 => kernel!(lanes, self.count_places::<6>()),
            _ => kernel!(lanes, self.count_places::<11>()),
        }
        kernel!(lanes, {
            let guessed_wrong = lanes & self.one_hit & !self.narrow(untried);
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

impl<B: Bits> Squadron<B> {
    /// Plans the walks for some kinds, and reports their places in the order that they are flagged.
    fn new(rules: &Rules, kinds: &[Kind], bits: B, stride: usize, mut report: impl FnMut(Place)) -> Self {
        let of_kind = |&kind: &Kind| (0..kind.count()).map(move |rank| Ship { kind, rank, afloat: bits });
        let mut ships: Vec<_> = kinds.iter().flat_map(of_kind).collect();
        ships.sort_by_key(|ship| ship.kind.length());
        let mut walks = Vec::new();
        for cell in rules.board().cells() {
            for (axis, step) in [(Axis::Horizontal, 1), (Axis::Vertical, stride)] {
                let place = |ship: &Ship<B>| Place::new(cell, axis, ship.kind.length());
                let first = ships.partition_point(|ship| place(ship).axis() != axis);
                let end = ships.partition_point(|ship| rules.board().contains(place(ship).end()));
                if first < end {
                    ships[first..end].iter().map(place).for_each(&mut report);
                    walks.push(Walk { start: cell.row() * stride + cell.column(), step, ships: first..end });
                }
            }
        }
        Self { ships, walks }
    }
}
