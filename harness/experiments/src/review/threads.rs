//! Shares a review out among threads, a volley at a time. Each figure has a key of its own, so the threads change none.

use std::{
    num::NonZero,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use gunnery_engine::{Board, Cancel, Fault, History, Keys, Prior, Purpose};
use gunnery_luck::{Figure, GameReview, Grade, ReviewError, Reviewer};
use gunnery_strategies::Strategy;

use super::{PlayedGame, Review, blame};
use crate::Error;

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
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

/// One figure to measure.
#[derive(Clone, Copy)]
enum Task<'a> {
    Par,
    Volley(&'a PlayedGame, usize),
    ShotsLeft(&'a PlayedGame),
}

enum Done {
    Grade(Grade),
    Shots(Figure),
}

/// The reviews of the games, or of the first few if `watch` stops the work.
pub(super) fn grade(
    review: &Review,
    prior: &Prior,
    games: &[PlayedGame],
    mut watch: impl FnMut(ReviewProgress) -> bool,
) -> Result<Vec<GameReview>, Error> {
    let engine = Strategy::admiral2_expecting(prior);
    let tasks: Vec<_> = [Task::Par].into_iter().chain(games.iter().flat_map(tasks_of)).collect();
    let (next, cancel, (sender, results)) = (AtomicUsize::new(0), Cancel::new(), mpsc::channel());
    let work = |sender: mpsc::Sender<_>| {
        let mut reviewer = engine.gunner(prior.rules()).map(|engine| Reviewer::expecting(prior, engine));
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < tasks.len() && !cancel.is_requested()) {
            let reviewer = reviewer.as_mut().map_err(|fault| fault.clone().into());
            let _ = sender.send((index, reviewer.and_then(|reviewer| tasks[index].run(reviewer, review))));
        }
    };
    let mut done: Vec<_> = tasks.iter().map(|_| None).collect();
    let mut progress =
        ReviewProgress { volleys: 0, total: games.iter().map(|game| game.history.volleys().len()).sum() };
    thread::scope(|scope| {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        for sender in std::iter::repeat_n(sender, review.threads.unwrap_or_else(cores).min(tasks.len())) {
            let started = thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, || cancel.scope(|| work(sender)));
            started
                .inspect_err(|_| cancel.request())
                .map_err(|error| Error::failed(format!("cannot start a thread: {error}")))?;
        }
        let mut last_watched = Instant::now();
        loop {
            match results.recv_timeout(WATCH_INTERVAL) {
                Ok((index, Ok(figure))) => {
                    progress.volleys += usize::from(matches!(figure, Done::Grade(_)));
                    done[index] = Some(figure);
                }
                Ok((_, Err(ReviewError::Engine(Fault::Interrupted)))) | Err(RecvTimeoutError::Timeout) => {}
                Ok((index, Err(error))) => {
                    cancel.request();
                    return Err(blame(tasks[index].origin(), error));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            if last_watched.elapsed() >= WATCH_INTERVAL {
                last_watched = Instant::now();
                if !watch(progress) {
                    cancel.request();
                }
            }
        }
    })?;
    watch(progress);
    Ok(collect(games, done.into_iter().map_while(|it| it)))
}

fn tasks_of(game: &PlayedGame) -> impl Iterator<Item = Task<'_>> {
    let volleys = (0..game.history.volleys().len()).map(move |volley| Task::Volley(game, volley));
    volleys.chain((!game.is_over).then_some(Task::ShotsLeft(game)))
}

impl Task<'_> {
    fn run(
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

    fn origin(&self) -> &str {
        match self {
            Self::Par => "",
            Self::Volley(game, _) | Self::ShotsLeft(game) => &game.origin,
        }
    }
}

/// The games whose figures are all there, from those figures in the order of their tasks.
fn collect(games: &[PlayedGame], mut done: impl Iterator<Item = Done>) -> Vec<GameReview> {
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
