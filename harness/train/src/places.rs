//! Every place of each shape as a bit, so that sets of places are counted and cut down in a few instructions.

use gunnery_engine::{Bitboard, Board, Kind, LARGE, Place, Prior, Touching};

/// A bit for each of 256 places.
pub(crate) type Block = [u64; 4];
const BLOCK: usize = 256;

/// The places of one shape. A cell is its [index](Board::index).
pub(crate) struct PlaceTable {
    pub(crate) places: Vec<Place>,
    pub(crate) size: usize,
    pub(crate) has_head: bool,
    /// Unless all are alike.
    pub(crate) weights: Option<Vec<f32>>,
    /// Those of each place in turn.
    cells: Vec<u16>,
    blocks: usize,
    /// For each cell in turn, the places that cover it, those with their head on it, and those that another ship on it
    /// rules out under each touching rule.
    covering: Vec<Block>,
    heads: Vec<Block>,
    clashing: [Vec<Block>; 3],
}

impl PlaceTable {
    pub(crate) fn new(prior: &Prior, kind: Kind) -> Self {
        let (board, places) = (prior.rules().board(), prior.rules().places(kind));
        let blocks = places.len().div_ceil(BLOCK);
        let by_cell = |cells_of: &dyn Fn(Place) -> Bitboard<LARGE>| {
            let mut sets = vec![Block::default(); board.area() * blocks];
            for (number, &place) in places.iter().enumerate() {
                for cell in cells_of(place) & Bitboard::full(board) {
                    insert(&mut sets[board.index(cell) * blocks..], number);
                }
            }
            sets
        };
        let weight = |&place: &Place| prior.weight(kind, place) as f32;
        Self {
            places: places.to_vec(),
            size: kind.length(),
            has_head: places[0].head().is_some(),
            weights: (!prior.has_even_places()).then(|| places.iter().map(weight).collect()),
            cells: places
                .iter()
                .flat_map(|place| place.cells())
                .map(|cell| board.index(cell) as u16)
                .collect(),
            blocks,
            covering: by_cell(&Bitboard::from),
            heads: by_cell(&|place| place.head().into_iter().collect()),
            clashing: [Touching::Any, Touching::Corners, Touching::None]
                .map(|touching| by_cell(&|place| Bitboard::from(place).berth(touching))),
        }
    }

    pub(crate) fn all(&self) -> Vec<Block> {
        let mut set = vec![Block::default(); self.blocks];
        (0..self.places.len()).for_each(|number| insert(&mut set, number));
        set
    }

    /// For each cell, the places that cover it.
    pub(crate) fn counts(&self, board: Board) -> Vec<f32> {
        (0..board.area()).map(|cell| count(self.covering(cell)) as f32).collect()
    }

    #[inline(always)]
    pub(crate) fn cells(&self, number: usize) -> &[u16] {
        &self.cells[number * self.size..][..self.size]
    }

    #[inline(always)]
    pub(crate) fn covering(&self, cell: usize) -> &[Block] {
        &self.covering[cell * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    pub(crate) fn heads_on(&self, cell: usize) -> &[Block] {
        &self.heads[cell * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    pub(crate) fn clashing(&self, cell: usize, touching: Touching) -> &[Block] {
        &self.clashing[touching as usize][cell * self.blocks..][..self.blocks]
    }
}

fn insert(set: &mut [Block], number: usize) {
    set.as_flattened_mut()[number / 64] |= 1 << (number % 64);
}

#[inline(always)]
pub(crate) fn count(set: &[Block]) -> u32 {
    set.as_flattened().iter().map(|word| word.count_ones()).sum()
}

/// The words of the places that are in both sets.
#[inline(always)]
pub(crate) fn both<'a>(one: &'a [Block], other: &'a [Block]) -> impl Iterator<Item = u64> + Clone {
    one.as_flattened().iter().zip(other.as_flattened()).map(|(one, other)| one & other)
}

/// The numbers of the places in some words.
#[inline(always)]
pub(crate) fn numbers(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * index + bit)
        })
    })
}

/// The place that has so many before it in a set.
#[inline(always)]
pub(crate) fn nth(set: &[Block], mut before: u32) -> usize {
    let (mut number, mut word) = (0, 0);
    for &next in set.as_flattened() {
        word = next;
        if before < word.count_ones() {
            break;
        }
        (number, before) = (number + 64, before - word.count_ones());
    }
    for width in [32, 16, 8, 4, 2, 1] {
        let lower = (word & ((1 << width) - 1)).count_ones();
        let is_higher = u32::from(before >= lower);
        (before, word) = (before - is_higher * lower, word >> (is_higher * width));
        number += (is_higher * width) as usize;
    }
    number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nth_place_is_the_nth_of_the_list() {
        let set = [[0b1011, 0, u64::MAX, 1 << 63], [0, 0x00f0_0f00_0000_1234, 0, 0]];
        let listed: Vec<_> = numbers(set.as_flattened().iter().copied()).collect();
        assert_eq!((0..count(&set)).map(|before| nth(&set, before)).collect::<Vec<_>>(), listed);
    }
}
