//! The fewest shots that are sure to find a ship of two cells.
//!
//! Its places are the edges of a bipartite graph, so by Kőnig's theorem those shots are a least vertex cover, as
//! large as a greatest matching. The cells of such covers follow from the matching (Dulmage and Mendelsohn).

use gunnery_engine::{
    Axis::{Horizontal, Vertical},
    Bitboard,
};

#[derive(Clone, Default)]
pub struct VertexCover<const W: usize> {
    /// The cells that are in some least cover, and those in every one.
    pub some: Bitboard<W>,
    pub(crate) every: Bitboard<W>,
    /// The first cell of each matched pair, by axis. They are kept from shot to shot, since few change.
    pairs: [Bitboard<W>; 2],
    /// The cells first reached after 0, 2, 4... steps of an alternating path from an unmatched cell.
    layers: Vec<Bitboard<W>>,
}

impl<const W: usize> VertexCover<W> {
    /// The number of cells in a least cover.
    pub fn size(&self) -> usize {
        self.pairs[0].count() + self.pairs[1].count()
    }

    pub(crate) fn update(&mut self, room: Bitboard<W>) {
        for axis in [Horizontal, Vertical] {
            self.pairs[axis as usize] &= room.starts(2, axis);
        }
        while self.augment(room) {}
    }

    /// Matches one more pair. If there is none, it sets the cells of the covers and returns false.
    fn augment(&mut self, room: Bitboard<W>) -> bool {
        let unmatched = (room & room.neighbours()) - self.mates(room);
        let (mut reached, mut layer) = (unmatched, unmatched);
        self.layers.clear();
        while !layer.is_empty() {
            self.layers.push(layer);
            let beside = layer.neighbours() & room;
            if let Some(end) = (beside & unmatched).first() {
                self.flip_path(end.into());
                return true;
            }
            layer = self.mates(beside) - reached;
            reached |= layer;
        }
        (self.some, self.every) = (self.mates(room) - reached, reached.neighbours() & room);
        false
    }

    fn flip_path(&mut self, mut end: Bitboard<W>) {
        while let Some(layer) = self.layers.pop() {
            let before = Bitboard::from((end.neighbours() & layer).first().expect("a path led here"));
            let next_end = self.mates(before);
            for axis in [Horizontal, Vertical] {
                self.pairs[axis as usize] ^=
                    (before | next_end).starts(2, axis) | (before | end).starts(2, axis);
            }
            end = next_end;
        }
    }

    fn mates(&self, cells: Bitboard<W>) -> Bitboard<W> {
        let along = |axis| {
            let pairs = self.pairs[axis as usize];
            (cells & pairs).forward(axis) | (cells.back(axis) & pairs)
        };
        along(Horizontal) | along(Vertical)
    }
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Board, Key, SMALL, Stream};

    use super::*;

    #[test]
    fn the_covers_are_those_of_a_plain_search() {
        let board = Board::new(3, 4).unwrap();
        let subset = |bits: usize| -> Bitboard<SMALL> {
            board.cells().filter(|&cell| bits >> board.index(cell) & 1 == 1).collect()
        };
        let (mut cover, mut stream) = (VertexCover::default(), Stream::new(Key::new([9, 8, 7, 6])));
        for _ in 0..100 {
            let room = subset(stream.below(1 << 12) | stream.below(1 << 12));
            let is_cover = |&shots: &Bitboard<SMALL>| !(room - shots).neighbours().intersects(room - shots);
            let covers: Vec<_> = (0..1 << 12).map(subset).filter(is_cover).collect();
            let size = covers.iter().map(|shots| shots.count()).min().unwrap();
            let least = || covers.iter().copied().filter(|shots| shots.count() == size);
            cover.update(room);
            assert_eq!(cover.size(), size);
            assert_eq!(Some(cover.some), least().reduce(|a, b| a | b));
            assert_eq!(Some(cover.every), least().reduce(|a, b| a & b));
        }
    }
}
