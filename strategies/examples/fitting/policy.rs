//! Play that explores, by drawing each cell from the softmax of the scores.

use gunnery_engine::Stream;

pub(crate) struct Draw {
    pub(crate) index: usize,
    pub(crate) chances: Vec<f32>,
    /// How much less likely the cell drawn was than the average draw, as a log.
    pub(crate) surprise: f32,
}

impl Draw {
    pub(crate) fn new(scores: &[f32], stream: &mut Stream) -> Self {
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<_> = scores.iter().map(|score| (score - best).max(-30.0).exp()).collect();
        let total: f32 = odds.iter().sum();
        let chances: Vec<_> = odds.into_iter().map(|odds| odds / total).collect();
        let index = by_chance(chances.iter().copied(), stream);
        let mean_score: f32 = chances.iter().zip(scores).map(|(chance, score)| chance * score).sum();
        Self { index, chances, surprise: mean_score - scores[index] }
    }
}

/// Draws an index, given chances that add up to 1.
pub(crate) fn by_chance(mut chances: impl Iterator<Item = f32>, stream: &mut Stream) -> usize {
    let mut lot = stream.fraction() as f32;
    let drawn = chances.position(|chance| {
        lot -= chance;
        lot < 0.0
    });
    drawn.unwrap_or(0)
}
