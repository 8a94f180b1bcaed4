use super::Place;
use crate::Cell;

/// The cells of a place, row by row.
#[derive(Clone)]
pub(super) struct Cells {
    /// It loses each cell of its pattern as that is visited.
    place: Place,
    /// The steps along a line that are left, and the rows and columns that one step takes.
    steps: std::ops::Range<usize>,
    direction: (usize, usize),
}

impl Cells {
    #[inline]
    pub(super) fn new(place: Place) -> Self {
        let (rows, columns) = place.extent();
        let steps = 0..if place.is_line() { place.length() } else { 0 };
        Self { place, steps, direction: (usize::from(rows > 1), usize::from(columns > 1)) }
    }
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if let Some(step) = self.steps.next() {
            return Some(self.place.cell_at(step * self.direction.0, step * self.direction.1));
        }
        let pattern = self.place.pattern;
        self.place.pattern &= pattern.wrapping_sub(1);
        (pattern != 0).then(|| self.place.cell_of_bit(pattern.trailing_zeros() as usize))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.steps.len() + self.place.pattern.count_ones() as usize;
        (left, Some(left))
    }
}
