//! Takes the luck out of a game's misses, so that the effect of a choice shows in far fewer games.
//!
//! Each shot's outcome less its chance averages 0 whatever is chosen. One network finds what such surprises are
//! worth, and what is left when they are subtracted has under a hundredth of the variance. A second foresees
//! what it can of that from the game before each choice. The rest is the choice's *regret*.

use std::array;

use faer::Mat;
use gunnery_engine::Stream;

use crate::{
    episode::{Decision, Episode},
    goal::{Goal, Powers, cost},
    layers::Shape,
    luck::LUCK_TERMS,
    outlook::OUTLOOK,
    perceptron::Perceptron,
};

/// A larger regret comes of a rare position that the critic does not know, and is cut to this.
const MOST_REGRET: f32 = 2.5;

pub(crate) struct Critic {
    /// For luck, and for what is left.
    pub(crate) networks: [Perceptron; 2],
    /// How much its error in each power matters.
    emphasis: Powers,
}

pub(crate) struct Verdict {
    /// The game's powers with the luck taken out.
    pub(crate) fair: Powers,
    /// For each decision.
    pub(crate) regrets: Vec<f32>,
}

impl Critic {
    pub(crate) fn new(goal: &Goal, shape: Shape, stream: &mut Stream) -> Self {
        let [luck, forecast] = [shape.features, 3].map(|own| shape.game + OUTLOOK + own);
        Self {
            networks: [Perceptron::new(luck, 3 * LUCK_TERMS, stream), Perceptron::new(forecast, 3, stream)],
            emphasis: if goal.singles() > 0 { [1.0, 0.6, 0.2] } else { [1.0, 0.0, 0.0] },
        }
    }

    /// It also adds the slopes of its own errors, if it is given somewhere to.
    pub(crate) fn judge(&self, episode: &Episode, slopes: Option<&mut [[Mat<f32>; 3]; 2]>) -> Verdict {
        let (decisions, [luck_network, forecast_network]) = (&episode.decisions, &self.networks);
        let chosen = |decision: &Decision| decision.pass.inputs.cells.col_as_slice(decision.choice).to_vec();
        let worths = luck_network.forward(inputs(decisions, decisions.iter().map(chosen)));
        let (mut luck, mut earlier_luck) = ([0.0; 3], Vec::new());
        for (index, decision) in decisions.iter().enumerate() {
            // The luck so far tells of the misses to come, as their sum is nearly fixed.
            earlier_luck.push(vec![
                (luck[0] - decision.misses as f32) / 10.0 + 1.0,
                luck[1] / 3.0,
                luck[2] / 3.0,
            ]);
            for (luck, worths) in luck.iter_mut().zip(worths[3].col_as_slice(index).chunks(LUCK_TERMS)) {
                *luck += worths.iter().zip(decision.luck.0).map(|(worth, term)| worth * term).sum::<f32>();
            }
        }
        let fair: Powers = array::from_fn(|power| episode.powers[power] - luck[power]);
        let forecasts = forecast_network.forward(inputs(decisions, earlier_luck.into_iter()));
        let errors =
            |index: usize| -> Powers { array::from_fn(|power| fair[power] - forecasts[3][(power, index)]) };

        if let Some([for_luck, for_forecast]) = slopes {
            let back = Mat::from_fn(3, decisions.len(), |power, index| {
                -self.emphasis[power] * errors(index)[power].clamp(-2.0 * MOST_REGRET, 2.0 * MOST_REGRET)
            });
            let by_term = Mat::from_fn(3 * LUCK_TERMS, decisions.len(), |row, index| {
                back[(row / LUCK_TERMS, index)] * decisions[index].luck.0[row % LUCK_TERMS]
            });
            luck_network.backward(&worths, by_term, for_luck);
            forecast_network.backward(&forecasts, back, for_forecast);
        }
        let regrets =
            decisions.iter().enumerate().map(|(index, decision)| cost(decision.prices, errors(index)));
        Verdict { fair, regrets: regrets.map(|regret| regret.clamp(-MOST_REGRET, MOST_REGRET)).collect() }
    }
}

/// A column for each decision: how the game stood, and some more numbers.
fn inputs(decisions: &[Decision], more: impl Iterator<Item = Vec<f32>>) -> Mat<f32> {
    let column = |(decision, more): (&Decision, Vec<f32>)| -> Vec<f32> {
        decision.pass.inputs.game.iter().chain(&decision.outlook).chain(&more).copied().collect()
    };
    let columns: Vec<_> = decisions.iter().zip(more).map(column).collect();
    Mat::from_fn(columns[0].len(), columns.len(), |row, index| columns[index][row])
}
