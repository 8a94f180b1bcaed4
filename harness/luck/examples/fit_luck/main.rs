//! Fits a model: `fit_luck general|shapes|heads|PRESET GAMES STEPS FOLDER`. `scripts/fit_luck.sh` fits them all.
//!
//! The first three are fitted on made-up rules, `general` and `heads` from nothing. The others start from one of
//! those two in the folder. GAMES are played for each rule set and strong shooter, and each step learns from
//! a batch of them.

#[path = "../../tests/luck/games.rs"]
mod games;
mod made_up;
mod pool;
mod train;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use gunnery_engine::{Keys, Purpose, Rules, Stream};
use gunnery_luck::fitting::{Model, SHOOTERS};

use pool::Pool;

/// No result is reported on the seeds from this one up.
const SEED: u64 = 7_000_000_000;
const MADE_UP_RULES: usize = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [name, games, steps, folder] = &arguments[..] else {
        return Err("usage: fit_luck general|shapes|heads|PRESET GAMES STEPS FOLDER".into());
    };
    let (games, steps) = (games.parse()?, steps.parse()?);
    let file = |name: &str| Path::new(folder).join(format!("{name}.txt"));
    let mut stream = Stream::new(Keys::new(SEED, Purpose::Shots(1), 0).next_key());

    let preset = Rules::preset(name);
    let parent = match (name.as_str(), &preset) {
        ("general" | "heads", _) => None,
        (_, Some(rules)) if rules.has_heads() => Some("heads"),
        ("shapes", _) | (_, Some(_)) => Some("general"),
        _ => return Err("give general, shapes, heads or a preset".into()),
    };
    let mut model = Model::default();
    match parent {
        Some(parent) => {
            let text = fs::read_to_string(file(parent))?;
            model = Model::parse(&text).ok_or(format!("fit the model {parent} first"))?;
        }
        None => model.weights_mut().for_each(|weight| *weight = (stream.fraction() as f32 - 0.5) / 2.0),
    }
    let make_up = || match name.as_str() {
        "general" => made_up::lines(&mut stream),
        name => made_up::shapes(&mut stream, name == "heads"),
    };
    let rule_sets: Vec<Rules> = match preset {
        Some(rules) => vec![rules],
        None => std::iter::repeat_with(make_up).flatten().take(MADE_UP_RULES).collect(),
    };
    let mut pools = Vec::new();
    for (rules, seed) in rule_sets.iter().zip(SEED..) {
        pools.extend((0..SHOOTERS.len()).filter_map(|shooter| Pool::play(rules, shooter, games, seed)));
    }

    train::train(&mut model, &mut pools, steps, &mut stream);
    for (shooter, strategy) in SHOOTERS.iter().enumerate() {
        let mut gains: Vec<f32> =
            pools.iter().filter(|pool| pool.shooter == shooter).map(Pool::gain).collect();
        gains.sort_by(f32::total_cmp);
        if let Some(median) = gains.get(gains.len() / 2) {
            println!("{name}, {strategy}: variance divided by about {median:.0} in training");
        }
    }
    Ok(fs::write(file(name), model.to_string())?)
}
