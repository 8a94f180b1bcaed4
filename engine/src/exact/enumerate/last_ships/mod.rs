//! Counts the ways to lay the last three lines, for every place of each, without trying them one by one.
//!
//! For a place of ship A, the pairs of B and C that fit are those that clash with neither A nor each other.
//! Inclusion and exclusion gives that from sums over the board, with the help of two facts about boxes.
//! Boxes that meet have cells − edges + corners = 1 in common, and others 0. And three boxes that meet in
//! pairs all meet. A ship is a box; so is a ship with the water on its right and below, where ships may not touch.

mod corners;

use super::planes::{Chunk, LANES, Planes, Size, grid_cells, merge, sum};
use crate::{Bitboard, Board, InstructionSet, Touching, exact::footing::heatmap_size};

/// With longer ships than this, the pairs that meet one place do not fit in 16 bits.
const LONGEST_OF_THREE: usize = 9;
/// With up to this many fleets in [`Tail::uses`], those of one more count still fit 32 bits: it has at most 1,300³.
const MOST_UNDRAINED: u32 = 2_000_000_000;

/// The parts of a box, by the rows and columns that each straddles: cells, two kinds of edge, and corners.
const PARTS: [Size; 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

// The first plane of each quantity. Ships of one length share the planes of the first of them.
const ROOM: usize = 0;
/// By ship and axis: 1 where a place starts.
const STARTS: usize = 1;
/// By ship and part: the places over it.
const COVER: usize = STARTS + 3 * 2;
/// By part: the clashing pairs of the two other ships with a place over it.
const PAIRS: usize = COVER + 3 * 4;
/// By ship, other ship and axis: the other ship's places that clash with this place.
const CLASHES: usize = PAIRS + 4;
const PLANES: usize = CLASHES + 3 * 3 * 2;

/// How many of the shortest ships, given longest first, can be counted at once.
///
/// Where ships may touch at corners, three need `any_method`. A limit of work must not have that: the work of the
/// other methods decides where `exact` estimates, and so its games.
pub(super) fn tail_size(lengths: &[u8], touching: Touching, any_method: bool) -> usize {
    let third_last = lengths.iter().rev().nth(2);
    let three = (any_method || touching != Touching::Corners)
        && third_last.is_some_and(|&l| usize::from(l) <= LONGEST_OF_THREE);
    if three { 3 } else { lengths.len().min(2) }
}

/// The work of one [`Tail::count`]. It decides where `exact` estimates, and so must not change.
pub(super) fn tail_work(board: Board, ships: usize, touching: Touching) -> u64 {
    let per_cell = match touching {
        Touching::Any => [0, 1, 2, 6][ships],
        Touching::Corners => [0, 3, 6, 90][ships],
        Touching::None => [0, 3, 6, 18][ships],
    };
    (per_cell * grid_cells(board).next_multiple_of(64)) as u64
}

/// The working space, which is costly to make and so serves one position after another.
pub(crate) struct Tail {
    board: Board,
    touching: Touching,
    instructions: InstructionSet,
    planes: Planes,
    /// By ship and axis: the fleets counted since the last [`Tail::drain`] that use each place.
    /// One more plane before those is where they are added up.
    uses: Planes<u32>,
    undrained: u32,
    /// The fleets that have a ship on each cell, as a heatmap holds them.
    pub(super) cover: Vec<u64>,
    /// If this is set, only the lines of this length add to the cover.
    pub(super) only_length: Option<u8>,
    triangles: corners::Triangles,
    /// The most ships, and the longest, that it has room for.
    pub(super) capacity: (usize, usize),
}

impl Tail {
    pub(super) fn new(
        (board, has_heads): (Board, bool),
        touching: Touching,
        ships: usize,
        longest: usize,
        instructions: InstructionSet,
    ) -> Self {
        let planes = Planes::new(board, if ships < 3 { STARTS + 2 * ships } else { PLANES }, longest + 1);
        let uses = Planes::new(board, 1 + 2 * ships, longest);
        let (cover, capacity) = (vec![0; heatmap_size(board, has_heads)], (ships, longest));
        Self {
            board,
            touching,
            instructions,
            planes,
            uses,
            undrained: 0,
            cover,
            only_length: None,
            triangles: Default::default(),
            capacity,
        }
    }

    /// Whether lines of this length add to the cover.
    #[inline(always)]
    pub(super) fn covers_with(&self, length: u8) -> bool {
        self.only_length.is_none_or(|only| only == length)
    }

    /// The ways to lay one, two or three distinct ships, longest first, in the room. It may [drain](Self::drain).
    pub(super) fn count<const W: usize>(&mut self, room: Bitboard<W>, lengths: &[u8]) -> u64 {
        let mut rows = [0; Board::MAX_SIDE];
        let (rows, on_board) = (&mut rows[..self.board.rows()], (1 << self.board.columns()) - 1);
        rows.iter_mut().zip(room.rows()).for_each(|(row, bits)| *row = bits & on_board);
        let ways = self.count_in_rows(rows, lengths);
        self.undrained += ways;
        if self.undrained > MOST_UNDRAINED {
            self.drain(lengths);
        }
        ways.into()
    }

    fn count_in_rows(&mut self, room: &[u32], lengths: &[u8]) -> u32 {
        self.instructions.vectorize(
            #[inline(always)]
            || {
                self.planes.unpack(ROOM, room);
                let mut places = [0; 3];
                for ship in distinct(lengths) {
                    places[ship] = self.find_places(ship, lengths[ship]);
                }
                match lengths.len() {
                    1 => self.one(places[0]),
                    2 => self.two(lengths, places),
                    _ if self.touching == Touching::Corners => self.three_at_corners(lengths, places),
                    _ => self.three(lengths, places),
                }
            },
        )
    }

    /// Adds to [`Tail::cover`] the fleets counted that have one of these ships on each cell.
    pub(super) fn drain(&mut self, lengths: &[u8]) {
        self.undrained = 0;
        self.instructions.up_to_avx2(
            #[inline(always)]
            || {
                for chunk in self.uses.chunks() {
                    let mut total = [0; LANES];
                    for (ship, &length) in lengths.iter().enumerate().filter(|&(_, &it)| self.covers_with(it))
                    {
                        for axis in 0..2 {
                            let at = (uses_plane(first_like(lengths, ship), axis), chunk);
                            self.uses.fold_box_behind(
                                &mut total,
                                at,
                                size(length, axis, 0),
                                u32::wrapping_add,
                            );
                        }
                    }
                    *self.uses.get_mut(0, chunk) = total;
                }
                for plane in uses_plane(0, 0)..uses_plane(lengths.len(), 0) {
                    for chunk in self.uses.chunks() {
                        *self.uses.get_mut(plane, chunk) = [0; LANES];
                    }
                }
                for (cover, totals) in self.cover[..self.board.area()]
                    .chunks_exact_mut(self.board.columns())
                    .zip(self.uses.rows(0))
                {
                    cover.iter_mut().zip(totals).for_each(|(cover, &total)| *cover += u64::from(total));
                }
            },
        );
    }

    #[inline(always)]
    fn one(&mut self, places: u32) -> u32 {
        for axis in 0..2 {
            for chunk in self.planes.chunks() {
                add_uses(
                    self.uses.get_mut(uses_plane(0, axis), chunk),
                    self.planes.get(STARTS + axis, chunk),
                    |_| 1,
                );
            }
        }
        places
    }

    #[inline(always)]
    fn two(&mut self, lengths: &[u8], places: [u32; 3]) -> u32 {
        let mut fleets = 0;
        for ship in distinct(lengths) {
            let other = first_like(lengths, 1 - ship);
            fleets = 0;
            for axis in 0..2 {
                for chunk in self.planes.chunks() {
                    let clashes =
                        self.clashing((lengths[ship], axis), (STARTS + 2 * other, lengths[other]), chunk);
                    let (starts, all) = (self.planes.get(STARTS + 2 * ship + axis, chunk), places[other]);
                    let uses = self.uses.get_mut(uses_plane(ship, axis), chunk);
                    fleets += add_uses(uses, starts, |lane| all.wrapping_sub(clashes[lane].into()));
                }
            }
        }
        fleets
    }

    /// For each place of a ship, the sum of another ship's planes over the places that clash with it.
    #[inline(always)]
    fn clashing(&self, (length, axis): (u8, usize), (planes, other): (usize, u8), chunk: usize) -> Chunk {
        let (mut sums, (height, width)) = ([0; LANES], size(length, axis, self.margin()));
        for other_axis in 0..2 {
            // The other ship clashes if it starts within a box round this one.
            let (up, left) = size(other, other_axis, self.margin());
            let (rows, columns) = (height + up - 1, width + left - 1);
            let at = self.planes.origin(planes + other_axis) + chunk - self.planes.offset((up - 1, left - 1));
            self.planes.fold_box(&mut sums, at, (rows, columns), u16::wrapping_add);
            if self.touching == Touching::Corners {
                for corner in [(0, 0), (0, columns - 1), (rows - 1, 0), (rows - 1, columns - 1)] {
                    merge(&mut sums, self.planes.read(at + self.planes.offset(corner)), u16::wrapping_sub);
                }
            }
        }
        sums
    }

    #[inline(always)]
    fn three(&mut self, lengths: &[u8], places: [u32; 3]) -> u32 {
        for ship in distinct(lengths) {
            for part in 0..self.parts() {
                for chunk in self.planes.chunks() {
                    let mut cover = [0; LANES];
                    self.spread(&mut cover, STARTS + 2 * ship, lengths[ship], part, chunk);
                    *self.planes.get_mut(COVER + 4 * ship + part, chunk) = cover;
                }
            }
        }
        self.count_clashes(
            lengths,
            #[inline(always)]
            |tail, (length, axis), other, chunk| tail.gather(COVER + 4 * other, length, axis, chunk),
        );
        let mut fleets = 0;
        for ship in distinct(lengths) {
            fleets = self.weigh_places(ship, lengths, places);
        }
        fleets
    }

    /// Fills the planes of clashes. `count` is given a length and an axis, the other ship and a chunk.
    #[inline(always)]
    fn count_clashes(&mut self, lengths: &[u8], count: impl Fn(&Self, (u8, usize), usize, usize) -> Chunk) {
        for ship in distinct(lengths) {
            let [b, c] = others(lengths, ship);
            for other in distinct(lengths).filter(|&other| other == b || other == c) {
                for axis in 0..2 {
                    for chunk in self.planes.chunks() {
                        let mut clashes = count(self, (lengths[ship], axis), other, chunk);
                        merge(
                            &mut clashes,
                            self.planes.get(STARTS + 2 * ship + axis, chunk),
                            u16::wrapping_mul,
                        );
                        *self.planes.get_mut(clashes_plane(ship, other) + axis, chunk) = clashes;
                    }
                }
            }
        }
    }

    /// Finds, for each place of one ship of three, the pairs of the other two that fit.
    #[inline(always)]
    fn weigh_places(&mut self, ship: usize, lengths: &[u8], places: [u32; 3]) -> u32 {
        let [b, c] = others(lengths, ship);
        let mut clashing_pairs = 0;
        for chunk in self.planes.chunks() {
            let mut both_axes = *self.planes.get(clashes_plane(b, c), chunk);
            merge(&mut both_axes, self.planes.get(clashes_plane(b, c) + 1, chunk), u16::wrapping_add);
            clashing_pairs += sum(&both_axes);
            for part in 0..self.parts() {
                // A pair with both ships over the part is spread twice, and must count once.
                let mut pairs = *self.planes.get(COVER + 4 * b + part, chunk);
                let other_cover = self.planes.get(COVER + 4 * c + part, chunk);
                merge(&mut pairs, other_cover, |b, c| b.wrapping_mul(c).wrapping_neg());
                self.spread(&mut pairs, clashes_plane(b, c), lengths[b], part, chunk);
                self.spread(&mut pairs, clashes_plane(c, b), lengths[c], part, chunk);
                *self.planes.get_mut(PAIRS + part, chunk) = pairs;
            }
        }
        let mut fleets = 0;
        for axis in 0..2 {
            for chunk in self.planes.chunks() {
                let pairs_met = self.gather(PAIRS, lengths[ship], axis, chunk);
                fleets += self.add_pairs((ship, axis, chunk), [b, c], (places, clashing_pairs), &pairs_met);
            }
        }
        fleets
    }

    /// Records the pairs that fit beside each of some places, given how many of the clashing pairs each one meets.
    #[inline(always)]
    fn add_pairs(
        &mut self,
        (ship, axis, chunk): (usize, usize, usize),
        [b, c]: [usize; 2],
        (places, clashing_pairs): ([u32; 3], u32),
        pairs_met: &Chunk,
    ) -> u32 {
        let (all_b, all_c) = (places[b] as u16, places[c] as u16);
        let with_b = self.planes.get(clashes_plane(ship, b) + axis, chunk);
        let with_c = self.planes.get(clashes_plane(ship, c) + axis, chunk);
        let starts = self.planes.get(STARTS + 2 * ship + axis, chunk);
        add_uses(self.uses.get_mut(uses_plane(ship, axis), chunk), starts, |lane| {
            let clear_b = u32::from(all_b.wrapping_sub(with_b[lane]));
            let clear_c = u32::from(all_c.wrapping_sub(with_c[lane]));
            let clear_but_clashing = clashing_pairs.wrapping_sub(pairs_met[lane].into());
            clear_b.wrapping_mul(clear_c).wrapping_sub(clear_but_clashing)
        })
    }

    /// Marks where a ship can start, and counts the places.
    #[inline(always)]
    fn find_places(&mut self, ship: usize, length: u8) -> u32 {
        let mut places = 0u16;
        for axis in 0..2 {
            for chunk in self.planes.chunks() {
                let mut starts = [u16::from(axis == 0 || length > 1); LANES];
                let at = self.planes.origin(ROOM) + chunk;
                self.planes.fold_box(&mut starts, at, size(length, axis, 0), |all, free| all & free);
                *self.planes.get_mut(STARTS + 2 * ship + axis, chunk) = starts;
                for start in &starts {
                    places = places.wrapping_add(*start);
                }
            }
        }
        places.into()
    }

    /// Adds to each part the numbers of the places over it, from the planes of both axes.
    #[inline(always)]
    fn spread(&self, into: &mut Chunk, planes: usize, length: u8, part: usize, chunk: usize) {
        for axis in 0..2 {
            if let Some(size) = self.parts_within(length, axis, part) {
                self.planes.fold_box_behind(into, (planes + axis, chunk), size, u16::wrapping_add);
            }
        }
    }

    /// For each place, the numbers on its cells and corners less those on its edges.
    #[inline(always)]
    fn gather(&self, planes: usize, length: u8, axis: usize, chunk: usize) -> Chunk {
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

    /// The water that a ship's box takes in, on its right and below.
    #[inline(always)]
    fn margin(&self) -> usize {
        usize::from(self.touching != Touching::Any)
    }

    /// A box one cell thick has no inner corners.
    #[inline(always)]
    fn parts(&self) -> usize {
        3 + self.margin()
    }

    /// The rows and columns of one kind of part within a ship's box, if it has any.
    #[inline(always)]
    fn parts_within(&self, length: u8, axis: usize, part: usize) -> Option<Size> {
        let (height, width) = size(length, axis, self.margin());
        let (rows, columns) = (height - PARTS[part].0, width - PARTS[part].1);
        (rows > 0 && columns > 0).then_some((rows, columns))
    }
}

/// Records the ways for those of a chunk's lanes where a place starts, and sums them.
#[inline(always)]
fn add_uses(uses: &mut Chunk<u32>, starts: &Chunk, ways: impl Fn(usize) -> u32) -> u32 {
    let mut total = 0u32;
    for lane in 0..LANES {
        let ways = ways(lane) & u32::from(starts[lane] != 0).wrapping_neg();
        uses[lane] = uses[lane].wrapping_add(ways);
        total = total.wrapping_add(ways);
    }
    total
}

/// The box of a ship, with a margin on its right and below.
#[inline(always)]
fn size(length: u8, axis: usize, margin: usize) -> Size {
    let (long, short) = (usize::from(length) + margin, 1 + margin);
    if axis == 0 { (short, long) } else { (long, short) }
}

/// The first ship of each length.
#[inline(always)]
fn distinct(lengths: &[u8]) -> impl Iterator<Item = usize> {
    (0..lengths.len()).filter(|&ship| ship == 0 || lengths[ship - 1] != lengths[ship])
}

/// The first ship that is as long as this one.
#[inline(always)]
fn first_like(lengths: &[u8], ship: usize) -> usize {
    lengths.iter().position(|&length| length == lengths[ship]).unwrap_or(ship)
}

/// The ships whose planes stand for the other two of three.
#[inline(always)]
fn others(lengths: &[u8], ship: usize) -> [usize; 2] {
    [first_like(lengths, (ship + 1) % 3), first_like(lengths, (ship + 2) % 3)]
}

#[inline(always)]
fn clashes_plane(ship: usize, other: usize) -> usize {
    CLASHES + 2 * (3 * ship + other)
}

#[inline(always)]
fn uses_plane(ship: usize, axis: usize) -> usize {
    1 + 2 * ship + axis
}
