//! Plays the games of one step, and adds up what they say about the weights.

use std::ops::Range;

use gunnery_engine::{Cancel, Cell, Fault, Fleet, Keys, PriorSampler, Purpose, Referee, Stream};
use gunnery_strategies::training::{Rehearsal, WIDE_GAME_FEATURES};
use rayon::prelude::*;

use crate::{
    critic::{Critic, Notes, Usual},
    facts::{Facts, World},
    matrix::{Matrix, dot},
    policy::{Policy, Pulls, Scored, chances, draw, pulls_towards},
};

/// The games that one thread takes at a time. Their sums are added in order, so the threads change no bit.
const GAMES_A_JOB: u64 = 16;
/// No player of a run has this seat, so no run has these fleets.
pub(crate) const SEAT: u8 = u8::MAX - 1;

/// What every game of a training is played with.
pub(crate) struct Ground {
    pub(crate) world: World,
    pub(crate) sampler: PriorSampler,
    pub(crate) rehearsal: Box<dyn Rehearsal>,
    pub(crate) seed: u64,
}

/// What the policy learns from a step.
#[derive(Clone, Copy)]
pub(crate) enum Lesson<'a> {
    /// Nothing, while the critic has yet to learn.
    None,
    /// To choose as another does, who also plays the games.
    Copy(&'a Policy),
    /// To lower its regrets. The bonus is the shots that a unit of entropy is worth, which keeps it exploring.
    Improve { entropy_bonus: f32 },
}

pub(crate) struct Step<'a> {
    pub(crate) ground: &'a Ground,
    pub(crate) policy: Policy,
    pub(crate) critic: &'a Critic,
    pub(crate) usual: Usual,
    pub(crate) lesson: Lesson<'a>,
    /// The critic learns from one game in so many.
    pub(crate) critic_every: u64,
    pub(crate) nothing: Findings,
}

#[derive(Clone)]
pub(crate) struct Findings {
    pub(crate) slopes: Vec<Matrix>,
    pub(crate) critic_slopes: Vec<Matrix>,
    /// Sums over the games: of the fair length, and of the mean square of the regrets.
    pub(crate) fair_shots: f64,
    pub(crate) squared_regrets: f64,
}

/// A choice among two cells or more.
struct Decision {
    shot: usize,
    scored: Scored,
    pulls: Pulls,
    /// How much less likely the choice was than the average one, as a log.
    rarity: f32,
}

impl Step<'_> {
    pub(crate) fn play(&self, games: Range<u64>, cancel: &Cancel) -> Result<Findings, Fault> {
        let job = |&first: &u64| {
            let mut findings = self.nothing.clone();
            let keys = Keys::new(self.ground.seed, Purpose::Fleet(SEAT), first);
            for (game, key) in (first..games.end.min(first + GAMES_A_JOB)).zip(keys) {
                if cancel.is_requested() {
                    return Err(Fault::Interrupted);
                }
                self.add_game(game, &mut Stream::new(key), &mut findings)?;
            }
            Ok(findings)
        };
        let firsts: Vec<_> = games.clone().step_by(GAMES_A_JOB as usize).collect();
        let jobs: Result<Vec<_>, _> = firsts.par_iter().map(|first| cancel.scope(|| job(first))).collect();
        Ok(jobs?.into_iter().reduce(Findings::join).expect("a step has games"))
    }

    fn add_game(&self, game: u64, stream: &mut Stream, findings: &mut Findings) -> Result<(), Fault> {
        let fleet = self.ground.sampler.sample(game, stream)?;
        let (decisions, notes) = self.explore(&fleet, stream)?;
        let critic_slopes = game.is_multiple_of(self.critic_every).then_some(&mut findings.critic_slopes[..]);
        let verdict = self.critic.judge(notes, self.usual, critic_slopes);
        findings.fair_shots += f64::from(verdict.fair_shots);
        findings.squared_regrets +=
            f64::from(dot(&verdict.regrets, &verdict.regrets)) / verdict.regrets.len() as f64;

        let losses = decisions.iter().filter_map(|decision| {
            let weight = match self.lesson {
                Lesson::None => return None,
                Lesson::Copy(_) => 1.0,
                Lesson::Improve { entropy_bonus } => {
                    entropy_bonus * decision.rarity - verdict.regrets[decision.shot]
                }
            };
            Some((
                &decision.scored,
                decision.pulls.iter().map(|&(cell, pull)| (cell, weight * pull)).collect(),
            ))
        });
        self.policy.add_slopes(losses, &mut findings.slopes);
        Ok(())
    }

    /// Plays one game, drawing each cell from the softmax of the scores.
    fn explore(&self, fleet: &Fleet, stream: &mut Stream) -> Result<(Vec<Decision>, Notes), Fault> {
        let (world, mut rehearsal) = (&self.ground.world, self.ground.rehearsal.begin_game());
        let rules = world.prior.rules();
        let (mut referee, mut facts) = (Referee::new(rules, fleet), Facts::new(world, fleet, stream));
        let (mut decisions, mut notes, mut game) = (Vec::new(), Notes::new(), [0.0; WIDE_GAME_FEATURES]);
        while referee.afloat() > 0 {
            let size = rules.full_volley().min(rules.open_cells() - facts.shots);
            let mut volley = Vec::with_capacity(size);
            while volley.len() < size {
                let cell = match rehearsal.shortlist(referee.history(), &volley)[..] {
                    [] => spare_cell(&referee, &volley),
                    [only] => only,
                    ref cells => {
                        game = rehearsal.game_inputs();
                        let score = |policy: &Policy| policy.score(&*rehearsal, game, (volley.len(), size));
                        let (choice, decision) = self.decide(score, facts.shots, stream);
                        decisions.extend((decision.pulls.len() > 1).then_some(decision));
                        cells[choice]
                    }
                };
                notes.add(&facts, &game, cell, stream);
                facts.fire(cell);
                volley.push(cell);
            }
            referee.fire(&volley)?;
        }
        Ok((decisions, notes))
    }

    fn decide(
        &self,
        score: impl Fn(&Policy) -> Scored,
        shot: usize,
        stream: &mut Stream,
    ) -> (usize, Decision) {
        let scored = score(&self.policy);
        let own = chances(&scored.scores);
        let (choice, pulls) = if let Lesson::Copy(teacher) = self.lesson {
            let wanted = chances(&score(teacher).scores);
            (draw(&wanted, stream), pulls_towards(&own, |cell| wanted[cell]))
        } else {
            let choice = draw(&own, stream);
            (choice, pulls_towards(&own, |cell| f32::from(cell == choice)))
        };
        let rarity = dot(&own, &scored.scores) - scored.scores[choice];
        (choice, Decision { shot, scored, pulls, rarity })
    }
}

/// A volley may have more shots than there are cells that could hold a ship.
fn spare_cell(referee: &Referee, called: &[Cell]) -> Cell {
    let (rules, shots) = (referee.rules(), referee.history().shots());
    let is_spare = |cell: &Cell| {
        !rules.is_blocked(*cell) && !called.contains(cell) && shots.iter().all(|shot| shot.cell() != *cell)
    };
    rules.board().cells().find(is_spare).expect("a volley is no larger than the cells left")
}

impl Findings {
    fn join(mut self, other: Self) -> Self {
        let own = self.slopes.iter_mut().chain(&mut self.critic_slopes);
        own.zip(other.slopes.iter().chain(&other.critic_slopes)).for_each(|(own, other)| own.add(1.0, other));
        self.fair_shots += other.fair_shots;
        self.squared_regrets += other.squared_regrets;
        self
    }
}
