//! Plays the games of one step, and adds up what they say about the weights.

use faer::Mat;
use gunnery_engine::{Keys, Purpose, Sampler, Stream};
use rayon::prelude::*;

use crate::{
    critic::Critic,
    episode,
    extractor::Extractor,
    goal::{Goal, cost},
    layers::Layers,
    matrices::zeros_like,
};

pub(crate) const GAMES_A_STEP: usize = 512;
/// The games that one thread takes at a time.
const GAMES_A_JOB: usize = 64;

pub(crate) struct Step<'a, S> {
    pub(crate) goal: &'a Goal,
    pub(crate) opening: &'a S,
    pub(crate) sampler: &'a Sampler,
    pub(crate) layers: &'a Layers,
    pub(crate) critic: &'a Critic,
    /// The shots that a unit of entropy is worth, which keeps the play exploring.
    pub(crate) entropy_bonus: f32,
    /// The critic learns from one game in so many.
    pub(crate) games_a_lesson: usize,
}

pub(crate) struct Findings {
    pub(crate) slopes: [Mat<f32>; 3],
    pub(crate) critic_slopes: [[Mat<f32>; 3]; 2],
    /// Each game's cost with the luck taken out.
    pub(crate) costs: Vec<f32>,
    pub(crate) regrets: Vec<f32>,
}

impl<S: Extractor> Step<'_, S> {
    pub(crate) fn play(&self, seed: u64) -> Findings {
        let keys: Vec<_> = Keys::new(seed, Purpose::Fleet(0), 0).take(GAMES_A_STEP).collect();
        let jobs = keys.par_chunks(GAMES_A_JOB).map(|keys| {
            let mut findings = self.no_findings();
            keys.iter()
                .enumerate()
                .for_each(|(game, &key)| self.add_game(game, &mut Stream::new(key), &mut findings));
            findings
        });
        jobs.collect::<Vec<_>>().into_iter().fold(self.no_findings(), Findings::join)
    }

    fn no_findings(&self) -> Findings {
        Findings {
            slopes: zeros_like(&self.layers.weights),
            critic_slopes: self.critic.networks.each_ref().map(|network| zeros_like(&network.0)),
            costs: Vec::new(),
            regrets: Vec::new(),
        }
    }

    fn add_game(&self, game: usize, stream: &mut Stream, findings: &mut Findings) {
        let fleet = self.sampler.sample(game as u64, stream);
        let episode = episode::play(self.layers, (self.goal, self.opening), &fleet, stream);
        let lesson = game.is_multiple_of(self.games_a_lesson).then_some(&mut findings.critic_slopes);
        let verdict = self.critic.judge(&episode, lesson);
        findings.costs.push(self.goal.usual_misses + cost(episode.decisions[0].prices, verdict.fair));
        for (decision, regret) in
            episode.decisions.iter().zip(verdict.regrets).filter(|(it, _)| it.pulls.len() > 1)
        {
            let cost = regret - self.entropy_bonus * decision.surprise;
            let pulls: Vec<_> = decision.pulls.iter().map(|&(cell, pull)| (cell, cost * pull)).collect();
            self.layers.backward(&decision.pass, &pulls, &mut findings.slopes);
            findings.regrets.push(regret);
        }
    }
}

impl Findings {
    fn join(mut self, other: Self) -> Self {
        let own = self.slopes.iter_mut().chain(self.critic_slopes.as_flattened_mut());
        own.zip(other.slopes.iter().chain(other.critic_slopes.as_flattened()))
            .for_each(|(own, other)| *own += other);
        self.costs.extend(other.costs);
        self.regrets.extend(other.regrets);
        self
    }
}
