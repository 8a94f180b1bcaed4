//! A soft plan of the shots that would find one ship.
//!
//! A cell is wanted for the places over it that the rest of the plan leaves untested. Repeating that after each
//! shot lets a regular pattern grow from the misses, and lets each part of the board have its own.

use super::plane::Plane;

#[derive(Clone)]
pub struct Pattern {
    length: usize,
    /// How surely each cell is in the plan, from 0 to 1.
    pub planned: Plane,
    /// The places that only this cell would test, where 1 makes it as likely in the plan as out.
    pub(crate) needed: Plane,
    spared: Plane,
    scratch: Plane,
}

impl Pattern {
    pub(crate) fn new(zeros: &Plane, length: usize) -> Self {
        let mut planned = zeros.clone();
        planned.fill(1.0 / length as f32);
        Self { length, planned, needed: zeros.clone(), spared: zeros.clone(), scratch: zeros.clone() }
    }

    /// Moves the plan half way to the best reply to itself.
    pub(crate) fn update(&mut self, open: &Plane) {
        let spared = |planned: f32| 1.0 - 0.95 * planned;
        // About one cell in `length` is then planned on open water.
        let enough = 1.6 * self.length as f32 - 1.5;
        self.spared.update([open, &self.planned], |_, [open, planned]| open * spared(planned));
        self.needed.spread(&self.spared, self.length, None, &mut self.scratch);
        self.needed.update([&self.planned], |places, [planned]| places / (spared(planned) * enough));
        self.planned.update([&self.needed], |planned, [needed]| {
            let cube = needed * needed * needed;
            // The floor keeps tried cells from fading into subnormal numbers, which are slow.
            0.5 * (planned + (cube + 1e-6) / (cube + 1.0))
        });
    }
}
