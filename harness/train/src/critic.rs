//! Takes the luck out of a game's length, so that the effect of a choice shows in far fewer games.
//!
//! Each shot's surprises average 0 whatever is chosen. One network finds what they are worth, and what is left when
//! they are subtracted is the game's *fair* length. A second foresees what it can of that from the game before each
//! shot. The rest is the shot's *regret*.

use gunnery_engine::{Cell, Stream};
use gunnery_strategies::training::WIDE_GAME_FEATURES;

use crate::{
    facts::{Facts, Ship},
    matrix::{Matrix, dot},
    outlook::{FIRST_WEIGHTS, GAME_INPUTS, Outlook, SHIP_INPUTS, STAKES},
    perceptron::Perceptron,
    surprises::surprises,
};

const SHARED_INPUTS: usize = WIDE_GAME_FEATURES + GAME_INPUTS;
/// A regret of more standard deviations than this comes of a rare position that the critic does not know, and is cut.
const MOST_REGRET: f32 = 5.0;

#[derive(Clone)]
pub(crate) struct Critic {
    luck: Perceptron,
    forecast: Perceptron,
}

/// The mean of the recent games' fair lengths, and the standard deviation of their regrets.
#[derive(Clone, Copy)]
pub(crate) struct Usual {
    pub(crate) shots: f32,
    pub(crate) spread: f32,
}

/// What the critic notes of a game as it is played.
pub(crate) struct Notes {
    /// For each shot: the inputs, and a rough forecast of the game's length.
    shots: Vec<([f32; SHARED_INPUTS], f32)>,
    /// For each surprise: the inputs, and its shot with its stakes times its size.
    questions: Matrix,
    stakes: Vec<(usize, [f32; STAKES])>,
}

pub(crate) struct Verdict {
    pub(crate) fair_shots: f32,
    /// For each shot.
    pub(crate) regrets: Vec<f32>,
}

impl Notes {
    pub(crate) fn new() -> Self {
        Self {
            shots: Vec::new(),
            questions: Matrix::zeros(0, SHARED_INPUTS + SHIP_INPUTS),
            stakes: Vec::new(),
        }
    }

    /// Call it before each shot, with what the shooter last made of the game.
    pub(crate) fn add(&mut self, facts: &Facts<'_>, game: &[f32], cell: Cell, stream: &mut Stream) {
        let (outlook, at) = (Outlook::new(facts), facts.index(cell));
        let mut shared = [0.0; SHARED_INPUTS];
        shared[..WIDE_GAME_FEATURES].copy_from_slice(game);
        shared[WIDE_GAME_FEATURES..].copy_from_slice(&outlook.game_inputs());
        let is_in_doubt =
            |ship: &Ship<'_>| ship.counts[at] > 0.0 && (ship.counts[at] < ship.count || ship.table.has_head);
        if facts.afloat.iter().any(is_in_doubt) {
            let all = facts.afloat.iter().zip(surprises(facts, cell, stream)).enumerate();
            for (index, (_, surprise)) in all.filter(|(_, (ship, _))| is_in_doubt(ship)) {
                for (size, is_head) in [(surprise.body, false), (surprise.head, true)] {
                    if size != 0.0 {
                        let question = outlook.question(index, at, is_head);
                        self.questions.push([&shared, &question.inputs]);
                        self.stakes.push((self.shots.len(), question.stakes.map(|stake| size * stake)));
                    }
                }
            }
        }
        self.shots.push((shared, outlook.shots_in_all()));
    }
}

impl Critic {
    pub(crate) fn new(stream: &mut Stream) -> Self {
        Self {
            luck: Perceptron::new(SHARED_INPUTS + SHIP_INPUTS, STAKES, stream),
            forecast: Perceptron::new(SHARED_INPUTS + 1, 1, stream),
        }
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = &Matrix> {
        self.luck.layers.iter().chain(&self.forecast.layers)
    }

    pub(crate) fn layers_mut(&mut self) -> impl Iterator<Item = &mut Matrix> {
        self.luck.layers.iter_mut().chain(&mut self.forecast.layers)
    }

    /// It also adds the slopes of its own errors, if it is given a matrix for each layer.
    pub(crate) fn judge(&self, notes: Notes, usual: Usual, slopes: Option<&mut [Matrix]>) -> Verdict {
        let Notes { shots, questions, stakes } = notes;
        let weights = self.luck.forward(questions);
        let mut lucks = vec![0.0; shots.len()];
        for (row, (shot, stakes)) in stakes.iter().enumerate() {
            lucks[*shot] += dot(&weights[3][row], stakes) + dot(&FIRST_WEIGHTS, stakes);
        }
        let (mut luck, mut inputs) = (0.0, Matrix::zeros(0, SHARED_INPUTS + 1));
        for ((shared, rough), own) in shots.iter().zip(lucks) {
            // The luck so far explains most of how the forecast has moved, and the rest tells of the fair length.
            inputs.push([shared, &[(rough - luck - usual.shots) / usual.shots.sqrt() * 2.0]]);
            luck += own;
        }
        let (fair_shots, forecasts) = (shots.len() as f32 - luck, self.forecast.forward(inputs));
        let most = MOST_REGRET * usual.spread;
        let regret = |forecast: &f32| (fair_shots - usual.shots - forecast).clamp(-most, most);
        let regrets: Vec<_> = forecasts[3].values.iter().map(regret).collect();

        if let Some(slopes) = slopes {
            let (for_luck, for_forecast) = slopes.split_at_mut(3);
            let by_stake =
                stakes.iter().flat_map(|(shot, stakes)| stakes.map(|stake| -regrets[*shot] * stake));
            self.luck.backward(&weights, Matrix { values: by_stake.collect(), columns: STAKES }, for_luck);
            let by_shot = Matrix { values: regrets.iter().map(|regret| -regret).collect(), columns: 1 };
            self.forecast.backward(&forecasts, by_shot, for_forecast);
        }
        Verdict { fair_shots, regrets }
    }
}
