//! Fits the weights of one of `admiral`'s or `admiral2`'s networks by natural policy gradient (Kakade, 2001).
//!
//! Usage: `fit_admiral STRATEGY GOAL FILE STEPS`. `admiral` starts from its formula, and `admiral2` from `admiral`'s
//! network. It rewrites the file after every step.

mod critic;
#[path = "../fitting/descent.rs"]
mod descent;
mod episode;
mod goal;
mod luck;
mod outlook;
#[path = "../fitting/policy.rs"]
mod policy;
mod scout;
mod start;
mod truth;

use std::{env, error::Error, fs};

use critic::{Critic, Lesson};
use descent::{Fisher, Stride, spell};
use goal::Goal;
use gunnery_engine::{Keys, Purpose, SMALL, Sampler, Stream, Touching};
use gunnery_strategies::admiral_model::{Network, Survey, add_scaled};
use rayon::prelude::*;
use scout::{Narrow, Scout};

/// Each step has a seed of its own from here on, far from those that results are reported on.
const FIRST_SEED: u64 = 1 << 32;
const GAMES_A_STEP: usize = 12_000;
/// The games of a step that estimate the Fisher matrix, which changes slowly.
const FISHER_GAMES: usize = 3_000;
/// The file holds the average of about so many of the last steps, which takes out most of their noise.
const AVERAGED_STEPS: usize = 40;
/// The steps that only train the critic.
const WARM_UP: usize = 2;

struct Phase {
    /// Its rate falls to a tenth over the steps. The network is far from linear, so the damping is strong.
    stride: Stride,
    /// The shots that a unit of entropy is worth at the start and at the end, which keeps the play exploring.
    entropy_bonus: [f32; 2],
}

/// The fit from a formula, and the one that goes on from a network.
const ROUGH: Phase =
    Phase { stride: Stride { rate: 6.0, most_change: 0.4, damping: 0.01 }, entropy_bonus: [0.008, 0.0008] };
const FINE: Phase =
    Phase { stride: Stride { rate: 3.0, most_change: 0.35, damping: 0.02 }, entropy_bonus: [0.006, 0.004] };
/// Ships that keep apart call for other play than the starting network's, which only much exploring finds.
/// With a fifth of this bonus that fit stalls over a tenth of a shot behind.
const HOT: Phase = Phase { entropy_bonus: [0.02, 0.007], ..FINE };

/// What one game gives to a step.
struct Sample {
    /// The gradient of the log of the chance of all its choices. It is empty past the [`FISHER_GAMES`].
    score: Vec<f32>,
    /// The same with each choice weighed by its regret.
    slope: Vec<f32>,
    lesson: Lesson,
    fair_shots: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, strategy, name, file, steps] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit_admiral STRATEGY GOAL FILE STEPS".into());
    };
    let (goal, steps) =
        (Goal::new(name).ok_or("the goal is classic, paper or classic-apart")?, steps.parse()?);
    let rules = &goal.rules;
    let phase = if rules.touching() == Touching::Any { FINE } else { HOT };
    match strategy.as_str() {
        "admiral" => fit(start::formula(), (&goal, &Narrow::new(rules)), ROUGH, steps, file),
        "admiral2" => fit(
            start::widened(rules),
            (&goal, &<Survey<SMALL> as Scout<_, _>>::new(rules)),
            phase,
            steps,
            file,
        ),
        _ => Err("the strategy is admiral or admiral2".into()),
    }
}

fn fit<const CELL: usize, const GAME: usize, const WIDTH: usize>(
    mut network: Network<CELL, GAME, WIDTH>,
    game: (&Goal, &impl Scout<CELL, GAME>),
    Phase { stride, entropy_bonus: [first_bonus, last_bonus] }: Phase,
    steps: usize,
    file: &str,
) -> Result<(), Box<dyn Error>> {
    let (mut critic, mut fisher, mut average) =
        (Critic::new(), Fisher::new(network.0.len()), network.0.clone());
    for step in 0..steps {
        let progress = step as f32 / steps as f32;
        let (cooling, entropy_bonus) =
            (1.0 - 0.9 * progress, first_bonus + progress * (last_bonus - first_bonus));
        let seed = FIRST_SEED + step as u64;
        let samples = play(game, &network, &critic, seed, entropy_bonus)?;
        critic.learn(samples.iter().map(|sample| &sample.lesson));
        let scores = samples.iter().flat_map(|sample| sample.score.iter().copied());
        fisher.update(&scores.collect::<Vec<_>>());
        if step >= WARM_UP {
            let mut slope = vec![0.0; network.0.len()];
            samples
                .iter()
                .for_each(|sample| add_scaled(&mut slope, 1.0 / samples.len() as f32, &sample.slope));
            fisher.descend(&mut network.0, &slope, Stride { rate: stride.rate * cooling, ..stride });
        }
        let share = 1.0 / (1 + step / 4).min(AVERAGED_STEPS) as f32;
        average
            .iter_mut()
            .zip(&network.0)
            .for_each(|(average, weight)| *average += share * (weight - *average));
        report(step, &samples);
        fs::write(file, spell(&average))?;
    }
    Network::<CELL, GAME, WIDTH>::parse(&fs::read_to_string(file)?)
        .map(drop)
        .ok_or("the weights do not read back".into())
}

fn report(step: usize, samples: &[Sample]) {
    let shots = || samples.iter().map(|sample| f64::from(sample.fair_shots));
    let mean = shots().sum::<f64>() / samples.len() as f64;
    let variance = shots().map(|shots| (shots - mean).powi(2)).sum::<f64>() / samples.len() as f64;
    eprintln!("step {step}: {mean:.3} shots while exploring, sd {:.2} without luck", variance.sqrt());
}

fn play<const CELL: usize, const GAME: usize, const WIDTH: usize>(
    (goal, opening): (&Goal, &impl Scout<CELL, GAME>),
    network: &Network<CELL, GAME, WIDTH>,
    critic: &Critic,
    seed: u64,
    entropy_bonus: f32,
) -> Result<Vec<Sample>, Box<dyn Error>> {
    let sampler = Sampler::new(&goal.rules)?;
    let keys: Vec<_> = Keys::new(seed, Purpose::Fleet(0), 0).take(GAMES_A_STEP).collect();
    let sample = |(game, key)| {
        let mut stream = Stream::new(key);
        let fleet = sampler.sample(game as u64, &mut stream);
        let episode = episode::play(network, (goal, opening), &fleet, &mut stream);
        let mut score = vec![0.0; if game < FISHER_GAMES { network.0.len() } else { 0 }];
        let mut slope = vec![0.0; network.0.len()];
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
