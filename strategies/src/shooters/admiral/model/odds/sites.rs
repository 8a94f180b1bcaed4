//! The touching rule as sites that hold one ship at most.
//!
//! Two ships clash if they share a site. They often share several, so each kind of site has an exponent, and the
//! exponents of the sites that two ships share add up to 1: a clash then counts once, however long it is. This is
//! Kikuchi's cluster method, in the form that Lafuente and Cuesta gave it for hard bodies on a lattice.
//! Two shapes can clash in separate parts, and each part then counts.

use gunnery_engine::{Axis, Cell, Place, Rules, Touching};

use crate::shooters::admiral::model::plane::{Plane, RUN, longest_side};

/// No place is ruled out by an estimate.
const LEAST_FREE: f32 = 1e-9;

/// A window of the board, which a ship holds by filling a part of it.
struct Window {
    rows: usize,
    columns: usize,
    /// The rows and columns of that part, which may lie anywhere inside.
    part: (usize, usize),
    exponent: i32,
}

const fn window(rows: usize, columns: usize, part: (usize, usize), exponent: i32) -> Window {
    Window { rows, columns, part, exponent }
}

const CELL: (usize, usize) = (1, 1);
const ACROSS: (usize, usize) = (1, 2);
const DOWN: (usize, usize) = (2, 1);
/// No line fills a square, so only rules with shapes have these windows.
const SQUARE: (usize, usize) = (2, 2);
const TOUCHING: &[Window] =
    &[window(1, 1, CELL, 1), window(1, 2, ACROSS, -1), window(2, 1, DOWN, -1), window(2, 2, SQUARE, 1)];
const AT_CORNERS: &[Window] = &[
    window(1, 2, CELL, 1),
    window(2, 1, CELL, 1),
    window(1, 1, CELL, -3),
    window(2, 2, ACROSS, -1),
    window(2, 2, DOWN, -1),
    window(1, 2, ACROSS, 2),
    window(2, 1, DOWN, 2),
    window(2, 2, SQUARE, -1),
];
const APART: &[Window] =
    &[window(2, 2, CELL, 1), window(1, 2, CELL, -1), window(2, 1, CELL, -1), window(1, 1, CELL, 1)];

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
    longest_side: usize,
    /// By shape and form, and for a single cell.
    shapes: Vec<Vec<Shape>>,
    single: Shape,
}

/// A shape among those of the rules, and a form among those of the shape.
type Form = (usize, usize);

impl Window {
    /// Whether a form holds the window whose top left cell is one row and one column before this.
    fn is_held(&self, form: Place, row: usize, column: usize) -> bool {
        let cells =
            |rows: usize, columns: usize| (0..rows * columns).map(move |at| (at / columns, at % columns));
        let has =
            |row: usize, column: usize| row.min(column) > 0 && form.contains(Cell::new(row - 1, column - 1));
        let (rows, columns) = self.part;
        cells(self.rows + 1 - rows, self.columns + 1 - columns).any(|(top, left)| {
            cells(rows, columns).all(|(down, right)| has(row + top + down, column + left + right))
        })
    }
}

impl Shape {
    fn new(form: Place, windows: &[&Window], span: usize, stride: usize) -> Self {
        let (mut shape, (rows, columns)) = (Self::default(), form.extent());
        for (kind, window) in windows.iter().enumerate() {
            let corners = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
            let held = corners.filter(|&(row, column)| window.is_held(form, row, column));
            let own: Vec<_> = held.map(|(row, column)| row * stride + column).collect();
            for site in own.iter().map(|site| kind * span + site) {
                let signed = if window.exponent > 0 { &mut shape.added } else { &mut shape.taken };
                signed.extend((0..window.exponent.abs()).map(|_| site));
                shape.sites.push(site);
            }
            shape.by_window.push(own);
        }
        [&mut shape.added, &mut shape.taken].into_iter().for_each(|it| it.sort_by_key(|site| site % span));
        for index in 0..shape.added.len().max(shape.taken.len()) {
            shape.factors.extend(shape.added.get(index).map(|added| windows.len() * span + added));
            shape.factors.extend(shape.taken.get(index));
        }
        shape
    }

    /// The mean number of ships in its way, given the chance that each site from its base on is held.
    fn clashes(&self, held: &[f32]) -> f32 {
        let sum = |sites: &[usize]| sites.iter().map(|&site| held[site]).sum::<f32>();
        sum(&self.added) - sum(&self.taken)
    }
}

