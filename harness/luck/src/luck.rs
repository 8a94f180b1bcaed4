use gunnery_engine::{Cell, Place, Rules};

use crate::model::{Model, NEURONS, PHASES, SHOOTERS};
use crate::replay::Replay;
use crate::terms::{ONE_SHOT, Terms};

/// Measures the luck in finished games. Keep one for each thread: cloning is cheaper than [`Luck::new`].
#[derive(Clone, Debug)]
pub struct Luck {
    replay: Replay,
    model: Model,
}

impl Luck {
    /// For games under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { replay: Replay::new(rules), model: Model::shipped(rules) }
    }

    /// Adds one game's control variates to `terms`. The shots are in the order fired, volleys included.
    ///
    /// # Panics
    ///
    /// It may, if the fleet or the shots are not legal under the rules.
    pub fn add_game(&mut self, fleet: &[Place], shots: &[Cell], terms: &mut Terms) {
        let mut sums = [[0.0; NEURONS]; PHASES];
        self.replay.run(fleet, shots, |surprise| {
            for (sum, activation) in sums[surprise.phase].iter_mut().zip(self.model.activations(surprise)) {
                *sum += surprise.size * activation;
            }
        });
        for (index, term) in terms.0.iter_mut().enumerate() {
            let (phase, shooter) = (index / SHOOTERS.len(), index % SHOOTERS.len());
            *term += (f64::from(self.model.output(phase, shooter, &sums[phase])) * ONE_SHOT).round() as i64;
        }
    }
}
