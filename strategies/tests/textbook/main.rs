//! The engine and the textbook strategies, played together.

mod cases;
mod deductions;
mod known_answers;
mod placing;
mod slow_referee;

use gunnery_engine::{Attack, Fleet, Keys, PackedFleets, Purpose, Rules, Sampler, Score, Stream};
use gunnery_strategies::{LockstepPlayer, PackedGames, Registry, Simd};

fn fleets(rules: &Rules, seed: u64, seat: u8) -> impl Iterator<Item = Fleet> + use<> {
    let sampler = Sampler::new(rules).unwrap();
    (0..)
        .zip(Keys::new(seed, Purpose::Fleet(seat), 0))
        .map(move |(game, key)| sampler.sample(game, &mut Stream::new(key)))
}

fn attack(name: &str, rules: &Rules) -> Attack {
    Attack::new(rules, Registry::new().strategy(name, rules).unwrap().gunner(rules).unwrap())
}

/// The first games of seed 1, played in lockstep.
fn scores(name: &str, rules: &Rules, games: usize, simd: Simd) -> Vec<Score> {
    let (mut packed, mut hidden) = (PackedGames::new(rules), PackedFleets::new(rules));
    fleets(rules, 1, 0).take(games).for_each(|fleet| hidden.push(&fleet));
    packed.fill(&Keys::new(1, Purpose::Shots(0), 0).take(games).collect::<Vec<_>>(), &hidden, simd);
    let (strategy, mut finishes) = (Registry::new().strategy(name, rules).unwrap(), Vec::new());
    LockstepPlayer::new(rules, &[&strategy], simd)
        .unwrap()
        .play(&[&packed], &|| false, &mut finishes, None)
        .unwrap();
    finishes.iter().map(|finish| Score::solo(rules, finish.shots.into())).collect()
}

/// Asserts that counts fit their expected values: the statistic is within 4.5 standard deviations of its mean.
fn assert_chi_square(bins: impl IntoIterator<Item = (u64, f64)>) {
    let terms: Vec<f64> =
        bins.into_iter().map(|(seen, expected)| (seen as f64 - expected).powi(2) / expected).collect();
    let (statistic, freedom) = (terms.iter().sum::<f64>(), terms.len() as f64 - 1.0);
    assert!(
        statistic < freedom + 4.5 * (2.0 * freedom).sqrt(),
        "chi-square {statistic} on {freedom} degrees"
    );
}
