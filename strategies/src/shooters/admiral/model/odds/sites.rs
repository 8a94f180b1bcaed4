//! The touching rule as sites that hold one ship at most.
//!
//! Two ships clash if they share a site. They often share several, so each kind of site has an exponent, and the
//! exponents of the sites that two ships share add up to 1: a clash then counts once, however long it is. This is
//! Kikuchi's cluster method, in the form that Lafuente and Cuesta gave it for hard bodies on a lattice.

use gunnery_engine::{Axis, Cell, Place, Rules, Touching};

use crate::shooters::admiral::model::plane::{Plane, RUN};

/// No place is ruled out by an estimate.
const LEAST_FREE: f32 = 1e-9;

/// A window of the board. A ship holds it by having a cell inside, or if it has an axis, two cells along that.
struct Window {
    rows: usize,
    columns: usize,
    along: Option<Axis>,
    exponent: i32,
}

const fn window(rows: usize, columns: usize, along: Option<Axis>, exponent: i32) -> Window {
    Window { rows, columns, along, exponent }
}

const ACROSS: Option<Axis> = Some(Axis::Horizontal);
const DOWN: Option<Axis> = Some(Axis::Vertical);
const TOUCHING: &[Window] = &[window(1, 1, None, 1), window(1, 2, ACROSS, -1), window(2, 1, DOWN, -1)];
const AT_CORNERS: &[Window] = &[
    window(1, 2, None, 1),
    window(2, 1, None, 1),
    window(1, 1, None, -3),
    window(2, 2, ACROSS, -1),
    window(2, 2, DOWN, -1),
    window(1, 2, ACROSS, 2),
    window(2, 1, DOWN, 2),
];
const APART: &[Window] =
    &[window(2, 2, None, 1), window(1, 2, None, -1), window(2, 1, None, -1), window(1, 1, None, 1)];

/// The sites of a ship, counted from [its base](Sites::base).
#[derive(Default)]
struct Shape {
    /// For each window, counted from its first site.
    by_window: Vec<Vec<usize>>,
    sites: Vec<usize>,
    /// Each as often as its exponent says, by the exponent's sign.
    added: Vec<usize>,
    taken: Vec<usize>,
    /// Those two in turn, so that a product stays in range, as offsets in [`Sites::weigh`]'s factors.
    factors: Vec<usize>,
}

pub(super) struct Sites {
    pub(super) count: usize,
    /// The sites for one window.
    span: usize,
    stride: usize,
    /// By length and axis.
    shapes: Vec<[Shape; 2]>,
}

impl Sites {
    pub(super) fn new(rules: &Rules) -> Self {
        let windows = match rules.touching() {
            Touching::Any => TOUCHING,
            Touching::Corners => AT_CORNERS,
            Touching::None => APART,
        };
        // A window may hang over the top or the left edge.
        let stride = rules.board().columns() + 1;
        let span = ((rules.board().rows() + 1) * stride).next_multiple_of(RUN);
        let count = windows.len() * span;
        let shape = |length: usize, axis| {
            let (rows, columns) = if axis == Axis::Horizontal { (1, length) } else { (length, 1) };
            let mut shape = Shape::default();
            for (kind, window) in windows.iter().enumerate() {
                let shared = |along| 1 + usize::from(window.along == along);
                let corners = |ship: usize, window: usize, shared: usize| {
                    (1 + shared - window..ship + 2 - shared).filter(move |_| ship >= shared)
                };
                let mut own = Vec::new();
                for row in corners(rows, window.rows, shared(DOWN)) {
                    for column in corners(columns, window.columns, shared(ACROSS)) {
                        let site = kind * span + row * stride + column;
                        let signed = if window.exponent > 0 { &mut shape.added } else { &mut shape.taken };
                        signed.extend((0..window.exponent.abs()).map(|_| site));
                        shape.sites.push(site);
                        own.push(site % span);
                    }
                }
                shape.by_window.push(own);
            }
            [&mut shape.added, &mut shape.taken]
                .into_iter()
                .for_each(|it| it.sort_by_key(|site| site % span));
            for (index, &added) in shape.added.iter().enumerate() {
                shape.factors.push(count + added);
                shape.factors.extend(shape.taken.get(index));
            }
            shape
        };
        let longest = rules.kinds().iter().map(|kind| kind.length()).fold(1, usize::max);
        let shapes =
            (0..=longest).map(|length| [Axis::Horizontal, Axis::Vertical].map(|it| shape(length, it)));
        Self { count, span, stride, shapes: shapes.collect() }
    }

