use std::fmt;

use crate::InstructionSet;

/// The work between two calls of the watcher: a few milliseconds.
const WATCH_INTERVAL: u64 = 4_000_000;

/// How much an exact answer may cost, and who watches it.
///
/// ```
/// use gunnery_engine::{ExactError, History, Limits, Posterior, Rules};
///
/// let german = Rules::preset("german").unwrap();
/// let impatient = Limits::default().watch(&|_| false);
/// let answer = Posterior::exact(&german, &History::default(), &impatient);
/// assert_eq!(answer.err(), Some(ExactError::Stopped));
/// ```
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    memory: usize,
    work: u64,
    instructions: InstructionSet,
    watcher: Option<&'a dyn Fn(Progress) -> bool>,
}

impl Default for Limits<'_> {
    /// 1 GB of memory, and any amount of work.
    fn default() -> Self {
        Self { memory: 1_000_000_000, work: u64::MAX, instructions: InstructionSet::best(), watcher: None }
    }
}

impl<'a> Limits<'a> {
    /// Sets the most bytes that tables may take.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets the most work, in steps of roughly a nanosecond. Steps are counted alike on every machine.
    pub fn work(self, steps: u64) -> Self {
        Self { work: steps, ..self }
    }

    /// Sets the widest vector instructions to use. The default is the best that the CPU has.
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// Sets a function that is called every few milliseconds, and stops the work by returning `false`.
    pub fn watch(self, watcher: &'a dyn Fn(Progress) -> bool) -> Self {
        Self { watcher: Some(watcher), ..self }
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("memory", &self.memory)
            .field("work", &self.work)
            .finish_non_exhaustive()
    }
}

/// How far some long work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, in a few words.
    pub stage: &'static str,
    /// The share of this stage that is done, from 0 to 1.
    pub done: f64,
    /// The bytes in tables.
    pub memory: usize,
}

/// Why there is no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExactError {
    /// It is proven that no legal fleet gives these answers.
    #[error("no fleet explains these answers")]
    NoFleet,
    /// The tables would pass the [memory limit](Limits::memory).
    #[error("the answer needs more memory than the limit allows")]
    Memory,
    /// The work would pass the [work limit](Limits::work), or is beyond every method.
    #[error("the answer needs too much work")]
    Work,
    /// The [watcher](Limits::watch) asked to stop.
    #[error("the work was stopped")]
    Stopped,
}

/// Holds running work to its limits.
pub(crate) struct Meter<'a> {
    limits: Limits<'a>,
    spent: u64,
    next_check: u64,
    progress: Progress,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: &Limits<'a>) -> Self {
        let next_check = WATCH_INTERVAL.min(limits.work);
        Self { limits: *limits, spent: 0, next_check, progress: Progress::default() }
    }

    pub(crate) fn instructions(&self) -> InstructionSet {
        self.limits.instructions
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    pub(crate) fn limits_work(&self) -> bool {
        self.limits.work < u64::MAX
    }

    pub(crate) fn work_left(&self) -> u64 {
        self.limits.work.saturating_sub(self.spent)
    }

    pub(crate) fn report(&mut self, stage: &'static str, done: f64) {
        (self.progress.stage, self.progress.done) = (stage, done);
    }

    /// Records the bytes that tables now take, or are about to.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), ExactError> {
        self.progress.memory = bytes;
        self.foresee(bytes)
    }

    /// Fails if tables of this size would pass the limit.
    pub(crate) fn foresee(&self, bytes: usize) -> Result<(), ExactError> {
        if bytes > self.limits.memory { Err(ExactError::Memory) } else { Ok(()) }
    }

    /// Fails, with all the work spent, if so many more steps would pass the limit.
    pub(crate) fn foresee_work(&mut self, steps: u64) -> Result<(), ExactError> {
        if steps > self.work_left() { self.spend(self.work_left() + 1) } else { Ok(()) }
    }

    /// Does a part of the work, which may take only so many steps.
    pub(crate) fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.limits.work;
        self.limits.work = whole.min(self.spent.saturating_add(steps));
        self.next_check = self.next_check.min(self.limits.work);
        let done = work(self);
        self.limits.work = whole;
        done
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), ExactError> {
        self.spent += steps;
        if self.spent > self.next_check { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), ExactError> {
        if self.spent > self.limits.work {
            return Err(ExactError::Work);
        }
        self.next_check = (self.spent + WATCH_INTERVAL).min(self.limits.work);
        match self.limits.watcher {
            Some(watcher) if !watcher(self.progress) => Err(ExactError::Stopped),
            _ => Ok(()),
        }
    }
}
