//! Works out where sunk ships lay.
//!
//! A ship that has just sunk lies on the row or the column of a fresh hit, so only those two lines are searched.
//! Places are rectangles, so the cells common to some places run from their last start to their first end.
//!
//! ```text
//!   x x * x    the hits on a row; * sank a ship of three
//!   S - E      one place
//!     S - E    the other
//!     # #      from the last start to the first end: surely the wreck's
//! ```

use gunnery_engine::{Axis, Board, Kind, Rules, Touching, Turns};

use super::{
    bits::{Bits, kernel},
    grid::{Block, Grid},
    known::Known,
    number::Binary,
    referee::{Shot, Volley},
};

/// Working space for one volley's sinkings.
pub(super) struct Wrecks<B> {
    /// The open hits on the shot's row and column, and those of them left to one kind.
    lines: Block<B>,
    own_lines: Block<B>,
    /// The rows and columns where some possible wreck starts, and where one ends.
    starts: Block<B>,
    ends: Block<B>,
    /// For each length, the lanes with a possible wreck that long.
    lengths: Vec<B>,
    /// The cells to close.
    cells: Grid<B>,
}

impl<B: Bits> Wrecks<B> {
    pub(super) fn new(rules: &Rules, bits: B) -> Self {
        let block = || Block::empty(rules.board(), bits);
        let longest = rules.kinds().iter().map(|kind| kind.length()).max().unwrap_or(Board::MAX_SIDE);
        let (lengths, cells) = (vec![bits; longest + 1], Grid::empty(rules.board(), bits));
        Self { lines: block(), own_lines: block(), starts: block(), ends: block(), lengths, cells }
    }

    /// Closes the cells on which every explanation of a sinking agrees, and counts the ships as sunk.
    pub(super) fn close(&mut self, known: &mut Known<B>, volley: &Volley<'_, B>) {
        kernel!(self.lengths[0], {
            let zeros = self.lengths[0].zeros();
            let kinds = known.rules.kinds();
            // One shot sinks at most one ship, but each name in a Salvo is a wreck of its own.
            let apart = known.rules.answers().names_sinkings() && known.rules.turns() == Turns::Salvo;
            self.lengths.fill(zeros);
            self.cells.cells_mut(known.open.span()).fill(zeros);
            for suspects in kinds.chunks(if apart { 1 } else { kinds.len() }) {
                self.search(known, volley, suspects);
            }
            let sinking = self.count_sunk(known, volley);
            self.apply(known, sinking & known.unexplained.equals(0));
        });
    }

    /// Adds the cells common to every place where one of the suspects can just have sunk.
    #[inline(always)]
    fn search(&mut self, known: &Known<B>, volley: &Volley<'_, B>, suspects: &[Kind]) {
        let zeros = self.lengths[0].zeros();
        for block in [&mut self.starts, &mut self.ends] {
            block.rows.fill(zeros);
            block.columns.fill(zeros);
        }
        let mut found = zeros;
        for shot in volley.shots {
            read_lines(&known.open, &shot.cell, &mut self.lines);
            let mut found_along = [zeros; 2];
            for &kind in suspects {
                let lanes = match known.rules.answers().names_sinkings() {
                    true => volley.sunk[kind.index()].some(),
                    false => volley.sunk[0].some() & known.afloat[kind.index()].some(),
                };
                for &axis in Axis::for_length(kind.length()) {
                    let found = self.search_line(known, shot, kind, axis, lanes & shot.hit);
                    found_along[axis as usize] |= found;
                    self.lengths[kind.length()] |= found;
                }
            }
            for axis in [Axis::Horizontal, Axis::Vertical] {
                found |= found_along[axis as usize];
                for block in [&mut self.starts, &mut self.ends] {
                    for (line, &here) in block.along_mut(axis).1.iter_mut().zip(shot.cell.along(axis).1) {
                        *line |= here & found_along[axis as usize];
                    }
                }
            }
        }
        keep_common(&mut self.starts.rows, &self.ends.rows);
        keep_common(&mut self.starts.columns, &self.ends.columns);
        self.cells.insert(&self.starts, found);
    }

