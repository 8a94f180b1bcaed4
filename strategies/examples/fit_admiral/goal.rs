//! The game that a network is fitted on, and what that game's length costs.

use gunnery_engine::{Rules, Touching};

pub(crate) struct Goal {
    pub(crate) rules: Rules,
    /// The ships of one cell, which no way of shooting finds sooner. A game stops once the others are sunk.
    singles: usize,
}

impl Goal {
    pub(crate) fn new(name: &str) -> Option<Self> {
        let rules = match name {
            "classic" | "paper" => Rules::preset(name)?,
            "classic-apart" => Rules::classic().to_builder().touching(Touching::None).build().ok()?,
            _ => return None,
        };
        Some(Self { singles: rules.ships().iter().filter(|kind| kind.length() == 1).count(), rules })
    }

    /// A miss costs a shot only if every single has been found before it; otherwise it was needed anyway.
    /// The sum is scaled so that a late miss costs about 1.
    pub(crate) fn cost(&self, shots: usize) -> f32 {
        let hits = self.rules.ship_cells() - self.singles;
        let water = self.rules.board().area() - hits;
        let all_found = |misses: usize| -> f32 {
            (0..self.singles)
                .map(|single| misses.saturating_sub(single) as f32 / (water - single) as f32)
                .product()
        };
        hits as f32 + (0..shots - hits).map(all_found).sum::<f32>() / all_found(2 * water / 5)
    }
}
