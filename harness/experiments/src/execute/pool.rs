//! The threads of this machine. rayon schedules the ranges, and each thread keeps its own players.

use std::{
    cell::RefCell,
    ops::Range,
    panic::{self, AssertUnwindSafe},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{Executor, Plan, PlayedRange, Worker, executor::POLL_INTERVAL};
use crate::{Cancel, Error, message::setting};

/// How long workers that were told to stop may take. One that is stuck inside a strategy is left behind.
const GRACE: Duration = Duration::from_secs(3);
/// The same when the user is waiting.
const HURRIED_GRACE: Duration = Duration::from_millis(600);

thread_local! {
    /// Players cannot be sent between threads, and a bot dies with the thread that started it.
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool, Error> {
    // The panic hook has reported a panic by the time that the handler is called, which would otherwise abort.
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).panic_handler(drop).build();
    pool.map_err(|error| {
        Error::Failed(message!(
            "cannot start {threads} threads ({error}): ask for fewer with ",
            setting("threads")
        ))
    })
}

/// The usual [`Executor`].
#[derive(Default)]
pub(crate) struct WorkerPool(Option<Running>);

struct Running {
    threads: ThreadPool,
    /// The caller's token, and its child that the workers obey.
    cancel: Cancel,
    own_cancel: Cancel,
    sender: Sender<PlayedRange>,
    finished: Receiver<PlayedRange>,
    /// The ranges submitted and not yet collected.
    out: usize,
}

impl WorkerPool {
    fn running(&mut self) -> &mut Running {
        self.0.as_mut().expect("a pool is started before it is used")
    }
}

impl Executor for WorkerPool {
    fn start(&mut self, plan: &Plan, units: u64, cancel: &Cancel) -> Result<usize, Error> {
        let workers = units.clamp(1, plan.threads() as u64) as usize;
        let threads = thread_pool(workers)?;
        let (plan, own_cancel, (report, reports)) = (plan.clone(), cancel.child(), mpsc::channel());
        let token = own_cancel.clone();
        threads.spawn_broadcast(move |_| {
            let started = token.scope(|| Worker::new(&plan)).map(|worker| WORKER.set(Some(worker)));
            // Sending fails only when nobody wants the result any more.
            let _ = report.send(started);
        });
        let (sender, finished) = mpsc::channel();
        self.0 = Some(Running { threads, cancel: cancel.clone(), own_cancel, sender, finished, out: 0 });
        let mut started = 0;
        while started < workers {
            match reports.recv_timeout(POLL_INTERVAL) {
                _ if cancel.is_requested() => return Err(Error::Interrupted),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::failed("the workers stopped early"));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Ok(result) => started += result.map(|()| 1)?,
            }
        }
        Ok(workers)
    }

    fn submit(&mut self, games: Range<u64>) -> Result<(), Error> {
        let pool = self.running();
        let (sender, token) = (pool.sender.clone(), pool.own_cancel.clone());
        pool.out += 1;
        pool.threads.spawn_fifo(move || {
            let began = Instant::now();
            let play = || {
                WORKER
                    .with_borrow_mut(|worker| worker.as_mut().ok_or(Error::Interrupted)?.play(games.clone()))
            };
            let result = panic::catch_unwind(AssertUnwindSafe(|| token.scope(play)));
            let result = result.unwrap_or_else(|_| Err(Error::failed("the workers stopped early")));
            let _ = sender.send(PlayedRange { games, took: began.elapsed(), result });
        });
        Ok(())
    }

    fn wait(&mut self, timeout: Duration) -> Result<Option<PlayedRange>, Error> {
        let pool = self.running();
        Ok(pool.finished.recv_timeout(timeout).ok().inspect(|_| pool.out -= 1))
    }

    /// Waits for the workers to drop their players, since that is what ends a bot.
    fn stop(&mut self) {
        let Some(Running { threads, cancel, own_cancel, out, .. }) = self.0.take() else { return };
        if out > 0 {
            own_cancel.request();
        }
        let (alive, all_gone) = mpsc::channel::<()>();
        threads.spawn_broadcast(move |_| {
            let _until_dropped = &alive;
            own_cancel.scope(|| drop(WORKER.take()));
        });
        let began = Instant::now();
        let has_time = || match cancel.is_requested() {
            true => began.elapsed() < HURRIED_GRACE,
            false => out == 0 || began.elapsed() < GRACE,
        };
        while has_time() && all_gone.recv_timeout(POLL_INTERVAL) != Err(RecvTimeoutError::Disconnected) {}
    }
}
