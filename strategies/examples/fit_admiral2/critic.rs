//! Judges each choice of a game, with most of the luck taken out.
//!
//! One network foresees the cost that is left before a volley. A second says how much of each change in that forecast
//! is due to the shots' *surprises*, their outcomes less their chances. What remains is charged to the choices.

use gunnery_engine::Stream;

use crate::{
    episode::{Episode, OUTLOOK, SHOT_INPUTS, SURPRISES},
    perceptron::Perceptron,
};

pub(crate) struct Critic {
    carried: f32,
    forecast: Perceptron<OUTLOOK, 1>,
    luck: Perceptron<SHOT_INPUTS, SURPRISES>,
}

impl Critic {
    /// A volley is charged the share `carried` of the next one's regret. Less than 1 trades noise for trust in the forecast.
    pub(crate) fn new(carried: f32, stream: &mut Stream) -> Self {
        Self { carried, forecast: Perceptron::new(stream), luck: Perceptron::new(stream) }
    }

    /// For each volley, how much more than expected the rest of the game cost. It also returns the game's cost
    /// without its luck, and learns from the game.
    pub(crate) fn regrets(&mut self, episode: &Episode, rate: f32) -> (Vec<f32>, f32) {
        let scale = [episode.scale];
        let (mut regrets, mut next, mut regret, mut fair) = (vec![0.0; episode.turns.len()], 0.0, 0.0, 0.0);
        for (turn, charged) in episode.turns.iter().zip(&mut regrets).rev() {
            let (forecast, layers) = self.forecast.predict(&turn.outlook, &scale);
            let lucks: Vec<_> =
                turn.shots.iter().map(|shot| self.luck.predict(&shot.inputs, &shot.surprises)).collect();
            let luck: f32 = lucks.iter().map(|(luck, _)| luck).sum();
            let unexplained = turn.cost + next - forecast - luck;
            regret = unexplained + self.carried * regret;
            (*charged, next, fair) = (regret, forecast, fair + turn.cost - luck);
            self.forecast.learn((&turn.outlook, &scale), &layers, -regret, rate);
            for (shot, (_, layers)) in turn.shots.iter().zip(&lucks) {
                self.luck.learn((&shot.inputs, &shot.surprises), layers, -unexplained, rate);
            }
        }
        (regrets, fair)
    }
}
