//! The game that a network is fitted on, and what that game's length costs.

use gunnery_engine::Rules;

pub(crate) struct Goal {
    /// The preset without its ships of one cell, which no way of shooting finds sooner.
    pub(crate) rules: Rules,
    /// How many of those it has.
    singles: usize,
}

impl Goal {
    pub(crate) fn new(preset: &str) -> Option<Self> {
        let whole = Rules::preset(preset).filter(|_| ["classic", "paper"].contains(&preset))?;
        let long = whole.ships().iter().filter(|kind| kind.length() > 1);
        let ships = long.map(|&kind| (whole.ship_name(kind), kind.length()));
        let rules = whole.to_builder().ships(ships).build().ok()?;
        Some(Self { singles: whole.ships().len() - rules.ships().len(), rules })
    }

    /// A miss costs a shot only if every single has been found before it; otherwise it was needed anyway.
    /// The sum is scaled so that a late miss costs about 1.
    pub(crate) fn cost(&self, shots: usize) -> f32 {
        let (hits, water) = (self.rules.ship_cells(), self.rules.board().area() - self.rules.ship_cells());
        let all_found = |misses: usize| -> f32 {
            (0..self.singles)
                .map(|single| misses.saturating_sub(single) as f32 / (water - single) as f32)
                .product()
        };
        hits as f32 + (0..shots - hits).map(all_found).sum::<f32>() / all_found(2 * water / 5)
    }
}
