//! Fits the weights of one of `admiral`'s or `admiral2`'s networks by natural policy gradient (Kakade, 2001).
//!
//! Usage: `fit_admiral STRATEGY GOAL FILE STEPS [START]`. It goes on from the weights in `START`. Without those,
//! `admiral` starts from its formula, and `admiral2` from `admiral`'s network. It rewrites the file as it goes.

mod critic;
mod episode;
mod extractor;
mod goal;
mod kronecker;
mod layers;
mod luck;
mod matrices;
mod outlook;
mod perceptron;
#[path = "../fitting/policy.rs"]
mod policy;
mod start;
mod step;
mod truth;

use std::{env, error::Error, fs};

use critic::Critic;
use extractor::{Extractor, Narrow, Wide};
use goal::Goal;
use gunnery_engine::{Keys, Purpose, Sampler, Stream, Touching};
use gunnery_strategies::admiral_model::{format_weights, parse_weights};
use kronecker::Kronecker;
use layers::Layers;
use step::{GAMES_A_STEP, Step};

/// Each step has a seed of its own from here on, far from those that results are reported on.
const FIRST_SEED: u64 = 1 << 32;
/// The steps that only train the critic, before those that are counted.
const WARM_UP: usize = 200;
/// The file holds the average of the last quarter of the steps, or of about so many, which takes out much of their noise.
const AVERAGED_STEPS: usize = 3_000;
const STEPS_A_REPORT: usize = 50;
/// It holds back the weights that seem not to matter.
const DAMPING: f32 = 0.0025;

/// Each of these falls steadily from its first value to its second.
struct Schedule {
    /// For each game. Much more than `FINE`'s lets noise into a good network, and it then stops exploring.
    rate: [f32; 2],
    entropy_bonus: [f32; 2],
}

/// The fit from a formula, and the one that goes on from a network.
const ROUGH: Schedule = Schedule { rate: [6e-4, 5e-5], entropy_bonus: [0.008, 0.001] };
const FINE: Schedule = Schedule { rate: [1.4e-4, 2e-5], entropy_bonus: [0.005, 0.002] };
/// Ships that keep apart call for other play than the starting network's, which only much exploring finds.
/// With a fifth of this bonus that fit stalls over a tenth of a shot behind.
const HOT: Schedule = Schedule { entropy_bonus: [0.02, 0.005], ..FINE };

fn main() -> Result<(), Box<dyn Error>> {
    let [_, strategy, name, file, steps, start @ ..] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit_admiral STRATEGY GOAL FILE STEPS [START]".into());
    };
    let (goal, steps) =
        (Goal::new(name).ok_or("the goal is classic, paper or classic-apart")?, steps.parse()?);
    let stream = &mut Stream::new(Keys::new(FIRST_SEED, Purpose::Shots(1), 0).next_key());
    let (mut layers, mut schedule, fit): (_, _, Fit) = match strategy.as_str() {
        "admiral" => (start::formula(stream), ROUGH, fit::<Narrow>),
        "admiral2" if goal.rules.touching() == Touching::Any => {
            (start::widened(&goal.rules, stream), FINE, fit::<Wide>)
        }
        "admiral2" => (start::widened(&goal.rules, stream), HOT, fit::<Wide>),
        _ => return Err("the strategy is admiral or admiral2".into()),
    };
    if let Some(start) = start.first() {
        let weights = parse_weights(&fs::read_to_string(start)?, layers.flattened().len());
        layers = weights
            .and_then(|weights| Layers::new(layers.shape, &weights))
            .ok_or("the file to start from holds another network")?;
        schedule = FINE;
    }
    let critic = Critic::new(&goal, layers.shape, stream);
    fit(&goal, (layers, critic), (schedule, steps), file)
}

type Fit = fn(&Goal, (Layers, Critic), (Schedule, usize), &str) -> Result<(), Box<dyn Error>>;

fn fit<S: Extractor>(
    goal: &Goal,
    (mut layers, mut critic): (Layers, Critic),
    (schedule, steps): (Schedule, usize),
    file: &str,
) -> Result<(), Box<dyn Error>> {
    let (opening, sampler) = (&S::new(&goal.rules), &Sampler::new(&goal.rules)?);
    let mut descents = layers.weights.each_ref().map(Kronecker::new);
    let mut critic_descents =
        critic.networks.each_ref().map(|network| network.0.each_ref().map(Kronecker::new));
    let (mut average, mut costs) = (layers.clone(), Vec::new());
    for round in 1..=WARM_UP + steps {
        let step = round.saturating_sub(WARM_UP);
        let [rate, entropy_bonus] = [schedule.rate, schedule.entropy_bonus]
            .map(|[first, last]| first + (last - first) * step as f32 / steps.max(1) as f32);
        let games_a_lesson = (round / WARM_UP).clamp(1, 8);
        let findings =
            Step { goal, opening, sampler, layers: &layers, critic: &critic, entropy_bonus, games_a_lesson }
                .play(FIRST_SEED + round as u64);

        let critic_rate = 0.005 / (1.0 + round as f32 / 20.0).powf(0.4);
        let weights = critic.networks.iter_mut().flat_map(|network| &mut network.0);
        for ((descent, weights), slope) in critic_descents
            .as_flattened_mut()
            .iter_mut()
            .zip(weights)
            .zip(findings.critic_slopes.as_flattened())
        {
            descent.descend(weights, slope, |square| critic_rate / (square.sqrt() + 0.01));
        }
        if step > 0 {
            let noise = GAMES_A_STEP as f32 * mean_and_variance(&findings.regrets).1;
            for ((descent, weights), slope) in
                descents.iter_mut().zip(&mut layers.weights).zip(&findings.slopes)
            {
                descent.descend(weights, slope, |square| rate / (square / noise + DAMPING));
            }
            average.approach(&layers, 1.0 / (1 + step / 4).min(AVERAGED_STEPS) as f32);
        }
        costs.extend(findings.costs);
        if round.is_multiple_of(STEPS_A_REPORT) || round == WARM_UP + steps {
            let (mean, variance) = mean_and_variance(&std::mem::take(&mut costs));
            eprintln!(
                "step {step}: a cost of {mean:.3} misses while exploring, sd {:.2} without luck",
                variance.sqrt()
            );
            save(&average, opening.clone(), file)?;
        }
    }
    Ok(())
}

/// It first checks that the strategy makes the same of the weights as the fit does.
fn save<S: Extractor>(layers: &Layers, mut extractor: S, file: &str) -> Result<(), Box<dyn Error>> {
    let text = format_weights(&layers.flattened(), S::SHAPE.units);
    extractor.list_cells();
    let scores = extractor.scores(&text).ok_or("the weights do not read back")?;
    let gaps: Vec<_> =
        scores.iter().zip(layers.forward(extractor.inputs()).scores).map(|(read, own)| read - own).collect();
    if mean_and_variance(&gaps).1 > 0.01 {
        return Err("the strategy scores the first shot differently".into());
    }
    Ok(fs::write(file, text)?)
}

fn mean_and_variance(values: &[f32]) -> (f32, f32) {
    let mean_of = |term: &dyn Fn(f64) -> f64| {
        values.iter().map(|&it| term(it.into())).sum::<f64>() / values.len() as f64
    };
    let mean = mean_of(&|value| value);
    (mean as f32, mean_of(&|value| (value - mean).powi(2)) as f32)
}
