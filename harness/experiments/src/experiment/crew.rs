//! The worker threads. They finish ranges in any order, and the calling thread enters them in order,
//! so that every file, checkpoint and stopping point is that of a single thread.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

use super::{
    Ledger, Plan,
    queue::{Pace, Queue},
    worker::{Played, Worker},
};
use crate::{Cancel, Error, arena::Foul, cancel};

/// How often the calling thread looks up from waiting.
const GLANCE: Duration = Duration::from_millis(50);
/// How long workers that were told to stop may take. One that is stuck inside a strategy is left behind.
const GRACE: Duration = Duration::from_secs(3);
/// The same after a signal.
const HURRIED_GRACE: Duration = Duration::from_millis(600);

/// Why play stopped early.
pub enum Halt {
    Foul(Foul),
    Error(Error),
}

impl From<Foul> for Halt {
    fn from(foul: Foul) -> Self {
        if foul.is_interruption() { Self::Error(Error::Interrupted) } else { Self::Foul(foul) }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

enum Message {
    Started(Result<(), Foul>),
    /// The range that starts at this game.
    Played(u64, Box<Result<Played, Foul>>),
}

/// Workers whose players have started, waiting to play one range of an experiment.
pub struct Crew {
    shared: Arc<Shared>,
    inbox: Receiver<Message>,
    workers: usize,
    /// Whether every game has been played, so that no worker is busy.
    is_done: bool,
}

struct Shared {
    plan: Plan,
    queue: Queue,
    cancelled: Cancel,
}

impl Crew {
    /// Starts the threads, and on each of them the players. No game is played yet.
    pub fn start(plan: &Plan, games: Range<u64>) -> Result<Self, Halt> {
        let units = (games.end - games.start).div_ceil(plan.experiment.unit());
        let workers = units.clamp(1, plan.threads as u64) as usize;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).stack_size(8 << 20).build();
        let pool = pool.map_err(|error| {
            Error::failed(format!("cannot start {workers} threads ({error}): ask for fewer with --threads"))
        })?;
        let queue = Queue::new(games, workers);
        let shared = Arc::new(Shared { plan: plan.clone(), queue, cancelled: plan.cancel.child() });
        let (outbox, inbox) = mpsc::channel();
        let crew = Self { shared: Arc::clone(&shared), inbox, workers, is_done: false };
        pool.spawn_broadcast(move |_| shared.cancelled.scope(|| shared.work(&outbox)));
        let mut started = 0;
        while started < workers {
            if let Some(Message::Started(result)) = crew.receive()? {
                result?;
                started += 1;
            }
        }
        Ok(crew)
    }

    /// Plays until the ledger is finished. `watch` sees it after each range, with that range's rows of
    /// `games.csv`, and several times a second in any case.
    pub fn play(
        &mut self,
        ledger: &mut Ledger,
        mut watch: impl FnMut(&Ledger, &[u8]) -> Result<(), Error>,
    ) -> Result<(), Halt> {
        let Shared { plan: Plan { experiment, .. }, queue, .. } = &*self.shared;
        // Rows are bulky and tallies are not: without rows, workers may run far ahead of one slow range.
        queue.make_room(if experiment.per_game { 16 + 2 * self.workers } else { 128 * self.workers });
        let mut waiting = BTreeMap::<u64, Result<Played, Foul>>::new();
        while !ledger.is_finished(experiment) {
            if let Some(result) = waiting.remove(&ledger.games().end) {
                let Played { tally, rows } = result?;
                ledger.enter(experiment, tally);
                watch(ledger, &rows)?;
                queue.make_room(1);
            } else if let Some(Message::Played(start, result)) = self.receive()? {
                waiting.insert(start, *result);
            } else {
                watch(ledger, &[])?;
            }
        }
        self.is_done = ledger.games().end == experiment.range().end;
        Ok(())
    }

    fn receive(&self) -> Result<Option<Message>, Error> {
        let message = self.inbox.recv_timeout(GLANCE);
        match message {
            _ if cancel::requested() => Err(Error::Interrupted),
            Err(RecvTimeoutError::Disconnected) => Err(Error::failed("the workers stopped early")),
            _ => Ok(message.ok()),
        }
    }
}

impl Drop for Crew {
    /// Waits for the workers to drop their players, since that is what ends a bot.
    fn drop(&mut self) {
        if !self.is_done {
            self.shared.cancelled.request();
        }
        self.shared.queue.close();
        let began = Instant::now();
        let has_time = || match cancel::requested() {
            true => began.elapsed() < HURRIED_GRACE,
            false => self.is_done || began.elapsed() < GRACE,
        };
        while has_time() && !matches!(self.inbox.recv_timeout(GLANCE), Err(RecvTimeoutError::Disconnected)) {}
    }
}

impl Shared {
    fn work(&self, outbox: &Sender<Message>) {
        // Sending fails only when nobody wants the result any more.
        let send = |message| drop(outbox.send(message));
        let mut worker = match Worker::new(&self.plan) {
            Ok(worker) => worker,
            Err(foul) => return send(Message::Started(Err(foul))),
        };
        send(Message::Started(Ok(())));
        let mut pace = Pace::new(worker.most_games());
        while let Some(games) = self.queue.take(&self.plan.experiment, pace.wanted) {
            let began = Instant::now();
            let result = worker.play(games.clone());
            pace.record(games.end - games.start, began.elapsed());
            if result.is_err() {
                self.queue.close();
            }
            send(Message::Played(games.start, Box::new(result)));
        }
    }
}
