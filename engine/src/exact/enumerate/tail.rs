//! Counts the ways to lay the last three ships, for every place of each, without trying them one by one.
//!
//! For a place of ship A, the pairs of B and C that fit are those that clash with neither A nor each other.
//! Inclusion and exclusion gives that from sums over the board, with the help of two facts about boxes.
//! Boxes that meet have cells − edges + corners = 1 in common, and others 0. And three boxes that meet in
//! pairs all meet. A ship is a box; so is a ship with the water on its right and below, where ships may not touch.

use super::planes::{LANES, Planes, Size, sum, zip};
use crate::{Bitboard, Board, InstructionSet, Touching};

/// With longer ships than this, the pairs that meet one place do not fit in 16 bits.
const LONGEST_OF_THREE: usize = 9;

/// The parts of a box, by the rows and columns that each straddles: cells, two kinds of edge, and corners.
const PARTS: [Size; 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

// The first plane of each quantity.
const ROOM: usize = 0;
/// By ship and axis: 1 where a place starts.
const STARTS: usize = 1;
/// By ship, other ship and axis: the other ship's places that clash with this place.
const CLASHES: usize = STARTS + 3 * 2;
/// By ship and part: the places over it.
const COVER: usize = CLASHES + 3 * 2 * 2;
/// By part: the clashing pairs of the two other ships with a place over it.
const PAIRS: usize = COVER + 3 * 4;
const PLANES: usize = PAIRS + 4;

/// How many of the shortest ships, given longest first, can be counted at once.
pub(super) fn tail_size(lengths: &[u8], touching: Touching) -> usize {
    let third_last = lengths.iter().rev().nth(2);
    let three =
        touching != Touching::Corners && third_last.is_some_and(|&l| usize::from(l) <= LONGEST_OF_THREE);
    if three { 3 } else { lengths.len().min(2) }
}

/// The work of one [`Tail::count`].
pub(super) fn tail_work(board: Board, ships: usize, touching: Touching) -> u64 {
    let per_cell = [0, 1, 2, 6][ships] * if touching == Touching::Any { 1 } else { 3 };
    (per_cell * Planes::len_for(board)) as u64
}

pub(super) struct Tail {
    board: Board,
    touching: Touching,
    instructions: InstructionSet,
    planes: Planes,
    /// By ship, axis and start: the fleets counted since the last [`Tail::drain`] that use the place.
    uses: Vec<u64>,
}

impl Tail {
    pub(super) fn new(
        board: Board,
        touching: Touching,
        ships: usize,
        longest: usize,
        instructions: InstructionSet,
    ) -> Self {
        let planes = Planes::new(board, if ships < 3 { COVER } else { PLANES }, longest + 1);
        Self { board, touching, instructions, planes, uses: vec![0; 2 * ships * Planes::len_for(board)] }
    }

    /// The ways to lay one, two or three distinct ships in the room.
    pub(super) fn count<const W: usize>(&mut self, room: Bitboard<W>, lengths: &[u8]) -> u64 {
        let mut rows = [0; Board::MAX_SIDE];
        let on_board = (1 << self.board.columns()) - 1;
        rows.iter_mut()
            .zip(room.rows())
            .take(self.board.rows())
            .for_each(|(row, bits)| *row = bits & on_board);
        self.count_in_rows(&rows[..self.board.rows()], lengths)
    }

    fn count_in_rows(&mut self, room: &[u32], lengths: &[u8]) -> u64 {
        self.instructions.vectorize(
            #[inline(always)]
            || {
                self.planes.unpack(ROOM, room);
                match *lengths {
                    [a] => self.one(a),
                    [a, b] => self.two([a, b]),
                    [a, b, c] => self.three([a, b, c]),
                    _ => unreachable!("a tail has from one to three ships"),
                }
            },
        )
    }

    /// Adds to `cover`, in the order of `Board::cells`, the fleets counted that have one of these ships on each cell.
    pub(super) fn drain(&mut self, lengths: &[u8], cover: &mut [u64]) {
        let (columns, stride) = (self.board.columns(), self.planes.offset((1, 0)));
        let mut planes = self.uses.chunks_exact_mut(Planes::len_for(self.board));
        for &length in lengths {
            for (step, uses) in [1, columns].into_iter().zip(&mut planes) {
                for (row, uses) in uses.chunks_mut(stride).enumerate() {
                    for (column, uses) in uses.iter_mut().enumerate().filter(|(_, uses)| **uses > 0) {
                        let (start, uses) = (row * columns + column, std::mem::take(uses));
                        (0..usize::from(length)).for_each(|cell| cover[start + cell * step] += uses);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn one(&mut self, length: u8) -> u64 {
        let places = self.find_places(0, length);
        for axis in 0..2 {
            for chunk in self.planes.chunks() {
                self.add_uses(0, axis, chunk, [1; LANES]);
            }
        }
        places.into()
    }

    #[inline(always)]
    fn two(&mut self, lengths: [u8; 2]) -> u64 {
        let places = [self.find_places(0, lengths[0]), self.find_places(1, lengths[1])];
        let margin = usize::from(self.touching != Touching::Any);
        let mut twice = 0;
        for (ship, other) in [(0, 1), (1, 0)] {
            for axis in 0..2 {
                let (height, width) = size(lengths[ship], axis, margin);
                for chunk in self.planes.chunks() {
                    let mut clashes = [0; LANES];
                    for other_axis in 0..2 {
                        // The other ship clashes if it starts within a box round this one.
                        let (up, left) = size(lengths[other], other_axis, margin);
                        let (rows, columns) = (height + up - 1, width + left - 1);
                        let origin = self.planes.origin(STARTS + 2 * other + other_axis) + chunk;
                        let at = origin - self.planes.offset((up - 1, left - 1));
                        self.planes.fold_box(&mut clashes, at, (rows, columns), u16::wrapping_add);
                        if self.touching == Touching::Corners {
                            for corner in [(0, 0), (0, columns - 1), (rows - 1, 0), (rows - 1, columns - 1)] {
                                let allowed = *self.planes.read(at + self.planes.offset(corner));
                                clashes = zip(clashes, allowed, u16::wrapping_sub);
                            }
                        }
                    }
                    let mut ways = [places[other]; LANES];
                    for lane in 0..LANES {
                        ways[lane] = ways[lane].wrapping_sub(clashes[lane].into());
                    }
                    twice += self.add_uses(ship, axis, chunk, ways);
                }
            }
        }
        twice / 2
    }

    #[inline(always)]
    fn three(&mut self, lengths: [u8; 3]) -> u64 {
        let mut places = [0; 3];
        for ship in 0..3 {
            places[ship] = self.find_places(ship, lengths[ship]);
            for part in 0..self.parts() {
                for chunk in self.planes.chunks() {
                    let mut cover = [0; LANES];
                    self.spread(&mut cover, STARTS + 2 * ship, lengths[ship], part, chunk);
                    self.planes.set(COVER + 4 * ship + part, chunk, cover);
                }
            }
        }
        for (ship, &length) in lengths.iter().enumerate() {
            for (which, other) in others(ship).into_iter().enumerate() {
                for axis in 0..2 {
                    for chunk in self.planes.chunks() {
                        let clashes = self.gather(COVER + 4 * other, length, axis, chunk);
                        let starts = self.planes.get(STARTS + 2 * ship + axis, chunk);
                        let plane = CLASHES + 4 * ship + 2 * which + axis;
                        self.planes.set(plane, chunk, zip(clashes, starts, u16::wrapping_mul));
                    }
                }
            }
        }
        let mut thrice = 0;
        for ship in 0..3 {
            thrice += self.weigh_places(ship, lengths, places);
        }
        thrice / 3
    }

    /// Finds, for each place of one ship of three, the pairs of the other two that fit.
    #[inline(always)]
    fn weigh_places(&mut self, ship: usize, lengths: [u8; 3], places: [u32; 3]) -> u64 {
        let [b, c] = others(ship);
        // `c` is the first of `b`'s others, and `b` the second of `c`'s.
        let (b_with_c, c_with_b) = (CLASHES + 4 * b, CLASHES + 4 * c + 2);
        let mut clashing_pairs = 0;
        for chunk in self.planes.chunks() {
            clashing_pairs +=
                sum(self.planes.get(b_with_c, chunk)) + sum(self.planes.get(b_with_c + 1, chunk));
            for part in 0..self.parts() {
                // A pair with both ships over the part is spread twice, and must count once.
                let covers = (
                    self.planes.get(COVER + 4 * b + part, chunk),
                    self.planes.get(COVER + 4 * c + part, chunk),
                );
                let mut pairs = zip(covers.0, covers.1, |b, c| b.wrapping_mul(c).wrapping_neg());
                self.spread(&mut pairs, b_with_c, lengths[b], part, chunk);
                self.spread(&mut pairs, c_with_b, lengths[c], part, chunk);
                self.planes.set(PAIRS + part, chunk, pairs);
            }
        }
        let mut fleets = 0;
        for axis in 0..2 {
            for chunk in self.planes.chunks() {
                let pairs_met = self.gather(PAIRS, lengths[ship], axis, chunk);
                let with_b = self.planes.get(CLASHES + 4 * ship + axis, chunk);
                let with_c = self.planes.get(CLASHES + 4 * ship + 2 + axis, chunk);
                let mut ways = [0; LANES];
                for lane in 0..LANES {
                    let clear_b = places[b].wrapping_sub(with_b[lane].into());
                    let clear_c = places[c].wrapping_sub(with_c[lane].into());
                    let clear_but_clashing = clashing_pairs.wrapping_sub(pairs_met[lane].into());
                    ways[lane] = clear_b.wrapping_mul(clear_c).wrapping_sub(clear_but_clashing);
                }
                fleets += self.add_uses(ship, axis, chunk, ways);
            }
        }
        fleets
    }

    /// Marks where a ship can start, and counts the places.
    #[inline(always)]
    fn find_places(&mut self, ship: usize, length: u8) -> u32 {
        let mut places = 0;
        for axis in 0..2 {
            for chunk in self.planes.chunks() {
                let mut starts = [u16::from(axis == 0 || length > 1); LANES];
                let at = self.planes.origin(ROOM) + chunk;
                self.planes.fold_box(&mut starts, at, size(length, axis, 0), |all, free| all & free);
                self.planes.set(STARTS + 2 * ship + axis, chunk, starts);
                places += sum(starts);
            }
        }
        places
    }

    /// Adds to each part the numbers of the places over it, from the planes of both axes.
    #[inline(always)]
    fn spread(&self, into: &mut [u16; LANES], planes: usize, length: u8, part: usize, chunk: usize) {
        for axis in 0..2 {
            if let Some((rows, columns)) = self.parts_within(length, axis, part) {
                let at =
                    self.planes.origin(planes + axis) + chunk - self.planes.offset((rows - 1, columns - 1));
                self.planes.fold_box(into, at, (rows, columns), u16::wrapping_add);
            }
        }
    }

    /// For each place, the numbers on its cells and corners less those on its edges.
    #[inline(always)]
    fn gather(&self, planes: usize, length: u8, axis: usize, chunk: usize) -> [u16; LANES] {
        let mut total = [0; LANES];
        for part in 0..self.parts() {
            let at = self.planes.origin(planes + part) + chunk;
            match self.parts_within(length, axis, part) {
                Some(size) if matches!(part, 1 | 2) => {
                    self.planes.fold_box(&mut total, at, size, u16::wrapping_sub)
                }
                Some(size) => self.planes.fold_box(&mut total, at, size, u16::wrapping_add),
                None => {}
            }
        }
        total
    }

    /// Records the ways for those of a chunk's cells where a place starts, and sums them.
    #[inline(always)]
    fn add_uses(&mut self, ship: usize, axis: usize, chunk: usize, ways: [u32; LANES]) -> u64 {
        let starts = self.planes.get(STARTS + 2 * ship + axis, chunk);
        let at = (2 * ship + axis) * Planes::len_for(self.board) + chunk;
        let uses = &mut self.uses[at..at + LANES];
        let mut total = 0u32;
        for lane in 0..LANES {
            let ways = ways[lane] & u32::from(starts[lane]).wrapping_neg();
            uses[lane] = uses[lane].wrapping_add(ways.into());
            total = total.wrapping_add(ways);
        }
        total.into()
    }

    /// A box one cell thick has no inner corners.
    #[inline(always)]
    fn parts(&self) -> usize {
        if self.touching == Touching::Any { 3 } else { 4 }
    }

    /// The rows and columns of one kind of part within a ship's box, if it has any.
    #[inline(always)]
    fn parts_within(&self, length: u8, axis: usize, part: usize) -> Option<Size> {
        let (height, width) = size(length, axis, usize::from(self.touching != Touching::Any));
        let (rows, columns) = (height - PARTS[part].0, width - PARTS[part].1);
        (rows > 0 && columns > 0).then_some((rows, columns))
    }
}

/// The box of a ship, with a margin on its right and below.
#[inline(always)]
fn size(length: u8, axis: usize, margin: usize) -> Size {
    let (long, short) = (usize::from(length) + margin, 1 + margin);
    if axis == 0 { (short, long) } else { (long, short) }
}

#[inline(always)]
fn others(ship: usize) -> [usize; 2] {
    [(ship + 1) % 3, (ship + 2) % 3]
}
