use gunnery_engine::{Cell, Place, Prior, Rules};

use crate::model::{Model, NEURONS, PHASES, SHOOTERS};
use crate::replay::Replay;
use crate::terms::{ONE_SHOT, Terms};

/// Measures the luck in finished games. Keep one for each thread: cloning is cheaper than [`Luck::new`].
#[derive(Clone, Debug)]
pub struct Luck {
    replay: Replay,
    /// For the ships with no head, and for those with one.
    models: [Model; 2],
}

impl Luck {
    /// For games under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self::expecting(&Prior::uniform(rules))
    }

    /// For games whose fleets are drawn from a prior.
    pub(crate) fn expecting(prior: &Prior) -> Self {
        Self { replay: Replay::expecting(prior), models: Model::shipped(prior.rules()) }
    }

    /// Adds one game's control variates to `terms`. The shots are in the order fired, volleys included.
    ///
    /// # Panics
    ///
    /// It may, if the fleet or the shots are not legal under the rules.
    pub fn add_game(&mut self, fleet: &[Place], shots: &[Cell], terms: &mut Terms) {
        self.add_rest_of_game(0, fleet, shots, terms);
    }

    /// The same for the shots after the first `known`. The fleet must be drawn from those that fit their answers.
    pub(crate) fn add_rest_of_game(
        &mut self,
        known: usize,
        fleet: &[Place],
        shots: &[Cell],
        terms: &mut Terms,
    ) {
        let mut sums = [[[0.0; NEURONS]; PHASES]; 2];
        self.replay.run_from(
            known,
            fleet,
            shots,
            #[inline(always)]
            |surprise| {
                let model = usize::from(surprise.has_head);
                let activations = self.models[model].activations(surprise);
                for (sum, activation) in sums[model][surprise.phase].iter_mut().zip(activations) {
                    *sum += surprise.size * activation;
                }
            },
        );
        for (index, term) in terms.0.iter_mut().enumerate() {
            let (phase, shooter) = (index / SHOOTERS.len(), index % SHOOTERS.len());
            let shots = |model: usize| self.models[model].output(phase, shooter, &sums[model][phase]);
            *term += (f64::from(shots(0) + shots(1)) * ONE_SHOT).round() as i64;
        }
    }
}
