//! Fits a model: `fit_luck general|PRESET GAMES STEPS FOLDER`. `scripts/fit_luck.sh` fits them all.
//!
//! The general model is fitted from nothing, on made-up rules. A preset's starts from the folder's general
//! one. GAMES are played for each rule set and strong shooter, and each step learns from a batch of them.

#[path = "../../tests/luck/games.rs"]
mod games;
mod pool;
mod train;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use gunnery_engine::{Answers, Board, Keys, Purpose, Rules, Sampler, Stream, Touching, Turns};
use gunnery_luck::fitting::{Model, SHOOTERS};

use pool::Pool;

/// No result is reported on the seeds from this one up.
const SEED: u64 = 7_000_000_000;
const MADE_UP_RULES: usize = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [name, games, steps, folder] = &arguments[..] else {
        return Err("usage: fit_luck general|PRESET GAMES STEPS FOLDER".into());
    };
    let (games, steps) = (games.parse()?, steps.parse()?);
    let file = |name: &str| Path::new(folder).join(format!("{name}.txt"));
    let mut stream = Stream::new(Keys::new(SEED, Purpose::Shots(1), 0).next_key());

    let mut model = Model::default();
    let rule_sets: Vec<Rules> = if name == "general" {
        model.weights_mut().for_each(|weight| *weight = (stream.fraction() as f32 - 0.5) / 2.0);
        std::iter::repeat_with(|| made_up_rules(&mut stream)).flatten().take(MADE_UP_RULES).collect()
    } else {
        model = Model::parse(&fs::read_to_string(file("general"))?).ok_or("fit the general model first")?;
        vec![Rules::preset(name).ok_or("give general or a preset")?]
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

/// Rules of the sort that people play, and now and then a large board; none if the ships would be crowded.
fn made_up_rules(stream: &mut Stream) -> Option<Rules> {
    let side = if stream.below(8) == 0 { 13 + stream.below(8) } else { 5 + stream.below(8) };
    let board = Board::new(side, side + stream.below(3)).ok()?;
    let shortest = [1, 2, 2, 2, 3][stream.below(5)];
    let lengths: Vec<usize> =
        (0..1 + stream.below(8)).map(|_| shortest + stream.below(side / 3 + 1)).collect();
    let touching = [Touching::Any, Touching::Any, Touching::Corners, Touching::None][stream.below(4)];
    let room = if touching == Touching::Any { 3 } else { 5 };
    if lengths.iter().sum::<usize>() * room > board.area() {
        return None;
    }
    let builder = Rules::builder().board(board).lengths(lengths).touching(touching);
    let answers = Answers::ALL[stream.below(Answers::ALL.len())];
    let turns = if stream.below(8) == 0 { Turns::Salvo } else { Turns::Single };
    builder.answers(answers).turns(turns).build().ok().filter(|rules| Sampler::new(rules).is_ok())
}
