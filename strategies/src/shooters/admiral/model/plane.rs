//! A number for each cell, in loops that compile to vector code and add in a fixed order.

use std::ops::{Index, IndexMut};

use gunnery_engine::{Axis, Bitboard, Cell, InstructionSet, Place, Rules};

pub(super) const RUN: usize = 16;

/// The cells row by row, with a zero after each row and zeros above and below, so that no ship needs clipping.
#[derive(Clone)]
pub struct Plane {
    values: Vec<f32>,
    stride: usize,
    margin: usize,
}

/// What a fold starts from, for each number of a plane.
#[derive(Clone, Copy)]
enum First<'a> {
    Own,
    Number(f32),
    Of(&'a Plane),
}

impl Plane {
    pub(crate) fn zeros(rules: &Rules) -> Self {
        let (board, stride) = (rules.board(), rules.board().columns() + 1);
        let margin = (longest_side(rules).max(4) * stride + RUN).next_multiple_of(RUN);
        let span = (board.rows() * stride).next_multiple_of(RUN);
        Self { values: vec![0.0; span + 2 * margin], stride, margin }
    }

    /// Zeros for each shape and each of its forms.
    pub(crate) fn for_each_form(rules: &Rules) -> Vec<Vec<Self>> {
        rules.shapes().map(|kind| vec![Self::zeros(rules); rules.forms(kind).len()]).collect()
    }

    #[inline(always)]
    fn runs(&self) -> &[[f32; RUN]] {
        self.values[self.margin..self.values.len() - self.margin].as_chunks().0
    }

    #[inline(always)]
    fn runs_mut(&mut self) -> &mut [[f32; RUN]] {
        let end = self.values.len() - self.margin;
        self.values[self.margin..end].as_chunks_mut().0
    }

    pub(crate) fn fill(&mut self, value: f32) {
        self.runs_mut().fill([value; RUN]);
    }

    /// Makes it 1 on a set and 0 elsewhere.
    pub(crate) fn mark<const W: usize>(&mut self, cells: Bitboard<W>) {
        self.fill(0.0);
        cells.into_iter().for_each(|cell| self[cell] = 1.0);
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.runs_mut().copy_from_slice(other.runs());
    }

    pub(crate) fn scale(&mut self, factor: f32) {
        self.update([], |value, []| factor * value);
    }

    /// Adds a multiple of another plane.
    pub(crate) fn add(&mut self, times: f32, other: &Self) {
        self.update([other], |value, [other]| value + times * other);
    }

    /// Replaces each number by a function of it and the same cell of some other planes.
    #[inline(always)]
    pub(crate) fn update<const N: usize>(&mut self, others: [&Self; N], new: impl Fn(f32, [f32; N]) -> f32) {
        let others = others.map(Self::runs);
        for (index, run) in self.runs_mut().iter_mut().enumerate() {
            let others = others.map(|other| other[index]);
            for lane in 0..RUN {
                run[lane] = new(run[lane], std::array::from_fn(|other| others[other][lane]));
            }
        }
    }

    /// Makes each number the product of the `factors` at these offsets from its own index, counted from the first cell.
    #[inline(always)]
    pub(super) fn multiply_out(&mut self, factors: &[f32], offsets: &[usize]) {
        for (index, run) in self.runs_mut().iter_mut().enumerate() {
            let mut product = [1.0; RUN];
            for offset in offsets {
                let factors = &factors[index * RUN + offset..][..RUN];
                for lane in 0..RUN {
                    product[lane] *= factors[lane];
                }
            }
            *run = product;
        }
    }

