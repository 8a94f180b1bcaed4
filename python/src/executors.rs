//! Two more places to play ranges of games: the calling thread, and the workers of a Python executor.

use std::{
    collections::VecDeque,
    ops::Range,
    time::{Duration, Instant},
};

use gunnery::{Cancel, Error, Executor, Plan, PlayedRange, Resources, Study, Worker};
use pyo3::prelude::*;

use crate::{
    errors::{Exceptions, exception, value_error},
    players::Roster,
};

/// Plays on the calling thread. Python code gains nothing from more threads, and here it keeps its caller's
/// context, such as `torch.no_grad`, a debugger and Ctrl-C.
#[derive(Default)]
pub(crate) struct CallingThread {
    started: Option<(Worker, Cancel)>,
    queue: VecDeque<Range<u64>>,
}

impl Executor for CallingThread {
    fn start(&mut self, plan: &Plan, _units: u64, cancel: &Cancel) -> Result<usize, Error> {
        self.started = Some((cancel.scope(|| Worker::new(plan))?, cancel.clone()));
        Ok(1)
    }

    fn submit(&mut self, games: Range<u64>) -> Result<(), Error> {
        self.queue.push_back(games);
        Ok(())
    }

    fn wait(&mut self, _timeout: Duration) -> Result<Option<PlayedRange>, Error> {
        let (Some((worker, cancel)), Some(games)) = (&mut self.started, self.queue.pop_front()) else {
            return Ok(None);
        };
        let began = Instant::now();
        let result = cancel.scope(|| worker.play(games.clone()));
        Ok(Some(PlayedRange { games, took: began.elapsed(), result }))
    }

    fn stop(&mut self) {
        *self = Self::default();
    }

    /// A batch is only part full at the end of a range, so a range should hold many batches.
    fn shortest_range(&self) -> Duration {
        Duration::from_millis(200)
    }
}

/// The settings that `run.toml` leaves out: the instruction set, and the bots' greeting and move timeouts.
type Unstored = (String, Duration, Duration);

/// Plays through a `gunnery._remote.Remote`.
pub(crate) struct Remote {
    pub(crate) remote: Py<PyAny>,
    pub(crate) exceptions: Exceptions,
}

impl Remote {
    fn call<T>(&self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Result<T, Error> {
        Python::attach(|py| call(self.remote.bind(py))).map_err(|error| {
            self.exceptions.stop_with(error);
            Error::Interrupted
        })
    }
}

impl Executor for Remote {
    fn start(&mut self, plan: &Plan, _units: u64, _cancel: &Cancel) -> Result<usize, Error> {
        let Resources { simd, device, bots, .. } = &plan.experiment().resources;
        if device.adapter().is_some() {
            return Err(Error::input(
                "device=\"gpu\" plays on this machine's GPU: leave out executor or device",
            ));
        }
        let unstored: Unstored = (simd.to_string(), bots.greeting_timeout, bots.move_timeout);
        let settings = Study::from(plan.experiment().clone()).to_toml();
        self.call(|remote| remote.call_method1("start", (settings, unstored))?.extract())
    }

    fn submit(&mut self, games: Range<u64>) -> Result<(), Error> {
        self.call(|remote| remote.call_method1("submit", (games.start, games.end)).map(drop))
    }

    fn wait(&mut self, timeout: Duration) -> Result<Option<PlayedRange>, Error> {
        self.call(|remote| {
            let played = remote.call_method1("wait", (timeout.as_secs_f64(),))?;
            let Some((start, end, took, json)) = played.extract::<Option<(u64, u64, Duration, Vec<u8>)>>()?
            else {
                return Ok(None);
            };
            let observed = serde_json::from_slice(&json).map_err(value_error)?;
            Ok(Some(PlayedRange { games: start..end, took, result: Ok(observed) }))
        })
    }

    fn stop(&mut self) {
        // A failure has been kept, and will be raised.
        let _ = self.call(|remote| remote.call_method0("stop").map(drop));
    }

    fn shortest_range(&self) -> Duration {
        Duration::from_millis(500)
    }
}

/// A plan as a worker of an executor holds it.
#[pyclass(module = "gunnery._native", frozen)]
pub(crate) struct RemotePlan {
    plan: Plan,
    exceptions: Exceptions,
}

#[pymethods]
impl RemotePlan {
    /// Takes the text of a `run.toml`.
    #[new]
    fn new(py: Python<'_>, settings: &str, unstored: Unstored, roster: Roster<'_>) -> PyResult<Self> {
        let mut experiment = Study::from_toml(settings).map_err(exception)?.experiment;
        let Resources { simd, bots, .. } = &mut experiment.resources;
        // A worker whose processor lacks the caller's instruction set uses its own best.
        *simd = unstored.0.parse().unwrap_or(*simd);
        (bots.greeting_timeout, bots.move_timeout) = (unstored.1, unstored.2);
        let exceptions = Exceptions::new(roster.wording());
        let registry = roster.registry(&exceptions);
        Ok(Self { plan: py.detach(|| Plan::new(&experiment, &registry)).map_err(exception)?, exceptions })
    }

    /// Plays a range, and returns the time that the games took, and their tally and rows as JSON.
    fn play(&self, py: Python<'_>, start: u64, end: u64) -> PyResult<(Duration, Vec<u8>)> {
        let played = py.detach(|| {
            let mut worker = Worker::new(&self.plan)?;
            let began = Instant::now();
            let observed = worker.play(start..end)?;
            Ok((began.elapsed(), serde_json::to_vec(&observed).map_err(Error::failed)?))
        });
        // It goes back as an exception, and so no session adds the command.
        played.map_err(|error: Error| {
            self.exceptions.raise(py, error.with_replay(self.plan.experiment(), None))
        })
    }
}
