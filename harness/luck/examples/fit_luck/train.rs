//! Stochastic gradient descent with Adam (Kingma and Ba, 2015) on the variance of the adjusted shots.

use gunnery_engine::Stream;
use gunnery_luck::fitting::{Model, NEURONS, Neurons, PHASES, Surprise};

use crate::pool::Pool;

const BATCH: usize = 32;
const LEARNING_RATE: f32 = 0.006;

pub fn train(model: &mut Model, pools: &mut [Pool], steps: usize, stream: &mut Stream) {
    let games: Vec<(usize, usize)> = (0..pools.len())
        .flat_map(|pool| (0..pools[pool].games.len()).map(move |game| (pool, game)))
        .collect();
    let mut moments = vec![(0.0f32, 0.0f32); model.weights_mut().count()];
    let mut surprises = Vec::new();
    for step in 0..steps {
        let mut gradient = Model::default();
        for _ in 0..BATCH {
            let (pool, game) = games[stream.below(games.len())];
            add_gradient(model, &mut pools[pool], game, &mut surprises, &mut gradient);
        }
        // Warming up stands in for Adam's bias correction.
        let rate = LEARNING_RATE * (step as f32 / 300.0).min(1.0) * (1.0 - step as f32 / steps as f32);
        for ((weight, slope), (mean, square)) in
            model.weights_mut().zip(gradient.weights_mut()).zip(&mut moments)
        {
            *mean += 0.1 * (*slope - *mean);
            *square += 0.005 * (*slope * *slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}

/// Backpropagation through one game. `surprises` is scratch space.
fn add_gradient(
    model: &Model,
    pool: &mut Pool,
    game: usize,
    surprises: &mut Vec<(Surprise, Neurons)>,
    gradient: &mut Model,
) {
    let (game, shooter) = (&pool.games[game], pool.shooter);
    let mut sums = [[0.0; NEURONS]; PHASES];
    surprises.clear();
    pool.replay.run(game.fleet.places(), &game.shots, |surprise| {
        let activations = model.activations(surprise);
        add_scaled(&mut sums[surprise.phase], surprise.size, &activations);
        surprises.push((*surprise, activations));
    });
    let luck: f32 = (0..PHASES).map(|phase| model.output(phase, shooter, &sums[phase])).sum();
    let slope = -pool.slope(game.shots.len() as f32 - luck);

    for (outputs, sums) in gradient.outputs.iter_mut().zip(&sums) {
        add_scaled(&mut outputs[shooter], slope, sums);
    }
    for (surprise, activations) in surprises {
        let mut active = model.outputs[surprise.phase][shooter];
        for neuron in 0..NEURONS {
            active[neuron] = if activations[neuron] > 0.0 { active[neuron] } else { 0.0 };
        }
        for (weights, feature) in gradient.inputs[surprise.phase].iter_mut().zip(surprise.features) {
            add_scaled(weights, slope * surprise.size * feature, &active);
        }
    }
}

fn add_scaled(sums: &mut Neurons, factor: f32, values: &Neurons) {
    for neuron in 0..NEURONS {
        sums[neuron] += factor * values[neuron];
    }
}