impl Sites {
    pub(super) fn new(rules: &Rules) -> Self {
        let windows = match rules.touching() {
            Touching::Any => TOUCHING,
            Touching::Corners => AT_CORNERS,
            Touching::None => APART,
        };
        let windows: Vec<_> =
            windows.iter().filter(|window| window.part != SQUARE || rules.has_shapes()).collect();
        // A window may hang over the top or the left edge.
        let stride = rules.board().columns() + 1;
        let span = ((rules.board().rows() + 1) * stride).next_multiple_of(RUN);
        let shape = |&form: &Place| Shape::new(form, &windows, span, stride);
        let mut shapes = Vec::new();
        for &kind in rules.kinds() {
            if rules.shape_index(kind) == shapes.len() {
                // A form that is too long for the board has no place, and so needs no sites.
                let fitting = |form: &Place| {
                    if rules.board().contains(form.end()) { shape(form) } else { Shape::default() }
                };
                shapes.push(rules.forms(kind).iter().map(fitting).collect());
            }
        }
        let single = shape(&Place::new(Cell::new(0, 0), Axis::Horizontal, 1));
        Self { count: windows.len() * span, span, stride, longest_side: longest_side(rules), shapes, single }
    }

    fn base(&self, start: Cell) -> usize {
        start.row() * self.stride + start.column()
    }

    #[inline(always)]
    fn shape(&self, (shape, form): Form) -> &Shape {
        &self.shapes[shape][form]
    }

    /// The chance that a place is free, if each site is free once in `crowding(site)` times.
    #[inline]
    pub(super) fn free(&self, form: Form, start: Cell, crowding: impl Fn(usize) -> f32) -> f32 {
        let (base, shape) = (self.base(start), self.shape(form));
        let product =
            |sites: &[usize]| sites.iter().map(|site| f64::from(crowding(base + site))).product::<f64>();
        ((product(&shape.taken) / product(&shape.added)).max(LEAST_FREE.into()) as f32).min(1.0)
    }

    /// Room for the factors of [`Self::weigh`]. Places that hang over the edge read on past the last site.
    pub(super) fn factors(&self) -> Vec<f32> {
        vec![1.0; 2 * self.count + (self.longest_side + 1) * self.stride + RUN]
    }

    /// As [`Self::free`] for every start at once, times its `prior`. The factors are the crowding of each site, and
    /// then 1 over that.
    #[inline(always)]
    pub(super) fn weigh(&self, form: Form, factors: &[f32], prior: &Plane, weights: &mut Plane) {
        weights.multiply_out(factors, &self.shape(form).factors);
        weights.update([prior], |free, [prior]| {
            let free = if free > LEAST_FREE { free } else { LEAST_FREE };
            prior * if free < 1.0 { free } else { 1.0 }
        });
    }

    /// As [`Self::add`] for every start at once.
    #[inline(always)]
    pub(super) fn add_all(&self, form: Form, weights: &Plane, held: &mut [f32]) {
        for (held, sites) in held.chunks_mut(self.span).zip(&self.shape(form).by_window) {
            weights.add_to(held, sites);
        }
    }

    /// Adds to each site of a place.
    #[inline]
    pub(super) fn add(&self, form: Form, start: Cell, chance: f32, held: &mut [f32]) {
        let held = &mut held[self.base(start)..];
        self.shape(form).sites.iter().for_each(|&site| held[site] += chance);
    }

    /// The mean number of ships that lie on a cell or keep it clear, given the chance that each site is held.
    pub(super) fn clashes(&self, cell: Cell, held: &[f32]) -> f32 {
        self.single.clashes(&held[self.base(cell)..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_clash_of_lines_and_rectangles_counts_once() {
        for &touching in Touching::ALL {
            let ships = ["1", "2", "3", "4", "2x2", "2x3"].map(|ship| (ship, ship.parse().unwrap()));
            let rules = Rules::builder().board("5x6".parse().unwrap()).shapes(ships).touching(touching);
            let rules = rules.build().unwrap();
            let sites = Sites::new(&rules);
            let mut places = Vec::new();
            for &kind in rules.kinds() {
                places.extend(
                    rules.places(kind).iter().map(|&it| (it, (kind.index(), rules.form_index(kind, it)))),
                );
            }
            for &(one, form) in &places {
                let mut held = vec![0.0; sites.count];
                sites.add(form, one.start(), 1.0, &mut held);
                for &(other, form) in &places {
                    let clashes = sites.shape(form).clashes(&held[sites.base(other.start())..]);
                    assert_eq!(
                        clashes,
                        f32::from(!touching.allows(one, other)),
                        "{one} and {other}, {touching}"
                    );
                }
            }
        }
    }
}
