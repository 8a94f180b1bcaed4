//! Works out where a sunk ship lay, when the hits do not name it.
//!
//! A ship that has just sunk lies on the row or the column of a fresh hit, so only those two lines are searched.
//! Places are rectangles, so the cells common to some places run from their last start to their first end.
//!
//! ```text
//!   x x * x    the hits on a row; * sank a ship of three
//!   S S S      it may start where hits lead on to the shot,
//!       E E    and end where they lead back to it
//!   S - E      one place
//!     S - E    the other
//!     # #      from the last start to the first end: surely the wreck's
//! ```

use gunnery_engine::{Axis, Kind, Rules, Touching};

use super::{
    bits::{Bits, unrolled},
    grid::{Block, Grid},
    known::Known,
    referee::Volley,
};

/// Working space for the search.
pub(super) struct WreckSearch<B> {
    /// The open hits on the shot's row and column, and those of them left to one kind.
    lines: Block<B>,
    own_lines: Block<B>,
    /// The positions on those lines that hits join to the shot: before it, and after it.
    before: Block<B>,
    after: Block<B>,
    /// The rows and columns where some possible wreck ends.
    ends: Block<B>,
    /// For each shape, the lanes with a possible wreck of it. It is kept only if sinkings are not named.
    pub(super) shapes: Vec<B>,
}

impl<B: Bits> WreckSearch<B> {
    pub(super) fn new(rules: &Rules, bits: B) -> Self {
        let block = || Block::empty(rules.board(), bits);
        let shapes = bits.zeroed_vec(rules.kinds().len());
        Self { lines: block(), own_lines: block(), before: block(), after: block(), ends: block(), shapes }
    }

    /// Writes the cells common to every place where one of the suspects can just have sunk.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        known: &Known<B>,
        volley: &Volley<'_, B>,
        suspects: &[Kind],
        wreck: &mut Block<B>,
    ) {
        let (zeros, answers) = (self.shapes[0].zeros(), known.rules.answers());
        let starts = wreck;
        starts.clear();
        self.ends.clear();
        if !answers.names_sinkings() {
            self.shapes.fill(zeros);
        }
        // Where ships cannot share an edge, a wreck is a whole run of hits.
        let whole = known.rules.touching() != Touching::Any;
        let mut found = zeros;
        for shot in volley.shots {
            read_lines(&known.open, &shot.cell, &mut self.lines);
            let mut found_along = [zeros; 2];
            for (suspect, &kind) in suspects.iter().enumerate() {
                let allowed = known.allowed.get(kind.index());
                if suspect == 0 || allowed.is_some() {
                    self.join_to_shot(&shot.cell, allowed, whole);
                }
                let mut lanes = shot.hit
                    & match answers.names_sinkings() {
                        true => volley.sunk[kind.index()].some(),
                        false => volley.sunk[0].some() & known.afloat[kind.index()].some(),
                    };
                if whole && kind.length() == 1 {
                    for (shot, hits) in shot.cell.rows.windows(2).zip(self.lines.rows.windows(2)) {
                        lanes &= !((shot[0] & hits[1]) | (shot[1] & hits[0]));
                    }
                }
                for &axis in Axis::for_length(kind.length()) {
                    let found = self.note_places(starts, kind.length(), axis, lanes);
                    found_along[axis as usize] |= found;
                    self.shapes[known.rules.shape_index(kind)] |= found;
                }
            }
            for axis in [Axis::Horizontal, Axis::Vertical] {
                found |= found_along[axis as usize];
                let lines = starts.along_mut(axis).1.iter_mut().zip(self.ends.along_mut(axis).1);
                for ((start, end), &here) in lines.zip(shot.cell.along(axis).1) {
                    *start |= here & found_along[axis as usize];
                    *end |= here & found_along[axis as usize];
                }
            }
        }
        keep_common(&mut starts.rows, &self.ends.rows, found);
        keep_common(&mut starts.columns, &self.ends.columns, found);
    }

    /// Follows the open hits that are `allowed` out from the shot. A `whole` wreck takes in all that it reaches.
    #[inline(always)]
    fn join_to_shot(&mut self, shot: &Block<B>, allowed: Option<&Grid<B>>, whole: bool) {
        if let Some(allowed) = allowed {
            read_lines(allowed, shot, &mut self.own_lines);
        }
        for axis in [Axis::Horizontal, Axis::Vertical] {
            let (mut hits, shot) = (self.lines.along(axis).0, shot.along(axis).0);
            if allowed.is_some() {
                let own = self.own_lines.along_mut(axis).0;
                for (own, &open) in own.iter_mut().zip(hits) {
                    *own &= open;
                }
                hits = own;
            }
            let (before, after) = (self.before.along_mut(axis).0, self.after.along_mut(axis).0);
            unrolled!(length = hits.len(), {
                let (shot, before, after) = (&shot[..length], &mut before[..length], &mut after[..length]);
                let (mut backwards, mut forwards) = (hits[0].zeros(), hits[0].zeros());
                for (step, back) in (0..length).zip((0..length).rev()) {
                    forwards = hits[step] & (forwards | shot[step]);
                    backwards = hits[back] & (backwards | shot[back]);
                    (after[step], before[back]) = (forwards, backwards);
                }
            });
            if whole {
                for position in 1..hits.len() {
                    before[position] &= !hits[position - 1];
                    after[position - 1] &= !hits[position];
                }
            }
        }
    }

    /// Notes the start and end of each possible wreck of one length, and returns the lanes with any.
    #[inline(always)]
    fn note_places(&mut self, starts: &mut Block<B>, length: usize, axis: Axis, lanes: B) -> B {
        let firsts = self.before.along(axis).0.iter().zip(starts.along_mut(axis).0);
        let lasts = self.after.along(axis).0.iter().zip(self.ends.along_mut(axis).0);
        let mut found = lanes.zeros();
        for ((&may_start, start), (&may_end, end)) in firsts.zip(lasts.skip(length - 1)) {
            let place = lanes & may_start & may_end;
            *start |= place;
            *end |= place;
            found |= place;
        }
        found
    }
}

#[inline(always)]
fn read_lines<B: Bits>(grid: &Grid<B>, cell: &Block<B>, lines: &mut Block<B>) {
    grid.read_row(&cell.rows, &mut lines.columns);
    grid.read_column(&cell.columns, &mut lines.rows);
}

/// Replaces the starts of some runs by the positions that have no start after them and no end before.
#[inline(always)]
fn keep_common<B: Bits>(starts: &mut [B], ends: &[B], has_runs: B) {
    let (mut later_start, mut earlier_end) = (!has_runs, has_runs.zeros());
    for position in starts.iter_mut().rev() {
        (*position, later_start) = (!later_start, later_start | *position);
    }
    for (position, &end) in starts.iter_mut().zip(ends) {
        *position &= !earlier_end;
        earlier_end |= end;
    }
}
