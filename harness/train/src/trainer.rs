//! One training, step by step.

use std::ops::Range;

use gunnery_engine::{Cancel, Fault, Keys, Prior, PriorSampler, Purpose, SampleError, Stream};
use gunnery_strategies::training::{Layout, Weights, rehearsal};
use rayon::prelude::*;

use crate::{
    Start,
    critic::{Critic, Usual},
    descent::Descent,
    facts::World,
    matrix::Matrix,
    policy::{Policy, flattened},
    schedule::Schedule,
    step::{Findings, Ground, Lesson, SEAT, Step},
};

/// It holds back the weights that seem not to matter.
const DAMPING: f32 = 0.02;
/// How far the critic's weights move in its first steps, and the policy's while it copies a head.
const CRITIC_RATE: f32 = 0.01;
const COPYING_RATE: f32 = 0.03;
/// A step grows as the regrets shrink, but no further than for this standard deviation: beyond it, a fit on a small board
/// stops exploring, and is then thrown far by each rare mistake.
const LEAST_SPREAD: f32 = 0.5;
/// The most points of a learning curve.
const POINTS: usize = 50;

/// A training that is under way.
pub struct Trainer {
    ground: Ground,
    schedule: Schedule,
    teacher: Option<Policy>,
    layers: Vec<Matrix>,
    /// The weights of about the last fifth of the steps, averaged, which takes out much of their noise.
    average: Vec<Matrix>,
    critic: Critic,
    /// For each layer of the policy, and of the critic.
    descents: [Vec<Descent>; 2],
    /// A row for each step so far: the mean fair length of its games, and the mean square of their regrets.
    record: Matrix,
}

/// A point of a learning curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The steps so far.
    pub step: u64,
    /// Their games.
    pub games: u64,
    /// The mean shots since the last point, with the luck taken out. Those games explore, and so take more than play does.
    pub mean: f64,
}

impl Trainer {
    /// Prepares to train for so many games against fleets that are drawn from a prior, under its rules.
    ///
    /// # Errors
    /// If fleets cannot be drawn from it.
    pub fn new(prior: &Prior, start: Start, games: u64, seed: u64) -> Result<Self, SampleError> {
        let stream = &mut Stream::new(Keys::new(seed, Purpose::Shots(SEAT), 0).next_key());
        let (beginning, critic) = (start.beginning(prior.rules(), stream), Critic::new(stream));
        let sampler = PriorSampler::new(prior)?;
        Ok(Self {
            ground: Ground { world: World::new(prior), sampler, rehearsal: rehearsal(prior), seed },
            schedule: Schedule::new(prior.rules(), games, &beginning),
            teacher: beginning.teacher,
            descents: [
                beginning.layers.iter().map(Descent::new).collect(),
                critic.layers().map(Descent::new).collect(),
            ],
            average: beginning.layers.clone(),
            layers: beginning.layers,
            critic,
            record: Matrix::zeros(0, 2),
        })
    }

    /// The games so far.
    pub fn games(&self) -> u64 {
        self.schedule.games_before(self.record.rows())
    }

    /// Whether it has played all its games.
    pub fn is_finished(&self) -> bool {
        self.games() == self.schedule.games
    }

    /// Plays the next few games on the threads of the current [`rayon`] pool, and learns from them.
    ///
    /// # Errors
    /// [`Fault::Interrupted`] if the token stops it, which leaves it as it was.
    ///
    /// # Panics
    /// If it is finished.
    pub fn step(&mut self, cancel: &Cancel) -> Result<(), Fault> {
        let (step, schedule, usual) = (self.record.rows(), self.schedule, self.usual());
        let spread = usual.spread.max(LEAST_SPREAD);
        let lesson = match &self.teacher {
            _ if step >= schedule.warm_up => {
                Lesson::Improve { entropy_bonus: schedule.entropy_bonus(step) * spread }
            }
            Some(teacher) => Lesson::Copy(teacher),
            None => Lesson::None,
        };
        let nothing = Findings {
            slopes: self.layers.iter().map(Matrix::zeros_like).collect(),
            critic_slopes: self.critic.layers().map(Matrix::zeros_like).collect(),
            fair_shots: 0.0,
            squared_regrets: 0.0,
        };
        let policy = Policy::new(Layout::trained_for(self.ground.world.prior.rules()), &self.layers);
        // Once the critic is good, some of the games keep it so.
        let critic_every = (step as u64 / 300).clamp(1, 3);
        let games = self.games()..schedule.games_before(step + 1);
        let count = (games.end - games.start) as f32;
        let findings =
            Step { ground: &self.ground, policy, critic: &self.critic, usual, lesson, critic_every, nothing }
                .play(games, cancel)?;

        self.teach_critic(&findings.critic_slopes);
        self.teach_policy(&findings.slopes, count, spread);
        self.record.push([&[findings.fair_shots, findings.squared_regrets].map(|sum| sum as f32 / count)]);
        Ok(())
    }