    fn base(&self, start: Cell) -> usize {
        start.row() * self.stride + start.column()
    }

    fn shape(&self, place: Place) -> &Shape {
        &self.shapes[place.length()][place.axis() as usize]
    }

    /// The chance that a place is free, if each site is free once in `crowding(site)` times.
    #[inline]
    pub(super) fn free(&self, place: Place, crowding: impl Fn(usize) -> f32) -> f32 {
        let (base, shape) = (self.base(place.start()), self.shape(place));
        let product =
            |sites: &[usize]| sites.iter().map(|site| f64::from(crowding(base + site))).product::<f64>();
        ((product(&shape.taken) / product(&shape.added)).max(LEAST_FREE.into()) as f32).min(1.0)
    }

    /// Room for the factors of [`Self::weigh`]. Places that hang over the edge read on past the last site.
    pub(super) fn factors(&self) -> Vec<f32> {
        vec![1.0; 2 * self.count + self.shapes.len() * self.stride + RUN]
    }

    /// As [`Self::free`] for every start at once, times its `prior`. The factors are the crowding of each site, and
    /// then 1 over that.
    #[inline(always)]
    pub(super) fn weigh(
        &self,
        (length, axis): (usize, Axis),
        factors: &[f32],
        prior: &Plane,
        weights: &mut Plane,
    ) {
        weights.multiply_out(factors, &self.shapes[length][axis as usize].factors);
        weights.update([prior], |free, [prior]| {
            let free = if free > LEAST_FREE { free } else { LEAST_FREE };
            prior * if free < 1.0 { free } else { 1.0 }
        });
    }

    /// As [`Self::add`] for every start at once.
    #[inline(always)]
    pub(super) fn add_all(&self, (length, axis): (usize, Axis), weights: &Plane, held: &mut [f32]) {
        for (held, sites) in held.chunks_mut(self.span).zip(&self.shapes[length][axis as usize].by_window) {
            weights.add_to(held, sites);
        }
    }

    /// Adds to each site of a place.
    #[inline]
    pub(super) fn add(&self, place: Place, chance: f32, held: &mut [f32]) {
        let held = &mut held[self.base(place.start())..];
        self.shape(place).sites.iter().for_each(|&site| held[site] += chance);
    }

    /// The mean number of ships that clash with a place, given the chance that each site is held.
    pub(super) fn clashes(&self, place: Place, held: &[f32]) -> f32 {
        let (held, shape) = (&held[self.base(place.start())..], self.shape(place));
        let sum = |sites: &[usize]| sites.iter().map(|&site| held[site]).sum::<f32>();
        sum(&shape.added) - sum(&shape.taken)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_clash_counts_once() {
        for &touching in Touching::ALL {
            let board = "5x6".parse().unwrap();
            let rules = Rules::builder().board(board).lengths([4, 1]).touching(touching).build().unwrap();
            let (sites, places) = (Sites::new(&rules), (1..=4).flat_map(|length| board.places(length)));
            for one in places.clone() {
                let mut held = vec![0.0; sites.count];
                sites.add(one, 1.0, &mut held);
                for other in places.clone() {
                    let clashes = f32::from(!touching.allows(one, other));
                    assert_eq!(sites.clashes(other, &held), clashes, "{one} and {other}, {touching}");
                }
            }
        }
    }
}
