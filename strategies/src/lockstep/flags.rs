//! The places that `density` counts, for any fleet. Each ship and form has a flag for every cell where it might start,
//! laid out as a [`Grid`]'s cells are, so that the flags over a row of cells are a few runs of neighbours.
//!
//! ```text
//!   flags of a ship of three, across    a b c . .    each letter: "it may start here"
//!   the same, moved 1 along             . a b c .
//!   the same, moved 2 along             . . a b c
//!   places over each cell               the sum of the three runs
//! ```

use gunnery_engine::{Axis, Board, Kind, Place, Rules};

use super::{bits::Bits, grid::Grid, known::Known, number::Binary};
use crate::textbook::MOST_HITS_ON_A_SHAPE;

/// The neighbouring starts that are checked together, as many as fit in registers.
const STARTS_AT_ONCE: usize = 4;

pub(super) struct Flags<B> {
    /// The lanes where each place counts. The first row's worth is always empty.
    flags: Vec<B>,
    /// For each set of kinds with the same room, its horizontal and vertical ships.
    groups: Vec<[ShipGroup<B>; 2]>,
    /// They take the place of the groups if the rules have shapes.
    forms: Vec<ShipForm>,
    room: Grid<B>,
    /// For each row, the starts of the runs of flags over its cells, padded with empty runs to a multiple of four.
    runs: Vec<Vec<usize>>,
}

/// The lanes where a place needs no open hit, where it needs at most one, and so on.
pub(super) struct Conditions<B>(pub(super) [B; MOST_HITS_ON_A_SHAPE]);

impl<B: Bits> Conditions<B> {
    #[inline(always)]
    pub(super) fn none_needed(&self) -> B {
        self.0[0]
    }

    #[inline(always)]
    pub(super) fn one_needed(&self) -> B {
        self.0[1]
    }
}

/// One form of one ship, which is afloat while more than `rank` of its kind are.
struct ShipForm {
    kind: Kind,
    rank: usize,
    first_flag: usize,
    /// The rows and the columns in which it may start.
    starts: (usize, usize),
    /// From its start to each of its cells.
    offsets: Vec<usize>,
}

/// Ships whose places from one cell are all checked in one walk.
struct ShipGroup<B> {
    step: usize,
    /// Shortest first.
    ships: Vec<Ship<B>>,
}

struct Ship<B> {
    kind: Kind,
    /// It is afloat while more than this many of its kind are.
    rank: usize,
    afloat: B,
    /// Its first flag, and how many it has.
    first: usize,
    starts: usize,
}

impl<B: Bits> Flags<B> {
    pub(super) fn new(rules: &Rules, bits: B) -> Self {
        let (board, room) = (rules.board(), Grid::empty(rules.board(), bits));
        let (flags, runs) = (bits.zeroed_vec(board.columns()), vec![Vec::new(); board.rows()]);
        let mut this = Self { flags, groups: Vec::new(), forms: Vec::new(), room, runs };
        let together = if rules.answers().names_hits() { 1 } else { rules.kinds().len() };
        for &kind in rules.kinds().iter().filter(|_| rules.has_shapes()) {
            for &form in rules.forms(kind).iter().filter(|form| board.contains(form.end())) {
                (0..kind.count()).for_each(|rank| this.add_form(board, kind, rank, form));
            }
        }
        for kinds in rules.kinds().chunks(together).filter(|_| !rules.has_shapes()) {
            let both = [Axis::Horizontal, Axis::Vertical].map(|axis| this.add_ships(board, kinds, axis));
            this.groups.push(both);
        }
        for runs in &mut this.runs {
            runs.resize(runs.len().next_multiple_of(4), 0);
        }
        this
    }

    /// Makes room for the flags of some kinds along an axis, and lists their runs.
    fn add_ships(&mut self, board: Board, kinds: &[Kind], axis: Axis) -> ShipGroup<B> {
        let (stride, zeros) = (self.room.stride(), self.flags[0]);
        let (step, side) =
            if axis == Axis::Horizontal { (1, board.columns()) } else { (stride, board.rows()) };
        let mut kinds = kinds.to_vec();
        kinds.retain(|kind| kind.length() <= side && Axis::for_length(kind.length()).contains(&axis));
        kinds.sort_by_key(|kind| kind.length());
        let mut ships = Vec::new();
        for (kind, rank) in kinds.into_iter().flat_map(|kind| (0..kind.count()).map(move |rank| (kind, rank)))
        {
            let rows = if axis == Axis::Horizontal { board.rows() } else { board.rows() + 1 - kind.length() };
            // A run may begin before its row, where no ship of that length can start. The first row needs the same.
            let (first, starts) = (self.flags.len() + kind.length(), rows * stride);
            self.flags.resize(first + starts.next_multiple_of(STARTS_AT_ONCE), zeros);
            for row in 0..rows {
                for along in 0..kind.length() {
                    match axis {
                        Axis::Horizontal => self.runs[row].push(first + row * stride - along),
                        Axis::Vertical => self.runs[row + along].push(first + row * stride),
                    }
                }
            }
            ships.push(Ship { kind, rank, afloat: zeros, first, starts });
        }
        ShipGroup { step, ships }
    }

    /// The same for one form of one ship.
    fn add_form(&mut self, board: Board, kind: Kind, rank: usize, form: Place) {
        let (stride, (rows, columns)) = (self.room.stride(), form.extent());
        let (first_flag, starts) =
            (self.flags.len() + columns, (board.rows() + 1 - rows, board.columns() + 1 - columns));
        self.flags.resize(first_flag + starts.0 * stride, self.flags[0]);
        for (row, cell) in (0..starts.0).flat_map(|row| form.cells().map(move |cell| (row, cell))) {
            self.runs[row + cell.row()].push(first_flag + row * stride - cell.column());
        }
        let offsets = form.cells().map(|cell| cell.row() * stride + cell.column()).collect();
        self.forms.push(ShipForm { kind, rank, first_flag, starts, offsets });
    }

