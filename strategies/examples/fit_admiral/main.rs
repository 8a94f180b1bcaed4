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
#[path = "../fitting/vectors.rs"]
mod vectors;

use std::{env, error::Error, fs};

use critic::{Critic, Lesson};
use descent::{Fisher, Stride, spell};
use goal::Goal;
use gunnery_engine::{Keys, Purpose, SMALL, Sampler, Stream, Touching};
use gunnery_strategies::admiral_model::{Network, Survey};
use nalgebra::DVector;
use rayon::prelude::*;
use scout::{Narrow, Scout};
use vectors::add_scaled;

/// Each step has a seed of its own from here on, far from those that results are reported on.
const FIRST_SEED: u64 = 1 << 32;
const GAMES_A_STEP: usize = 12_000;
/// The games of a step that estimate the Fisher matrix, which changes slowly.
const FISHER_GAMES: usize = 3_000;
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
    Phase { stride: Stride { rate: 3.0, most_change: 0.4, damping: 0.01 }, entropy_bonus: [0.004, 0.0004] };
/// Ships that keep apart call for other play than the starting network's, which only much exploring finds.
/// With [`FINE`] that fit stalls over a tenth of a shot behind.
const HOT: Phase = Phase { entropy_bonus: [0.02, 0.007], ..FINE };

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
    let [_, strategy, name, file, steps] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit_admiral STRATEGY GOAL FILE STEPS".into());
    };
    let (goal, steps) =
        (Goal::new(name).ok_or("the goal is classic, paper or classic-apart")?, steps.parse()?);
    let phase = if goal.rules.touching() == Touching::Any { FINE } else { HOT };
    match strategy.as_str() {
        "admiral" => fit::<_, Narrow>(start::formula(), &goal, ROUGH, steps, file),
        "admiral2" => fit::<_, Survey<SMALL>>(start::widened(&goal.rules), &goal, phase, steps, file),
        _ => Err("the strategy is admiral or admiral2".into()),
    }
}

fn fit<const INPUTS: usize, S: Scout<INPUTS>>(
    mut network: Network<INPUTS>,
    goal: &Goal,
    Phase { stride, entropy_bonus: [first_bonus, last_bonus] }: Phase,
    steps: usize,
    file: &str,
) -> Result<(), Box<dyn Error>> {
    let (opening, mut critic, mut fisher) =
        (S::new(&goal.rules), Critic::new(), Fisher::new(network.0.len()));
    for step in 0..steps {
        let progress = step as f32 / steps as f32;
        let (cooling, entropy_bonus) =
            (1.0 - 0.9 * progress, first_bonus + progress * (last_bonus - first_bonus));
        let seed = FIRST_SEED + step as u64;
        let samples = play((goal, &opening), &network, &critic, seed, entropy_bonus)?;
        critic.learn(samples.iter().map(|sample| &sample.lesson));
        let scores = samples[..FISHER_GAMES].iter().flat_map(|sample| sample.score.iter().copied());
        fisher.update(scores.collect());
        if step >= WARM_UP {
            let mut slope = vec![0.0; network.0.len()];
            samples
                .iter()
                .for_each(|sample| add_scaled(&mut slope, 1.0 / samples.len() as f32, &sample.slope));
            fisher.descend(&mut network.0, slope, Stride { rate: stride.rate * cooling, ..stride });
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
    Network::<INPUTS>::parse(&fs::read_to_string(file)?)
        .map(drop)
        .ok_or("the weights do not read back".into())
}

fn play<const INPUTS: usize>(
    (goal, opening): (&Goal, &impl Scout<INPUTS>),
    network: &Network<INPUTS>,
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
        let (mut score, mut slope) = (vec![0.0; network.0.len()], vec![0.0; network.0.len()]);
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
