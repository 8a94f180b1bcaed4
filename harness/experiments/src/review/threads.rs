//! Shares a review out among threads, a volley at a time.

use std::{
    num::NonZero,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use gunnery_engine::{Cancel, Fault, Prior};
use gunnery_luck::{GameReview, ReviewError, Reviewer};
use gunnery_strategies::Strategy;

use super::{
    PlayedGame, Review, blame,
    tasks::{Done, ReviewProgress, collect, tasks},
};
use crate::Error;

const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// The reviews of the games, or of the first few if `watch` stops the work.
pub(super) fn grade(
    review: &Review,
    prior: &Prior,
    games: &[PlayedGame],
    mut watch: impl FnMut(ReviewProgress) -> bool,
) -> Result<Vec<GameReview>, Error> {
    let engine = Strategy::admiral2_expecting(prior);
    let tasks = tasks(games);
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
    let mut progress = ReviewProgress::before(games);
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
