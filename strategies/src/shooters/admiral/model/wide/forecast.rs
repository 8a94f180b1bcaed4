//! A rough forecast of the search for the hidden ships.

use std::array;

const STEPS: usize = 16;

/// Assumes that each ship is found at a steady rate, whatever becomes of the others.
#[derive(Clone, Copy)]
pub struct HuntForecast {
    /// The mean shots to find them all.
    pub shots: f32,
    /// For each length, how many fewer it would be with one such ship less.
    pub savings: [f32; 4],
}

impl HuntForecast {
    /// For each length: up to two ships, and the share of a ship's places that each shot tests.
    pub fn new(ships: [f32; 4], rates: [f32; 4]) -> Self {
        let hidden = (0..4).filter(|&length| ships[length] > 0.0);
        let step = 1.0 / (STEPS as f32 * hidden.map(|length| rates[length]).fold(1.0, f32::min).max(0.005));
        let shots_for = |ships: [f32; 4]| {
            let mut found_all = [1.0; STEPS];
            for (ships, rate) in ships.into_iter().zip(rates) {
                for (index, found_all) in found_all.iter_mut().enumerate() {
                    let hidden = (1.0 - (index as f32 + 0.5) * step * rate).max(0.0);
                    *found_all *= (1.0 - ships.min(1.0) * hidden) * (1.0 - (ships - 1.0).max(0.0) * hidden);
                }
            }
            step * (STEPS as f32 - found_all.into_iter().sum::<f32>())
        };
        let shots = shots_for(ships);
        let savings = array::from_fn(|length| {
            let mut fewer = ships;
            fewer[length] = (ships[length] - 1.0).max(0.0);
            (shots - shots_for(fewer)).max(0.0)
        });
        Self { shots, savings }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_later_of_two_like_ships_is_found_two_thirds_of_the_way() {
        let HuntForecast { shots, savings } =
            HuntForecast::new([0.0, 2.0, 0.0, 0.0], [0.5, 1.0 / 30.0, 0.0, 0.0]);
        assert!((shots - 20.0).abs() < 0.02 && (savings[1] - 5.0).abs() < 0.02, "{shots}, {savings:?}");
        assert_eq!([savings[0], savings[2], savings[3]], [0.0; 3]);
    }
}
