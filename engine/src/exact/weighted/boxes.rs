//! Sums the ways to lay two or three weighted lines, for every place of each, without trying them one by one.
//!
//! It is the inclusion and exclusion of [the count](crate::exact::enumerate::Tail). A *site* is a cell, an edge or a
//! corner of a box, and boxes that meet have cells − edges + corners = 1 in common. Every number is a whole one
//! below 2⁵³, so what cancels leaves exactly 0.

use smallvec::SmallVec;

use super::hidden::Spot;
use crate::{Bitboard, Board, Place, Touching};

/// A number for each ship, and a spare one that fills a vector.
type Lanes = [f64; 4];

/// The sites of one box: those that count +1, and those that count −1.
#[derive(Default)]
pub(super) struct Outline {
    sites: SmallVec<[u16; 36]>,
    added: usize,
}

impl Outline {
    /// A line's box takes in the water on its right and below, where ships may not touch.
    pub(super) fn new(place: Place, board: Board, touching: Touching) -> Self {
        let (margin, (rows, columns)) = (usize::from(touching == Touching::None), place.extent());
        let (start, mut outline) = (place.start(), Self::default());
        for (part, (down, across)) in [(0, 0), (1, 1), (0, 1), (1, 0)].into_iter().enumerate() {
            for row in start.row()..start.row() + rows + margin - down {
                let first = (part * (board.rows() + 1) + row) * (board.columns() + 1) + start.column();
                outline.sites.extend((first..first + columns + margin - across).map(|site| site as u16));
            }
            if down == across {
                outline.added = outline.sites.len();
            }
        }
        outline
    }

    pub(super) fn len(&self) -> usize {
        self.sites.len()
    }

    #[inline]
    fn scatter(&self, values: Lanes, plane: &mut [Lanes]) {
        self.sites.iter().for_each(|&site| plane[usize::from(site)] = plus(plane[usize::from(site)], values));
    }

    /// What was scattered from the boxes that meet this one.
    #[inline]
    fn gather(&self, plane: &[Lanes]) -> Lanes {
        let sum =
            |sites: &[u16]| sites.iter().fold([0.0; 4], |sum, &site| plus(sum, plane[usize::from(site)]));
        let (added, taken) = self.sites.split_at(self.added);
        plus(sum(added), sum(taken).map(|it| -it))
    }
}

/// The working space.
pub(super) struct Boxes {
    /// For each site, the weight of each ship's places over it.
    cover: Vec<Lanes>,
    /// For each site and ship, the clashing pairs of the two others that have a place over it.
    pairs: Vec<Lanes>,
    /// The ship and number of each place in the room, and the weight of each ship's places that clash with it.
    places: Vec<(usize, usize, Lanes)>,
}

impl Boxes {
    pub(super) const MOST_SHIPS: usize = 3;

    pub(super) fn new(board: Board) -> Self {
        let zeros = vec![[0.0; 4]; 4 * (board.rows() + 1) * (board.columns() + 1)];
        Self { cover: zeros.clone(), pairs: zeros, places: Vec::new() }
    }

    /// The total weight of the ways. It calls `add` with each ship and place, and the weight of those that use it.
    pub(super) fn sum<const W: usize>(
        &mut self,
        ships: &[&[Spot<W>]],
        room: Bitboard<W>,
        mut add: impl FnMut(usize, usize, f64),
    ) -> f64 {
        // A third ship that is missing has one place, which clashes with nothing.
        let mut totals = [0.0, 0.0, f64::from(ships.len() == 2)];
        self.cover.fill([0.0; 4]);
        self.places.clear();
        for (ship, spots) in ships.iter().enumerate() {
            for (number, spot) in spots.iter().enumerate().filter(|(_, it)| (it.cells - room).is_empty()) {
                totals[ship] += spot.weight;
                let alone = std::array::from_fn(|lane| if lane == ship { spot.weight } else { 0.0 });
                spot.outline.scatter(alone, &mut self.cover);
                self.places.push((ship, number, [0.0; 4]));
            }
        }
        for (ship, number, clashes) in &mut self.places {
            *clashes = ships[*ship][*number].outline.gather(&self.cover);
        }
        let all_pairs = (ships.len() == 3).then(|| self.find_pairs(ships));
        let mut total = 0.0;
        for &(ship, number, clashes) in &self.places {
            let (spot, [one, other]) = (&ships[ship][number], others(ship));
            let apart = (totals[one] - clashes[one]) * (totals[other] - clashes[other]);
            let clashing = all_pairs.map_or(0.0, |all| all[ship] - spot.outline.gather(&self.pairs)[ship]);
            let weight = spot.weight * (apart - clashing);
            add(ship, number, weight);
            total += if ship == 0 { weight } else { 0.0 };
        }
        total
    }

    /// Fills [`Self::pairs`], and returns for each ship the weight of all clashing pairs of the two others.
    fn find_pairs<const W: usize>(&mut self, ships: &[&[Spot<W>]]) -> Lanes {
        // A pair with both places over a site is about to be added twice.
        for (pairs, &[a, b, c, _]) in self.pairs.iter_mut().zip(&self.cover) {
            *pairs = [-b * c, -a * c, -a * b, 0.0];
        }
        let mut twice_all = [0.0; 4];
        for &(ship, number, [a, b, c, _]) in &self.places {
            let spot = &ships[ship][number];
            let pairs =
                [[0.0, c, b, 0.0], [c, 0.0, a, 0.0], [b, a, 0.0, 0.0]][ship].map(|it| spot.weight * it);
            spot.outline.scatter(pairs, &mut self.pairs);
            twice_all = plus(twice_all, pairs);
        }
        twice_all.map(|it| it / 2.0)
    }
}

fn others(ship: usize) -> [usize; 2] {
    [[1, 2], [0, 2], [0, 1]][ship]
}

#[inline]
fn plus(one: Lanes, other: Lanes) -> Lanes {
    std::array::from_fn(|lane| one[lane] + other[lane])
}
