//! The figures that a review measures. Each has a key of its own, so their order changes none.

use gunnery_engine::{Board, History, Keys, Prior, Purpose};
use gunnery_luck::{Figure, GameReview, Grade, ReviewError, Reviewer};
use gunnery_strategies::Strategy;

use super::{PlayedGame, Review, blame};
use crate::Error;

/// Every game's figures rest on the par, which is therefore measured this much more closely than a shot.
const PAR_PRECISION: f64 = 4.0;
/// A game has at most a volley for each cell, and then its end.
const KEYS_A_GAME: u64 = (Board::MAX_SIDE * Board::MAX_SIDE + 1) as u64;

/// How far a review has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReviewProgress {
    /// The volleys that are graded.
    pub volleys: usize,
    /// All of them.
    pub total: usize,
}

impl ReviewProgress {
    pub(super) fn before(games: &[PlayedGame]) -> Self {
        Self { volleys: 0, total: games.iter().map(|game| game.history.volleys().len()).sum() }
    }
}

/// One figure to measure.
#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    Par,
    Volley(&'a PlayedGame, usize),
    ShotsLeft(&'a PlayedGame),
}

pub(super) enum Done {
    Grade(Grade),
    Shots(Figure),
}

/// The par, and then each game's.
pub(super) fn tasks(games: &[PlayedGame]) -> Vec<Task<'_>> {
    [Task::Par].into_iter().chain(games.iter().flat_map(tasks_of)).collect()
}

/// Does them one after another.
pub(super) fn grade_in_turn(
    review: &Review,
    prior: &Prior,
    games: &[PlayedGame],
    mut watch: impl FnMut(ReviewProgress),
) -> Result<Vec<GameReview>, Error> {
    let engine = Strategy::admiral2_expecting(prior).gunner(prior.rules()).map_err(Error::failed)?;
    let (mut reviewer, mut progress) = (Reviewer::expecting(prior, engine), ReviewProgress::before(games));
    let run = |task: Task<'_>| {
        watch(progress);
        progress.volleys += usize::from(matches!(task, Task::Volley(..)));
        task.run(&mut reviewer, review).map_err(|error| blame(task.origin(), error))
    };
    Ok(collect(games, tasks(games).into_iter().map(run).collect::<Result<Vec<_>, _>>()?.into_iter()))
}

fn tasks_of(game: &PlayedGame) -> impl Iterator<Item = Task<'_>> {
    let volleys = (0..game.history.volleys().len()).map(move |volley| Task::Volley(game, volley));
    volleys.chain((!game.is_over).then_some(Task::ShotsLeft(game)))
}

impl Task<'_> {
    pub(super) fn run(
        self,
        reviewer: &mut Reviewer,
        &Review { seed, std_err, .. }: &Review,
    ) -> Result<Done, ReviewError> {
        let key = |game: &PlayedGame, volley: usize| {
            let number = game.game.wrapping_mul(KEYS_A_GAME).wrapping_add(volley as u64);
            Keys::new(seed, Purpose::Shots(0), number).next_key()
        };
        match self {
            Self::Par => {
                let key = Keys::new(seed, Purpose::Shots(1), 0).next_key();
                reviewer.shots_left(&History::default(), std_err / PAR_PRECISION, key).map(Done::Shots)
            }
            Self::Volley(game, volley) => {
                reviewer.grade(&game.history, volley, std_err, key(game, volley)).map(Done::Grade)
            }
            Self::ShotsLeft(game) => reviewer
                .shots_left(&game.history, std_err, key(game, game.history.volleys().len()))
                .map(Done::Shots),
        }
    }

    pub(super) fn origin(&self) -> &str {
        match self {
            Self::Par => "",
            Self::Volley(game, _) | Self::ShotsLeft(game) => &game.origin,
        }
    }
}

/// The games whose figures are all there, from those figures in the order of their tasks.
pub(super) fn collect(games: &[PlayedGame], mut done: impl Iterator<Item = Done>) -> Vec<GameReview> {
    let Some(Done::Shots(par)) = done.next() else { return Vec::new() };
    let review = |game: &PlayedGame| {
        let mut review =
            GameReview { grades: Vec::new(), shots: game.history.shots().len(), par, shots_left: None };
        for _ in tasks_of(game) {
            match done.next()? {
                Done::Grade(grade) => review.grades.push(grade),
                Done::Shots(left) => review.shots_left = Some(left),
            }
        }
        Some(review)
    };
    games.iter().map_while(review).collect()
}