    /// Notes the start and end of each possible wreck of one kind through a shot, and returns the lanes with any.
    #[inline(always)]
    fn search_line(&mut self, known: &Known<B>, shot: &Shot<B>, kind: Kind, axis: Axis, mut lanes: B) -> B {
        let mut line = self.lines.along(axis).0;
        if let Some(allowed) = known.allowed.get(kind.index()) {
            let own = self.own_lines.along_mut(axis).0;
            match axis {
                Axis::Horizontal => allowed.read_row(&shot.cell.rows, own),
                Axis::Vertical => allowed.read_column(&shot.cell.columns, own),
            }
            for (own, &open) in own.iter_mut().zip(line) {
                *own &= open;
            }
            line = own;
        }
        // Where ships cannot share an edge, a wreck is a whole run of hits.
        let whole = known.rules.touching() != Touching::Any;
        if whole && kind.length() == 1 {
            for (shot, hits) in shot.cell.rows.windows(2).zip(self.lines.rows.windows(2)) {
                lanes &= !((shot[0] & hits[1]) | (shot[1] & hits[0]));
            }
        }
        let (starts, ends) = (self.starts.along_mut(axis).0, self.ends.along_mut(axis).0);
        let windows = line.windows(kind.length()).zip(shot.cell.along(axis).0.windows(kind.length()));
        let mut found = lanes.zeros();
        for (start, (hits, shots)) in windows.enumerate() {
            let end = start + kind.length() - 1;
            let (mut all_hit, mut fresh) = (lanes, lanes.zeros());
            for (&hit, &shot) in hits.iter().zip(shots) {
                all_hit &= hit;
                fresh |= shot;
            }
            if whole {
                for &beyond in [start.wrapping_sub(1), end + 1].iter().filter_map(|&index| line.get(index)) {
                    all_hit &= !beyond;
                }
            }
            let wreck = all_hit & fresh;
            starts[start] |= wreck;
            ends[end] |= wreck;
            found |= wreck;
        }
        found
    }

    /// Strikes off each sunk ship whose kind is named or can be told from its length. Returns the lanes with a sinking.
    #[inline(always)]
    fn count_sunk(&self, known: &mut Known<B>, volley: &Volley<'_, B>) -> B {
        let zeros = self.lengths[0].zeros();
        let (mut some_length, mut two_lengths) = (zeros, zeros);
        for &lanes in &self.lengths {
            two_lengths |= some_length & lanes;
            some_length |= lanes;
        }
        let Known { rules, afloat, unexplained, .. } = known;
        let mut sinking = zeros;
        for (name, count) in volley.sunk.iter().enumerate() {
            sinking |= count.some();
            let named = rules.answers().names_sinkings();
            let suspects = if named { &rules.kinds()[name..=name] } else { rules.kinds() };
            for &(mut unclaimed) in &count.0 {
                for kind in suspects {
                    let afloat = &mut afloat[kind.index()];
                    let only_length = self.lengths[kind.length()] & !two_lengths & afloat.some();
                    let lanes = if named { unclaimed } else { unclaimed & only_length };
                    unclaimed ^= lanes;
                    afloat.decrement(lanes);
                    let mut length = Binary::zero(zeros);
                    length.set(lanes, kind.length());
                    unexplained.subtract(&length);
                }
            }
        }
        sinking
    }

    /// Closes the cells found, every hit in the lanes where sunk ships explain them all, and the water around.
    #[inline(always)]
    fn apply(&mut self, Known { rules, open, room, .. }: &mut Known<B>, all_explained: B) {
        let span = open.span();
        let (open, room, cells) = (open.cells_mut(span), room.cells_mut(span), self.cells.cells_mut(span));
        for i in 0..span {
            cells[i] |= open[i] & all_explained;
            open[i] &= !cells[i];
            room[i] &= !cells[i];
        }
        // The corners of a wreck were closed, if the rules say so, when it was hit.
        if rules.touching() != Touching::Any {
            let (up, down) = (self.cells.shifted(span, -1, 0), self.cells.shifted(span, 1, 0));
            let (left, right) = (self.cells.shifted(span, 0, -1), self.cells.shifted(span, 0, 1));
            for i in 0..span {
                room[i] &= !(up[i] | down[i] | left[i] | right[i]);
            }
        }
    }
}

#[inline(always)]
fn read_lines<B: Bits>(grid: &Grid<B>, cell: &Block<B>, lines: &mut Block<B>) {
    grid.read_row(&cell.rows, &mut lines.columns);
    grid.read_column(&cell.columns, &mut lines.rows);
}

/// Replaces the starts of some runs by the positions that have no start after them and no end before.
#[inline(always)]
fn keep_common<B: Bits>(starts: &mut [B], ends: &[B]) {
    let (mut later_start, mut earlier_end) = (ends[0].zeros(), ends[0].zeros());
    for position in starts.iter_mut().rev() {
        (*position, later_start) = (!later_start, later_start | *position);
    }
    for (position, &end) in starts.iter_mut().zip(ends) {
        *position &= !earlier_end;
        earlier_end |= end;
    }
}
