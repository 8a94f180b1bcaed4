use gunnery_engine::Rules;
use gunnery_luck::fitting::{Replay, SHOOTERS};

use crate::games::{Game, built_in, play};

/// Each shooter's games, in eighths of the number asked for. Strong shooters differ least, so matter most.
const EIGHTHS: [usize; SHOOTERS.len()] = [8, 8, 3, 3];

/// One shooter's games under one set of rules.
pub struct Pool {
    pub shooter: usize,
    pub games: Vec<Game>,
    pub replay: Replay,
    plain_variance: f32,
    /// The running mean and variance of the adjusted shots.
    mean: f32,
    variance: f32,
}

impl Pool {
    /// None if the shooter cannot play these rules.
    pub fn play(rules: &Rules, shooter: usize, games: usize, seed: u64) -> Option<Self> {
        let games = play(rules, built_in(SHOOTERS[shooter], rules)?, seed).take(games * EIGHTHS[shooter] / 8);
        let games: Vec<Game> = games.collect();
        let (shots, count) = (games.iter().map(|game| game.shots.len() as f32), games.len() as f32);
        let mean = shots.clone().sum::<f32>() / count;
        let variance = shots.map(|shots| (shots - mean) * (shots - mean)).sum::<f32>() / count;
        Some(Self { shooter, games, replay: Replay::new(rules), plain_variance: variance, mean, variance })
    }

    /// Notes a game's adjusted shots, and gives the loss's slope in them. The loss is about the logarithm of
    /// the variance, so that halving it is worth the same in every pool.
    pub fn slope(&mut self, adjusted: f32) -> f32 {
        let residual = adjusted - self.mean;
        // A small pool is seldom visited, so it must forget sooner to keep up with the model.
        let forgetting = (10.0 / self.games.len() as f32).min(0.03);
        self.mean += forgetting * residual;
        self.variance += forgetting * (residual * residual - self.variance);
        residual / (self.variance + 0.5)
    }

    /// What the variance has lately been divided by.
    pub fn gain(&self) -> f32 {
        self.plain_variance / self.variance
    }
}
