//! The game that a network is fitted on, and what that game's misses cost.

use gunnery_engine::{Rules, Touching};

/// The first three powers of the misses past the usual number, each scaled to vary about as much. Every cost is a
/// weighted sum of these.
pub(crate) type Powers = [f32; 3];

pub(crate) struct Goal {
    pub(crate) rules: Rules,
    /// A game stops once the longer ships are sunk, and a shot that finds a ship of one cell counts as a miss.
    pub(crate) usual_misses: f32,
}

impl Goal {
    pub(crate) fn new(name: &str) -> Option<Self> {
        let apart = Rules::classic().to_builder().touching(Touching::None);
        let (rules, usual_misses) = match name {
            "classic" => (Rules::classic(), 26.0),
            "paper" => (Rules::preset(name)?, 18.0),
            "classic-apart" => (apart.build().ok()?, 21.0),
            _ => return None,
        };
        Some(Self { rules, usual_misses })
    }

    /// The ships of one cell, which no way of shooting finds sooner.
    pub(crate) fn singles(&self) -> usize {
        self.rules.ships().iter().filter(|kind| kind.length() == 1).count()
    }

    pub(crate) fn powers(&self, misses: usize) -> Powers {
        let excess = misses as f32 - self.usual_misses;
        [excess, excess.powi(2) / 10.0, excess.powi(3) / 150.0]
    }

    /// What each power counts for, after some misses and with up to two singles still hidden.
    ///
    /// A miss costs a shot only if every single is found before it; otherwise it was needed anyway. The chance of that
    /// grows as the misses from now on, to the power of the singles. It is scaled so that a late miss costs about 1.
    pub(crate) fn prices(&self, misses: usize, singles: usize) -> Powers {
        let ahead = self.usual_misses - misses as f32;
        let late = ahead.max(5.0);
        match singles {
            0 => [1.0, 0.0, 0.0],
            1 => [ahead, 5.0, 0.0].map(|price| price / late),
            _ => [ahead * ahead, 10.0 * ahead, 50.0].map(|price| price / (late * late)),
        }
    }
}

pub(crate) fn cost(prices: Powers, powers: Powers) -> f32 {
    prices.iter().zip(powers).map(|(price, power)| price * power).sum()
}