    /// Adds each number to the `sums` at these offsets from its own index.
    #[inline(always)]
    pub(super) fn add_to(&self, sums: &mut [f32], offsets: &[usize]) {
        for (index, run) in sums.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            let mut sum = *run;
            for offset in offsets {
                let values = &self.values[self.margin + index * RUN - offset..][..RUN];
                for lane in 0..RUN {
                    sum[lane] += values[lane];
                }
            }
            *run = sum;
        }
    }

    pub fn sum(&self) -> f32 {
        self.reduce(|sum, value| sum + value)
    }

    pub(crate) fn max(&self) -> f32 {
        self.reduce(|max, value| if value > max { value } else { max })
    }

    #[inline]
    fn reduce(&self, fold: impl Fn(f32, f32) -> f32) -> f32 {
        let mut lanes = [0.0; 4];
        for run in self.runs() {
            let [a, b, c, d] = run.as_chunks::<4>().0 else { unreachable!("a run is four fours") };
            for lane in 0..4 {
                lanes[lane] = fold(lanes[lane], fold(fold(a[lane], b[lane]), fold(c[lane], d[lane])));
            }
        }
        lanes.into_iter().fold(0.0, fold)
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[f32] {
        &self.values[self.margin + row * self.stride..][..self.stride - 1]
    }

    #[inline(always)]
    pub(super) fn beside(&self, cell: Cell) -> [f32; 4] {
        let (at, values) = (self.position(cell), &self.values);
        [values[at + 1], values[at - self.stride], values[at - 1], values[at + self.stride]]
    }

    /// The sum over the cells at these steps from one, turned all four ways. No step is longer than 2.
    #[inline(always)]
    pub fn around(&self, cell: Cell, down: isize, right: isize) -> f32 {
        let at = |down: isize, right: isize| {
            let value =
                self.values[self.position(cell).wrapping_add_signed(down * self.stride as isize + right)];
            // One zero parts the rows, so a step of two could land on the next row.
            let on_row = right.abs() < 2 || cell.column().wrapping_add_signed(right) < self.stride;
            f32::from_bits(value.to_bits() * u32::from(on_row))
        };
        at(down, right) + at(-right, down) + at(-down, -right) + at(right, -down)
    }

    /// Makes each cell the total weight of the places over it. A place weighs the product of `factors` over its
    /// cells, times its `prior`, which is kept by axis at its start.
    pub(crate) fn spread(
        &mut self,
        factors: &Self,
        length: usize,
        prior: Option<&[Self]>,
        starts: &mut Self,
    ) {
        for (index, &axis) in Axis::for_length(length).iter().enumerate() {
            starts.weigh_starts(factors, length, axis, prior);
            let first = if index == 0 { First::Number(0.0) } else { First::Own };
            self.fold_along(first, (starts, -self.step(axis), length), |total, weight| total + weight);
        }
    }

    /// Makes each cell the weight, as for [`Self::spread`], of the place that starts on it.
    pub(super) fn weigh_starts(&mut self, factors: &Self, length: usize, axis: Axis, prior: Option<&[Self]>) {
        let first = prior.map_or(First::Number(1.0), |prior| First::Of(&prior[axis as usize]));
        self.fold_along(first, (factors, self.step(axis), length), |weight, factor| weight * factor);
    }

    /// Multiplies the weight of each place of a form, which is kept at its start, by the `factors` on its cells.
    pub(super) fn weigh_form(&mut self, factors: &Self, form: Place) {
        let steps = form.cells().map(|cell| factors.offset(cell));
        self.fold_at(First::Own, factors, steps, |weight, factor| weight * factor);
    }

    /// Adds the weight of each place of a form to these of its cells.
    pub(super) fn add_places(&mut self, weights: &Self, cells: impl Iterator<Item = Cell> + Clone) {
        self.fold_at(First::Own, weights, cells.map(|cell| -weights.offset(cell)), |total, weight| {
            total + weight
        });
    }

    fn offset(&self, cell: Cell) -> isize {
        (cell.row() * self.stride + cell.column()) as isize
    }

    fn step(&self, axis: Axis) -> isize {
        if axis == Axis::Horizontal { 1 } else { self.stride as isize }
    }

    /// The usual lengths each get a loop with no inner one.
    #[inline(always)]
    fn fold_along(
        &mut self,
        first: First<'_>,
        (source, step, length): (&Self, isize, usize),
        fold: impl Fn(f32, f32) -> f32,
    ) {
        match length {
            2 => self.fold_at(first, source, [0, step], fold),
            3 => self.fold_at(first, source, [0, step, 2 * step], fold),
            4 => self.fold_at(first, source, [0, step, 2 * step, 3 * step], fold),
            5 => self.fold_at(first, source, [0, step, 2 * step, 3 * step, 4 * step], fold),
            _ => self.fold_at(first, source, (0..length as isize).map(|steps| steps * step), fold),
        }
    }

    /// Makes each number a fold of those of the source at these offsets from it.
    #[inline(always)]
    fn fold_at(
        &mut self,
        first: First<'_>,
        source: &Self,
        offsets: impl IntoIterator<Item = isize> + Clone,
        fold: impl Fn(f32, f32) -> f32,
    ) {
        with_avx2(
            #[inline(always)]
            || {
                let (values, margin) = (&source.values[..], source.margin);
                for (index, run) in self.runs_mut().iter_mut().enumerate() {
                    let mut folded = match first {
                        First::Own => *run,
                        First::Number(number) => [number; RUN],
                        First::Of(plane) => plane.runs()[index],
                    };
                    for offset in offsets.clone() {
                        let values = &values[(margin + index * RUN).wrapping_add_signed(offset)..][..RUN];
                        for lane in 0..RUN {
                            folded[lane] = fold(folded[lane], values[lane]);
                        }
                    }
                    *run = folded;
                }
            },
        );
    }

    #[inline(always)]
    fn position(&self, cell: Cell) -> usize {
        self.margin + cell.row() * self.stride + cell.column()
    }
}

/// The most rows or columns that a ship spans.
pub(super) fn longest_side(rules: &Rules) -> usize {
    let extents = rules.kinds().iter().map(|&kind| rules.forms(kind)[0].extent());
    extents.fold(1, |longest, (rows, columns)| longest.max(rows).max(columns))
}

/// Runs an `#[inline(always)]` closure with AVX2, if the CPU has it. Sums keep their order, so results are the same.
#[inline(always)]
pub(super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    InstructionSet::Avx2.up_to_avx2(work)
}

impl Index<Cell> for Plane {
    type Output = f32;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &f32 {
        &self.values[self.position(cell)]
    }
}

impl IndexMut<Cell> for Plane {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut f32 {
        let position = self.position(cell);
        &mut self.values[position]
    }
}
