//! Fits the weights of `admiral`'s network by natural policy gradient (Kakade, 2001).
//!
//! Usage: `fit_admiral PRESET FILE STEPS`. It starts from the formula, and rewrites the file after every step.

mod critic;
#[path = "../fitting/descent.rs"]
mod descent;
mod episode;
mod goal;
mod luck;
#[path = "../fitting/policy.rs"]
mod policy;
#[path = "../fitting/vectors.rs"]
mod vectors;

use std::{env, error::Error, fs};

use critic::{Critic, Lesson};
use descent::{Fisher, Stride, spell};
use goal::Goal;
use gunnery_engine::{Keys, Purpose, Sampler, Stream};
use gunnery_strategies::admiral_model::{CELL_FEATURES, Network, WEIGHTS};
use nalgebra::DVector;
use rayon::prelude::*;
use vectors::add_scaled;

/// Each step has a seed of its own from here on, far from those that results are reported on.
const FIRST_SEED: u64 = 1 << 32;
const GAMES_A_STEP: usize = 12_000;
/// The games of a step that estimate the Fisher matrix, which changes slowly.
const FISHER_GAMES: usize = 4_000;
/// The steps that only train the critic.
const WARM_UP: usize = 2;
/// The rate falls to a tenth of this. The network is far from linear, so the damping is strong.
const STRIDE: Stride = Stride { rate: 6.0, most_change: 0.4, damping: 0.01 };
/// The shots that a unit of entropy is worth at the start, which keeps the play exploring. It falls likewise.
const ENTROPY_BONUS: f32 = 0.008;

/// What one game gives to a step.
struct Sample {
    /// The gradient of the log of the chance of all its choices.
    score: Vec<f32>,
    /// The same with each choice weighed by its regret.
    slope: Vec<f32>,
    lesson: Lesson,
    fair_shots: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, preset, file, steps] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit_admiral PRESET FILE STEPS".into());
    };
    let goal = Goal::new(preset).ok_or("the preset is classic or paper")?;
    let steps: usize = steps.parse()?;
    let (mut network, mut critic) = (formula(), Critic::new());
    let mut fisher = Fisher::new(WEIGHTS);
    for step in 0..steps {
        let cooling = 1.0 - 0.9 * step as f32 / steps as f32;
        let samples = play(&goal, &network, &critic, FIRST_SEED + step as u64, ENTROPY_BONUS * cooling)?;
        critic.learn(samples.iter().map(|sample| &sample.lesson));
        let scores = samples[..FISHER_GAMES].iter().flat_map(|sample| sample.score.iter().copied());
        fisher.update(scores.collect());
        if step >= WARM_UP {
            let mut slope = vec![0.0; WEIGHTS];
            samples
                .iter()
                .for_each(|sample| add_scaled(&mut slope, 1.0 / samples.len() as f32, &sample.slope));
            fisher.descend(&mut network.0, slope, Stride { rate: STRIDE.rate * cooling, ..STRIDE });
        }
        let shots =
            DVector::from_iterator(samples.len(), samples.iter().map(|sample| f64::from(sample.fair_shots)));
        eprintln!(
            "step {step}: {:.3} shots while exploring, sd {:.2} without luck",
            shots.mean(),
            shots.variance().sqrt()
        );
        fs::write(file, spell(&network.0))?;
    }
    Network::parse(&fs::read_to_string(file)?).map(drop).ok_or_else(|| "the weights do not read back".into())
}

/// A network that follows the formula, with small random weights for its units to grow from.
fn formula() -> Network {
    let mut stream = Stream::new(Keys::new(FIRST_SEED, Purpose::Shots(1), 0).next_key());
    let mut weights = [(); WEIGHTS].map(|()| stream.fraction() as f32 - 0.5);
    weights[WEIGHTS - CELL_FEATURES..].fill(0.0);
    weights[WEIGHTS - CELL_FEATURES] = 30.0;
    Network(weights)
}

fn play(
    goal: &Goal,
    network: &Network,
    critic: &Critic,
    seed: u64,
    entropy_bonus: f32,
) -> Result<Vec<Sample>, Box<dyn Error>> {
    let sampler = Sampler::new(&goal.rules)?;
    let keys: Vec<_> = Keys::new(seed, Purpose::Fleet(0), 0).take(GAMES_A_STEP).collect();
    let sample = |(game, key)| {
        let mut stream = Stream::new(key);
        let fleet = sampler.sample(game as u64, &mut stream);
        let episode = episode::play(network, goal, &fleet, &mut stream);
        let (mut score, mut slope) = (vec![0.0; WEIGHTS], vec![0.0; WEIGHTS]);
        for decision in &episode.decisions {
            add_scaled(&mut score, 1.0, &decision.gradient);
            let cost = critic.regret(&episode, decision) - entropy_bonus * decision.surprise;
            add_scaled(&mut slope, cost, &decision.gradient);
        }
        Sample {
            score,
            slope,
            lesson: critic.lesson(&episode, game),
            fair_shots: critic.fair_shots(&episode),
        }
    };
    Ok(keys.into_par_iter().enumerate().map(sample).collect())
}
