//! What the weight of a place depends on in self-play: where it is, and how other ships lie round it.
//!
//! The second matters since a hider can foresee some misses, such as those at the ends of a ship, and put a small ship
//! in the pocket that they leave.

use gunnery_engine::{Axis, Board, Cell, Place, Rules};
use rustc_hash::FxHashMap;

use crate::priors::groups::{margins, numbered};

/// How near the edge a place comes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Zone {
    Inner,
    NextToEdge,
    Edge,
    Corner,
}

/// Where a cell lies round a place.
///
/// ```text
///   . 5 4 4 5 .
///   5 2 1 1 2 5
///   3 0 # # 0 3
/// ```
#[derive(Clone, Copy)]
pub(super) enum Ring {
    End,
    Side,
    Diagonal,
    PastEnd,
    PastSide,
    KnightsMove,
}

/// No weight, which is a logarithm, is further from 0 than this.
pub(super) const LARGEST_WEIGHT: f64 = 4.0;
const ZONES: usize = Zone::Corner as usize + 1;
const RINGS: usize = Ring::KnightsMove as usize + 1;
/// A shape has a weight for each ring, one more for each ring and outer zone, and then one for each zone.
const WEIGHTS_A_SHAPE: usize = RINGS * ZONES + ZONES;

/// A place, and the numbers of its weights.
#[derive(Debug)]
pub(super) struct Spot {
    pub(super) place: Place,
    pub(super) shape: usize,
    pub(super) form: usize,
    /// That which it shares with its images, and the first of its shape.
    class: usize,
    first: usize,
    zone: usize,
}

#[derive(Debug)]
pub(super) struct Features {
    pub(super) rules: Rules,
    /// Shape by shape, in the order of the rules' places.
    pub(super) spots: Vec<Spot>,
    pub(super) numbers: FxHashMap<Place, usize>,
    /// For each cell, the spots that it lies round, and in which ring.
    round: Vec<Vec<(u32, u8)>>,
    classes: usize,
}

impl Features {
    pub(super) fn new(rules: &Rules) -> Self {
        let (board, symmetries) = (rules.board(), rules.symmetries());
        let places =
            || rules.shapes().flat_map(|kind| rules.places(kind).iter().map(move |&place| (kind, place)));
        let least_image =
            |(_, place): (_, Place)| symmetries.iter().map(|it| place.moved(|cell| it.apply(cell))).min();
        let class_of = numbered(places().map(least_image));
        let classes = class_of.iter().max().map_or(0, |last| last + 1);
        let (mut spots, mut round) = (Vec::new(), vec![Vec::new(); board.area()]);
        for ((kind, place), class) in places().zip(class_of) {
            for (cell, ring) in cells_near(board, place).filter_map(|cell| Some((cell, ring(place, cell)?))) {
                round[board.index(cell)].push((spots.len() as u32, ring as u8));
            }
            let (shape, form) = (rules.shape_index(kind), rules.form_index(kind, place));
            let (first, zone) = (classes + shape * WEIGHTS_A_SHAPE, zone(board, place) as usize);
            spots.push(Spot { place, shape, form, class, first, zone });
        }
        let numbers = spots.iter().map(|spot| spot.place).zip(0..).collect();
        Self { rules: rules.clone(), spots, numbers, round, classes }
    }

    /// The number of weights.
    pub(super) fn count(&self) -> usize {
        self.classes + self.rules.shapes().count() * WEIGHTS_A_SHAPE
    }

    /// Weights that are the same for every shape, and 0 but for those of some zones and rings.
    pub(super) fn weights(&self, zones: &[(Zone, f64)], rings: &[(Ring, f64)]) -> Vec<f64> {
        let mut weights = vec![0.0; self.count()];
        for own in weights[self.classes..].chunks_mut(WEIGHTS_A_SHAPE) {
            zones.iter().for_each(|&(zone, weight)| own[RINGS * ZONES + zone as usize] = weight);
            rings.iter().for_each(|&(ring, weight)| own[ring as usize] = weight);
        }
        weights
    }

    /// Takes in a cell of a ship. `rings` has for each spot a bit for each ring that holds one, and `add` is told of
    /// each spot that gains a bit, with each weight that it then gains.
    #[inline]
    pub(super) fn add_ship_cell(&self, cell: Cell, rings: &mut [u8], mut add: impl FnMut(usize, usize)) {
        for &(number, ring) in &self.round[self.rules.board().index(cell)] {
            let (number, spot) = (number as usize, &self.spots[number as usize]);
            if rings[number] >> ring & 1 == 0 {
                rings[number] |= 1 << ring;
                let ring = spot.first + usize::from(ring);
                add(number, ring);
                if spot.zone != Zone::Inner as usize {
                    add(number, ring + RINGS * spot.zone);
                }
            }
        }
    }
}

impl Spot {
    /// The weights that it has wherever the other ships lie.
    pub(super) fn own_weights(&self) -> [usize; 2] {
        [self.class, self.first + RINGS * ZONES + self.zone]
    }
}

fn zone(board: Board, place: Place) -> Zone {
    let zone = |cell| match margins(board, Place::new(cell, Axis::Horizontal, 1)) {
        (0, 0) => Zone::Corner,
        (0, _) | (_, 0) => Zone::Edge,
        (1, _) | (_, 1) => Zone::NextToEdge,
        _ => Zone::Inner,
    };
    place.cells().map(zone).max_by_key(|&zone| zone as usize).unwrap_or(Zone::Inner)
}

fn cells_near(board: Board, place: Place) -> impl Iterator<Item = Cell> {
    let span = |first: usize, last: usize, side: usize| first.saturating_sub(2)..(last + 3).min(side);
    let columns = span(place.start().column(), place.end().column(), board.columns());
    let rows = span(place.start().row(), place.end().row(), board.rows());
    rows.flat_map(move |row| columns.clone().map(move |column| Cell::new(row, column)))
}

fn ring(place: Place, cell: Cell) -> Option<Ring> {
    let gaps =
        place.cells().map(|own| (own.row().abs_diff(cell.row()), own.column().abs_diff(cell.column())));
    let (rows, columns) = gaps.min_by_key(|&(rows, columns)| rows * rows + columns * columns)?;
    let is_in_line = match place.extent() {
        (1, 2..) => rows == 0,
        (2.., 1) => columns == 0,
        _ => false,
    };
    match (rows.min(columns), rows.max(columns)) {
        (0, 1) => Some(if is_in_line { Ring::End } else { Ring::Side }),
        (0, 2) => Some(if is_in_line { Ring::PastEnd } else { Ring::PastSide }),
        (1, 1) => Some(Ring::Diagonal),
        (1, 2) => Some(Ring::KnightsMove),
        _ => None,
    }
}
