//! How a miss would cut a line of open water in two.

use std::{array, sync::LazyLock};

use gunnery_engine::Board;

use crate::shooters::admiral::model::shortlist::SHORTEST;

/// Each array is by length of ship. The divisors only bring the sum for a row and a column near 1.
pub(super) struct Cut {
    /// Whether the line then needs a shot less.
    pub(super) saved_shots: [f32; 4],
    /// The parts that it leaves with no cell to spare.
    pub(super) exact_parts: [f32; 4],
    /// The cells that it leaves in parts too short for the ship.
    pub(super) stranded_cells: [f32; 4],
}

impl Cut {
    /// For a shot with so many open cells before and after it.
    #[inline(always)]
    pub(super) fn between([before, after]: [usize; 2]) -> &'static Self {
        static CUTS: LazyLock<Vec<Cut>> = LazyLock::new(|| {
            let sides = || 0..Board::MAX_SIDE;
            sides().flat_map(|before| sides().map(move |after| Cut::new(before, after))).collect()
        });
        &CUTS[before * Board::MAX_SIDE + after]
    }

    fn new(before: usize, after: usize) -> Self {
        let by_length = |count: &dyn Fn(usize) -> f32| array::from_fn(|index| count(SHORTEST + index));
        let sum = |count: &dyn Fn(usize) -> usize| (count(before) + count(after)) as f32;
        Self {
            saved_shots: by_length(&|length| {
                (((before + 1 + after) / length) as f32 - sum(&|part| part / length)) / 2.0
            }),
            exact_parts: by_length(&|length| sum(&|part| usize::from(part % length == length - 1)) / 3.0),
            stranded_cells: by_length(&|length| {
                sum(&|part| if part < length { part } else { 0 }) / (2 * length) as f32
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shot_that_parts_a_line_evenly_leaves_no_cell_to_spare() {
        // Five cells need a shot for a ship of 3, 4 or 5. A ship of 2 still needs one in each part.
        let cut = Cut::between([2, 2]);
        assert_eq!(cut.saved_shots, [0.0, 0.5, 0.5, 0.5]);
        assert_eq!(cut.exact_parts, [0.0, 2.0 / 3.0, 0.0, 0.0]);
    }
}