    fn teach_critic(&mut self, slopes: &[Matrix]) {
        let step = self.record.rows();
        let rate = CRITIC_RATE / (1.0 + step as f32 / 20.0).sqrt();
        descend((self.critic.layers_mut(), &mut self.descents[1]), (slopes, step + 1), evenly(rate));
    }

    /// From so many games, whose regrets have about this standard deviation.
    fn teach_policy(&mut self, slopes: &[Matrix], games: f32, spread: f32) {
        let (step, schedule) = (self.record.rows(), self.schedule);
        let policy = (self.layers.iter_mut(), &mut self.descents[0][..]);
        if let Some(fitted) = step.checked_sub(schedule.warm_up) {
            let (rate, noise) = (schedule.rate(step) / spread, games * spread * spread);
            descend(policy, (slopes, fitted + 1), |square| rate / (square / noise + DAMPING));
            let share = 1.0 / (1 + fitted / 5) as f32;
            self.average.iter_mut().zip(&self.layers).for_each(|(average, own)| average.approach(own, share));
        } else if self.teacher.is_some() {
            let rate = COPYING_RATE * (1.0 - step as f32 / schedule.warm_up as f32);
            descend(policy, (slopes, step + 1), evenly(rate));
        }
    }

    /// By the last few steps.
    fn usual(&self) -> Usual {
        let recent = self.record.values.as_chunks::<2>().0.iter().rev().take(16);
        if recent.len() == 0 {
            let half = self.ground.world.prior.rules().open_cells() as f32 / 2.0;
            return Usual { shots: half, spread: half };
        }
        let [shots, squares] =
            [0, 1].map(|column| recent.clone().map(|row| row[column]).sum::<f32>() / recent.len() as f32);
        Usual { shots, spread: squares.sqrt().max(0.01) }
    }

    /// The learning curve so far.
    pub fn curve(&self) -> Vec<Point> {
        let (schedule, points) = (self.schedule, POINTS.min(self.schedule.steps));
        let games_of = |steps: Range<usize>| {
            (schedule.games_before(steps.end) - schedule.games_before(steps.start)) as f64
        };
        let point = |steps: Range<usize>| {
            let shots: f64 =
                steps.clone().map(|at| f64::from(self.record[at][0]) * games_of(at..at + 1)).sum();
            Point {
                step: steps.end as u64,
                games: schedule.games_before(steps.end),
                mean: shots / games_of(steps),
            }
        };
        let all =
            (0..points).map(|point| point * schedule.steps / points..(point + 1) * schedule.steps / points);
        all.take_while(|steps| steps.end <= self.record.rows()).map(point).collect()
    }

    /// The weights so far.
    pub fn weights(&self) -> Weights {
        let prior = &self.ground.world.prior;
        Weights {
            rules: prior.rules().clone(),
            fitted: Some(flattened(&self.average)),
            prior: (!prior.is_uniform()).then(|| prior.clone()),
        }
    }

    /// All that its steps have changed. The record comes last, since it grows.
    fn state(&mut self) -> impl Iterator<Item = &mut Matrix> {
        let descents = self.descents.iter_mut().flatten().flat_map(Descent::state);
        let layers = self.layers.iter_mut().chain(&mut self.average).chain(self.critic.layers_mut());
        layers.chain(descents).chain([&mut self.record])
    }

    /// Bytes from which [`Self::restore`] goes on.
    pub fn save(&mut self) -> Vec<u8> {
        self.state().flat_map(|matrix| &matrix.values).flat_map(|value| value.to_le_bytes()).collect()
    }

    /// Goes on from what a trainer with the same settings saved. It returns false for bytes of the wrong length.
    pub fn restore(&mut self, bytes: &[u8]) -> bool {
        let fixed = self.state().map(|matrix| matrix.values.len()).sum::<usize>() - self.record.values.len();
        let recorded =
            (bytes.len() / 4).checked_sub(fixed).filter(|&it| it % 2 == 0 && it / 2 <= self.schedule.steps);
        let Some(recorded) = recorded else { return false };
        self.record.values.resize(recorded, 0.0);
        let values = self.state().flat_map(|matrix| &mut matrix.values);
        values.zip(bytes.as_chunks().0).for_each(|(value, &bytes)| *value = f32::from_le_bytes(bytes));
        true
    }
}

/// A stride that moves about so far in every direction.
fn evenly(rate: f32) -> impl Fn(f32) -> f32 {
    move |square| rate / (square.sqrt() + 0.01)
}

fn descend<'a>(
    (layers, descents): (impl Iterator<Item = &'a mut Matrix>, &mut [Descent]),
    (slopes, step): (&[Matrix], usize),
    stride: impl Fn(f32) -> f32 + Sync,
) {
    let all: Vec<_> = layers.zip(descents).zip(slopes).collect();
    all.into_par_iter().for_each(|((layer, descent), slope)| descent.descend(layer, (slope, step), &stride));
}
