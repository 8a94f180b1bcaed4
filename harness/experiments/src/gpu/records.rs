//! How cells, places, games and tallies lie in the device's memory. `shaders/kernels/buffers.wgsl` is the other half.

use std::ops::Range;

use gunnery_engine::{Axis, Board, Cell, Fleet, Place, Rules};

pub(super) struct Layout {
    pub(super) rules: Rules,
    pub(super) strategies: usize,
    /// Every place of every length, in their [`order`]. The device knows a place by its position here.
    places: Vec<Place>,
}

/// By length, and then as [`Board::places`] lists them.
fn order(place: &Place) -> (usize, Axis, Cell) {
    (place.length(), place.axis(), place.start())
}

impl Layout {
    pub(super) fn new(rules: &Rules, strategies: usize) -> Self {
        let lengths =
            (1..=Board::MAX_SIDE).filter(|&it| rules.kinds().iter().any(|kind| kind.length() == it));
        let places = lengths.flat_map(|length| rules.board().places(length)).collect();
        Self { rules: rules.clone(), strategies, places }
    }

    /// The bits from one row to the next.
    pub(super) fn stride(board: Board) -> usize {
        board.columns() + 1
    }

    /// The bits that a board needs.
    pub(super) fn bits(board: Board) -> usize {
        board.rows() * Self::stride(board)
    }

    /// The bits in each of a bitboard's four words.
    pub(super) fn word_bits(&self) -> usize {
        if Self::bits(self.rules.board()) <= 128 { 32 } else { 64 }
    }

    pub(super) fn bitboard(&self, cells: impl Iterator<Item = Cell>) -> [u64; 4] {
        let (mut words, width) = ([0; 4], self.word_bits());
        for bit in cells.map(|cell| cell.row() * Self::stride(self.rules.board()) + cell.column()) {
            words[bit / width] |= 1 << (bit % width);
        }
        words
    }

    /// The positions of the places of one length.
    pub(super) fn places(&self, length: usize) -> Range<usize> {
        let first = |length| self.places.partition_point(|place| place.length() < length);
        first(length)..first(length + 1)
    }

    /// The `Footprint` of each place.
    pub(super) fn footprints(&self) -> Vec<u8> {
        let footprint = |&place: &Place| {
            let is_denied =
                |&cell: &Cell| !self.rules.touching().allows(place, Place::new(cell, Axis::Horizontal, 1));
            [self.bitboard(place.cells()), self.bitboard(self.rules.board().cells().filter(is_denied))]
        };
        let words = self.places.iter().flat_map(footprint).flatten();
        words.flat_map(|word| word.to_le_bytes().into_iter().take(self.word_bits() / 8)).collect()
    }

    /// The words in a `Record`.
    pub(super) fn record(&self) -> usize {
        self.rules.ships().len() + self.strategies
    }

    /// The words in a `Tally`.
    pub(super) fn tally(&self) -> usize {
        3 * self.rules.board().area() + 2
    }

    /// Adds the record of a game that is yet to be played.
    pub(super) fn write_record(&self, fleet: &Fleet, bytes: &mut Vec<u8>) {
        for place in fleet.places() {
            let position = self.places.partition_point(|other| order(other) < order(place));
            bytes.extend((position as u32).to_le_bytes());
        }
        bytes.resize(bytes.len() + 4 * self.strategies, 0);
    }

    /// Each record among some words.
    pub(super) fn records<'a>(&'a self, words: &'a [u32]) -> impl Iterator<Item = Record<'a>> {
        words.chunks(self.record()).map(|record| {
            let (places, shots) = record.split_at(self.rules.ships().len());
            Record { layout: self, places, shots }
        })
    }

    /// Each tally among some words.
    pub(super) fn tallies(&self, words: &[u32]) -> Vec<DeviceTally> {
        let area = self.rules.board().area();
        let counts = |bins: &[u32], lowest: i64| {
            (lowest..)
                .zip(bins)
                .filter(|&(_, &games)| games > 0)
                .map(|(value, &games)| (value, games.into()))
                .collect()
        };
        let tally = |words: &[u32]| DeviceTally {
            by_shots: counts(&words[..=area], 0),
            by_difference: counts(&words[area + 1..], -(area as i64)),
        };
        words.chunks(self.tally()).map(tally).collect()
    }
}

/// One game, as every strategy played it.
pub(super) struct Record<'a> {
    layout: &'a Layout,
    places: &'a [u32],
    pub(super) shots: &'a [u32],
}

impl Record<'_> {
    /// Its fleet, if that is legal.
    pub(super) fn fleet(&self) -> Option<Fleet> {
        let places = self.places.iter().map(|&position| self.layout.places.get(position as usize).copied());
        Fleet::new(&places.collect::<Option<Vec<_>>>()?, &self.layout.rules).ok()
    }
}

/// Each value that occurred, from the lowest up, with its games.
pub(super) type Counts = Vec<(i64, u64)>;

/// One strategy's games of one dispatch.
#[derive(PartialEq, Eq)]
pub(super) struct DeviceTally {
    pub(super) by_shots: Counts,
    /// By its shots less the first strategy's. The first strategy has none.
    pub(super) by_difference: Counts,
}
