//! Fits one of `admiral2`'s heads by natural policy gradient.
//!
//! Usage: `fit_admiral2 REGIME FILE STEPS [START]`. It makes a rough fit from a blend that is set by hand, or a fine
//! one from the head in `START`.

mod critic;
mod descent;
mod episode;
mod hand_set;
mod perceptron;
#[path = "../fitting/policy.rs"]
mod policy;
mod rule_sets;

use std::{env, error::Error, fs};

use critic::Critic;
use descent::{Fisher, Stride};
use gunnery_engine::{Keys, Purpose, Stream};
use gunnery_strategies::admiral_model::{
    FeatureExtractor, Regime, UNITS, add_scaled, format_weights, has_volleys,
    head::{Head, TERMS},
};
use hand_set::{blend, mend};
use rule_sets::{RuleSet, curriculum};

/// Far from the seeds that results are reported on.
const FIRST_SEED: u64 = 1 << 33;
const GAMES_A_STEP: u64 = 2_000;
/// The steps that only train the critic.
const WARM_UP: usize = 3;
/// It falls to a fifth over the steps, as does the entropy bonus. The stride's rate falls by the square of that.
const CRITIC_RATE: f32 = 0.002;

struct Phase {
    stride: Stride,
    /// The shots that a unit of entropy is worth, which keeps the play exploring.
    entropy_bonus: f32,
    /// For [`Critic::new`].
    carried: f32,
}

/// The fit from a blend, and the one that goes on from a file.
const ROUGH: Phase = Phase {
    stride: Stride { rate: 25.0, most_change: 2.5, damping: 0.001 },
    entropy_bonus: 0.01,
    carried: 0.95,
};
const FINE: Phase = Phase {
    stride: Stride { rate: 8.0, most_change: 0.5, damping: 0.002 },
    entropy_bonus: 0.002,
    carried: 0.995,
};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, name, file, steps, start @ ..] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit_admiral2 REGIME FILE STEPS [START]".into());
    };
    let regime = Regime::NAMES.iter().find(|(_, known)| known == name).map(|&(regime, _)| regime);
    let regime = regime.ok_or(format!("the regimes are {:?}", Regime::NAMES.map(|(_, name)| name)))?;
    if regime.has_network() {
        return Err(format!("{name} has a network, which fit_admiral fits").into());
    }
    let mut head = match start.first() {
        Some(start) => {
            Head::parse(&fs::read_to_string(start)?).ok_or("the file to start from holds no head")?
        }
        None => blend(regime),
    };
    let Phase { stride, entropy_bonus, carried } = if start.is_empty() { ROUGH } else { FINE };
    let steps: usize = steps.parse()?;
    let seed = FIRST_SEED + steps as u64;
    let stream = &mut Stream::new(Keys::new(seed, Purpose::Shots(0), 0).next_key());
    let (sets, known) = curriculum(regime, stream);
    let open = |set: &RuleSet| {
        let mut extractor = FeatureExtractor::new(&set.rules, 1);
        extractor.update_odds(&[]);
        extractor
    };
    let openings: Vec<_> = sets.iter().map(open).collect();
    let (mut critic, mut fisher) = (Critic::new(carried, stream), Fisher::new(TERMS));
    for step in 0..steps {
        let cooling = 1.0 - 0.8 * step as f32 / steps as f32;
        let (mut slope, mut scores, mut costs) = (vec![0.0; TERMS], Vec::new(), vec![Vec::new(); sets.len()]);
        for game in 0..GAMES_A_STEP {
            let set = policy::by_chance(sets.iter().map(|set| set.share), stream);
            let RuleSet { rules, sampler, .. } = &sets[set];
            // The presets are played for duels above all, and other rules for solo games.
            let is_duel = has_volleys(rules) && stream.below(6) < if set < known { 5 } else { 1 };
            let episode =
                episode::play(&head, (rules, &openings[set]), &sampler.sample(game, stream), is_duel, stream);
            let (regrets, cost) = critic.regrets(&episode, CRITIC_RATE * cooling);
            costs[set].extend((!is_duel).then_some(cost));
            let mut score = [0.0; TERMS];
            for (turn, regret) in episode.turns.iter().zip(regrets) {
                for choice in turn.shots.iter().filter_map(|shot| shot.choice.as_ref()) {
                    let cost = regret - entropy_bonus * cooling * choice.surprise;
                    add_scaled(&mut slope, cost / GAMES_A_STEP as f32, &choice.gradient);
                    add_scaled(&mut score, 1.0, &choice.gradient);
                }
            }
            scores.extend(score);
        }
        fisher.update(&scores);
        if step >= WARM_UP {
            fisher.descend(&mut head.0, &slope, Stride { rate: stride.rate * cooling * cooling, ..stride });
        }
        let means: Vec<_> = costs.iter().map(|costs| mean(costs)).collect();
        let (known, random) = means.split_at(known);
        eprintln!(
            "step {step}: misses without luck, while exploring: {known:.2?}, and {:.2} on random rules",
            mean(random)
        );
    }
    if !start.is_empty() {
        mend(regime, &mut head);
    }
    Ok(fs::write(file, format_weights(&head.0, UNITS))?)
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}
