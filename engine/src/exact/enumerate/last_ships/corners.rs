//! The last three lines where ships may touch at their corners.
//!
//! A ship and the water beside it is then no box, so three that clash in pairs need not share a cell. Inclusion and
//! exclusion still holds, with those *triangles* counted one arrangement at a time, for all places at once.

use rustc_hash::FxHashMap;

use super::{STARTS, Tail, clashes_plane, distinct, others, size};
use crate::exact::enumerate::planes::{Chunk, LANES, merge, sum};

/// Where a ship lies from the start of the first one.
#[derive(Clone, Copy)]
pub(super) struct Beside {
    axis: usize,
    row: isize,
    column: isize,
}

/// For the lengths of three ships and the first one's axis: each way for the second to clash with the first, and the
/// ways for the third to clash with both.
pub(super) type Triangles = FxHashMap<([u8; 3], usize), Vec<(Beside, Vec<Beside>)>>;

impl Tail {
    #[inline(always)]
    pub(super) fn three_at_corners(&mut self, lengths: &[u8], places: [u32; 3]) -> u32 {
        self.count_clashes(
            lengths,
            #[inline(always)]
            |tail, own, other, chunk| tail.clashing(own, (STARTS + 2 * other, lengths[other]), chunk),
        );
        let mut fleets = 0;
        for ship in distinct(lengths) {
            fleets = 0;
            let [b, c] = others(lengths, ship);
            let mut clashing_pairs = 0;
            for chunk in self.planes.chunks() {
                clashing_pairs += sum(self.planes.get(clashes_plane(b, c), chunk));
                clashing_pairs += sum(self.planes.get(clashes_plane(b, c) + 1, chunk));
            }
            for axis in 0..2 {
                let key = ([lengths[ship], lengths[b], lengths[c]], axis);
                self.triangles.entry(key).or_insert_with(|| triangles(key));
                for chunk in self.planes.chunks() {
                    // A clashing pair of which both ships clash with the place is met twice, and must count once.
                    let own = (lengths[ship], axis);
                    let mut pairs_met = self.clashing(own, (clashes_plane(b, c), lengths[b]), chunk);
                    let again = self.clashing(own, (clashes_plane(c, b), lengths[c]), chunk);
                    merge(&mut pairs_met, &again, u16::wrapping_add);
                    self.subtract_triangles(&mut pairs_met, &self.triangles[&key], [b, c], chunk);
                    fleets +=
                        self.add_pairs((ship, axis, chunk), [b, c], (places, clashing_pairs), &pairs_met);
                }
            }
        }
        fleets
    }

    #[inline(always)]
    fn subtract_triangles(
        &self,
        from: &mut Chunk,
        all: &[(Beside, Vec<Beside>)],
        [b, c]: [usize; 2],
        chunk: usize,
    ) {
        let stride = self.planes.offset((1, 0)) as isize;
        let starts = |ship: usize, at: &Beside| {
            let origin = self.planes.origin(STARTS + 2 * ship + at.axis) + chunk;
            self.planes.read(origin.wrapping_add_signed(at.row * stride + at.column))
        };
        for (second, thirds) in all {
            let mut count = [0; LANES];
            for third in thirds {
                merge(&mut count, starts(c, third), u16::wrapping_add);
            }
            merge(&mut count, starts(b, second), u16::wrapping_mul);
            merge(from, &count, u16::wrapping_sub);
        }
    }
}

#[inline(never)]
fn triangles(([a, b, c], axis): ([u8; 3], usize)) -> Vec<(Beside, Vec<Beside>)> {
    let near_first = |length: u8| {
        let steps = move || -isize::from(length)..=isize::from(a);
        let all = (0..2).flat_map(move |axis| {
            steps().flat_map(move |row| steps().map(move |column| Beside { axis, row, column }))
        });
        all.filter(move |&other| clash((a, Beside { axis, row: 0, column: 0 }), (length, other)))
    };
    let thirds = |second| near_first(c).filter(|&third| clash((b, second), (c, third))).collect();
    near_first(b).map(|second| (second, thirds(second))).collect()
}

/// Whether two ships, each with its length, overlap or lie side by side.
fn clash((length, one): (u8, Beside), (other_length, other): (u8, Beside)) -> bool {
    let (own, theirs) = (size(length, one.axis, 0), size(other_length, other.axis, 0));
    let gap = |from: isize, own: usize, to: isize, theirs: usize| {
        (to - from - own as isize + 1).max(from - to - theirs as isize + 1).max(0)
    };
    gap(one.row, own.0, other.row, theirs.0) + gap(one.column, own.1, other.column, theirs.1) <= 1
}