    /// No cell has more flags over it than this.
    pub(super) fn most_over_a_cell(&self) -> usize {
        self.runs.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Flags the places that lie in the room and meet the conditions.
    #[inline(always)]
    pub(super) fn update(&mut self, known: &Known<B>, shared_room: &Grid<B>, conditions: &Conditions<B>) {
        // A walk may run off the board, into cells that have no room.
        let (span, reach) = (shared_room.span(), shared_room.span_with_margin());
        for form in &self.forms {
            form.flag(known, shared_room, conditions, &mut self.flags);
        }
        for (index, both) in self.groups.iter_mut().enumerate() {
            let mut room = shared_room;
            if let Some(allowed) = known.allowed.get(index) {
                let (shared, allowed) = (shared_room.cells(span), allowed.cells(span));
                for (i, own) in self.room.cells_mut(span).iter_mut().enumerate() {
                    *own = shared[i] & allowed[i];
                }
                room = &self.room;
            }
            for group in both {
                for ship in &mut group.ships {
                    ship.afloat = known.afloat[ship.kind.index()].0[ship.rank];
                }
                group.flag(room.cells(reach), known.open.cells(reach), conditions, &mut self.flags);
            }
        }
    }

    /// Adds up the flags over each cell, eight runs at a time.
    #[inline(always)]
    pub(super) fn count<const D: usize>(&self, counts: &mut [[B; D]]) {
        let (stride, zero) = (self.room.stride(), Binary::<B, D>::zero(self.flags[0]));
        let columns = stride - 1;
        for (runs, counts) in self.runs.iter().zip(counts.chunks_exact_mut(stride)) {
            let (eights, odd) = runs.as_chunks::<4>().0.as_chunks::<2>();
            if let [four] = odd {
                let runs = self.runs(*four, columns);
                for (column, digits) in (0..columns).zip(&mut *counts) {
                    let mut count = zero;
                    count.add_four(at(runs, column));
                    *digits = count.0;
                }
            } else {
                counts.fill(zero.0);
            }
            for &[first, second] in eights {
                let (first, second) = (self.runs(first, columns), self.runs(second, columns));
                for (column, digits) in (0..columns).zip(&mut *counts) {
                    let mut count = Binary(*digits);
                    count.add_eight(at(first, column), at(second, column));
                    *digits = count.0;
                }
            }
        }
    }

    #[inline(always)]
    fn runs(&self, [a, b, c, d]: [usize; 4], columns: usize) -> [&[B]; 4] {
        let flags = &self.flags;
        [&flags[a..][..columns], &flags[b..][..columns], &flags[c..][..columns], &flags[d..][..columns]]
    }
}

#[inline(always)]
fn at<B: Bits>([a, b, c, d]: [&[B]; 4], column: usize) -> [B; 4] {
    [a[column], b[column], c[column], d[column]]
}

impl<B: Bits> ShipGroup<B> {
    #[inline(always)]
    fn flag(&self, room: &[B], open: &[B], conditions: &Conditions<B>, flags: &mut [B]) {
        for start in (0..self.ships.first().map_or(0, |ship| ship.starts)).step_by(STARTS_AT_ONCE) {
            let mut fits = [conditions.none_needed().ones(); STARTS_AT_ONCE];
            let (mut nearly_enough, mut enough) =
                ([conditions.one_needed(); STARTS_AT_ONCE], [conditions.none_needed(); STARTS_AT_ONCE]);
            let (mut cell, mut length) = (start, 0);
            for ship in self.ships.iter().take_while(|ship| start < ship.starts) {
                while length < ship.kind.length() {
                    let (room, open) =
                        (&room[cell..cell + STARTS_AT_ONCE], &open[cell..cell + STARTS_AT_ONCE]);
                    for i in 0..STARTS_AT_ONCE {
                        fits[i] &= room[i];
                        enough[i] |= nearly_enough[i] & open[i];
                        nearly_enough[i] |= open[i];
                    }
                    (cell, length) = (cell + self.step, length + 1);
                }
                let flags = &mut flags[ship.first + start..][..STARTS_AT_ONCE];
                for i in 0..STARTS_AT_ONCE {
                    flags[i] = fits[i] & enough[i] & ship.afloat;
                }
            }
        }
    }
}

impl ShipForm {
    #[inline(always)]
    fn flag<B: Bits>(&self, known: &Known<B>, room: &Grid<B>, conditions: &Conditions<B>, flags: &mut [B]) {
        let (stride, afloat) = (room.stride(), known.afloat[self.kind.index()].0[self.rank]);
        let (room, open) = (room.cells(room.span()), known.open.cells(room.span()));
        for row in 0..self.starts.0 {
            for start in row * stride..row * stride + self.starts.1 {
                // Each open hit moves a lane one entry down, towards needing none.
                let (mut fits, mut needs_at_most) = (afloat, conditions.0);
                for &offset in &self.offsets {
                    let open = open[start + offset];
                    fits &= room[start + offset];
                    for hits in 0..MOST_HITS_ON_A_SHAPE - 1 {
                        needs_at_most[hits] |= needs_at_most[hits + 1] & open;
                    }
                    needs_at_most[MOST_HITS_ON_A_SHAPE - 1] |= open;
                }
                flags[self.first_flag + start] = fits & needs_at_most[0];
            }
        }
    }
}
