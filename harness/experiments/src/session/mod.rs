//! Takes a plan from its first game to its results: in memory, or through a folder that it saves and resumes.

mod deadline;
mod destination;
mod event;
mod field;
mod late_entry;
mod resume;
mod saving;
mod study;
mod trials;

use std::{mem, path::Path, time::Duration};

pub use deadline::within_time;
use destination::Destination;
pub use event::{Ending, Event, SessionOutcome};
use gunnery_strategies::Registry;
pub use study::StudyOutcome;

use crate::{
    Cancel, Error, Experiment, Results,
    execute::{self, Executor, Plan, WorkerPool},
    store::{Timing, Verifier},
    tally::{Ledger, RowFile},
    text::counted,
};

/// How an experiment is played: where it is saved, who watches it, and what may stop it.
///
/// ```
/// use gunnery_experiments::{Ending, Event, Experiment, Plan, Registry, Saved, Session};
///
/// let folder = tempfile::tempdir()?;
/// let plan = Plan::new(&Experiment::run(["parity"]).games(100).per_game(), &Registry::new())?;
/// let mut played = 0;
/// let session = Session::new().out(folder.path()).watch(|event| {
///     if let Event::Progress(ledger) = event {
///         played = ledger.count();
///     }
/// });
/// assert_eq!(session.play(&plan)?.ending, Ending::Finished);
/// assert_eq!((played, Saved::open(folder.path())?.games()?.count()), (100, 100));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Session<'a> {
    out: Destination,
    force: bool,
    same_players: bool,
    replace: Vec<String>,
    checkpoint_every: Duration,
    max_time: Option<Duration>,
    cancel: Cancel,
    watcher: Box<dyn FnMut(Event<'_>) + 'a>,
    executor: Box<dyn Executor + 'a>,
}

impl<'a> Session<'a> {
    /// A session that plays on this machine's threads, and prints and writes nothing.
    pub fn new() -> Self {
        Self {
            out: Destination::Nowhere,
            force: false,
            same_players: false,
            replace: Vec::new(),
            checkpoint_every: Duration::from_secs(3),
            max_time: None,
            cancel: Cancel::new(),
            watcher: Box::new(|_| {}),
            executor: Box::new(WorkerPool::default()),
        }
    }

    /// Saves in a result folder, and goes on from any games of the same experiment that it holds.
    pub fn out(mut self, folder: impl AsRef<Path>) -> Self {
        self.out = Destination::Folder(folder.as_ref().to_owned());
        self
    }

    /// The same, in a folder under `results/runs` that is named from the settings.
    pub fn default_out(mut self) -> Self {
        self.out = Destination::NamedFromSettings;
        self
    }

    /// Sets whether to start afresh in a folder that holds a finished or different run, or other files.
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Sets whether to go on although a bot or plug-in seems to have changed.
    pub fn same_players(mut self, same_players: bool) -> Self {
        self.same_players = same_players;
        self
    }

    /// Plays the pairings of one of a saved tournament's players again, and keeps the others.
    pub fn replace(mut self, player: impl Into<String>) -> Self {
        self.replace.push(player.into());
        self
    }

    /// Sets the time between checkpoints, which starts as three seconds.
    pub fn checkpoint_every(mut self, time: Duration) -> Self {
        self.checkpoint_every = time;
        self
    }

    /// Stops after this long, with [`Ending::OutOfTime`].
    pub fn max_time(mut self, time: Duration) -> Self {
        self.max_time = Some(time);
        self
    }

    /// Stops when this token is requested, with [`Ending::Cancelled`].
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    /// Tells a function what happens, on the calling thread.
    pub fn watch(mut self, watcher: impl FnMut(Event<'_>) + 'a) -> Self {
        self.watcher = Box::new(watcher);
        self
    }

    /// Plays somewhere else than on this machine's threads. It changes speed only.
    pub fn executor(mut self, executor: impl Executor + 'a) -> Self {
        self.executor = Box::new(executor);
        self
    }

    /// Plays the games that are still to be played. If it is stopped, those so far are saved and returned.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a folder whose contents would be lost, and [`Error::Failed`] for a fault or a full disk.
    pub fn play(mut self, plan: &Plan) -> Result<SessionOutcome, Error> {
        let (experiment, asked) = (plan.experiment(), self.cancel.clone());
        let mut plan = plan.clone();
        self.cancel = asked.child();
        let outcome = within_time(self.max_time, &self.cancel.clone(), || {
            let entered = plan.disqualify();
            plan.notes.iter().for_each(|note| (self.watcher)(Event::Note(note)));
            match entered.map(|()| &self.out)? {
                Destination::Nowhere => self.play_on(&plan, Ledger::new(plan.experiment()), |_, _| Ok(())),
                _ => self.play_in_folder(&plan),
            }
        });
        self.executor.stop();
        let mut outcome = match outcome {
            Err(Error::Interrupted) => {
                SessionOutcome::new(experiment, Ledger::new(experiment), Ending::Cancelled)
            }
            outcome => outcome?,
        };
        if outcome.ending == Ending::Cancelled && !asked.is_requested() && self.cancel.is_requested() {
            outcome.ending = Ending::OutOfTime;
        }
        Ok(outcome)
    }

    /// Plays every game of a folder again, and holds its files against them. Returns what was checked.
    #[doc(hidden)]
    pub fn verify(mut self, verifier: &mut Verifier, plan: &Plan) -> Result<String, Error> {
        let plan = &verifier.games_of(plan)?;
        let outcome =
            self.play_on(plan, Ledger::new(plan.experiment()), |file, rows| verifier.expect_rows(file, rows));
        self.executor.stop();
        let ledger = outcome?.finished()?.ledger;
        verifier.expect_end(&ledger)?;
        Ok(format!("its files agree with {} played again", counted(ledger.count(), "game")))
    }

    /// Plays the games after those of a ledger, without a folder.
    fn play_on(
        &mut self,
        plan: &Plan,
        mut ledger: Ledger,
        mut each_rows: impl FnMut(RowFile, &[u8]) -> Result<(), Error>,
    ) -> Result<SessionOutcome, Error> {
        let workers = self.start(plan, &mut ledger)?;
        let played = self.advance(plan, workers, &mut ledger, |_, rows| {
            rows.iter().try_for_each(|(&file, rows)| each_rows(file, rows))
        });
        Ok(SessionOutcome {
            timing: Timing::of(plan),
            ..SessionOutcome::new(plan.experiment(), ledger, Ending::of(played)?)
        })
    }

    /// Starts the workers for the games that a ledger lacks, and says how many there are.
    fn start(&mut self, plan: &Plan, ledger: &mut Ledger) -> Result<usize, Error> {
        plan.bots.values().for_each(|bot| bot.reply_times.clear());
        let games = ledger.reopen(plan.experiment());
        self.executor.start(plan, (games.end - games.start).div_ceil(plan.experiment().unit()), &self.cancel)
    }

    fn advance(
        &mut self,
        plan: &Plan,
        workers: usize,
        ledger: &mut Ledger,
        mut keep: impl FnMut(&Ledger, &execute::NewRows) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { executor, cancel, watcher, .. } = self;
        watcher(Event::Started(plan.experiment(), ledger));
        let mut seen = ledger.games().end;
        execute::play_in_order(plan, (executor.as_mut(), workers), ledger, cancel, |ledger, rows| {
            keep(ledger, &rows)?;
            rows.iter().for_each(|(&file, rows)| watcher(Event::Rows(file, rows)));
            watcher(Event::Progress(ledger));
            let (experiment, games) = (plan.experiment(), ledger.games().end);
            if mem::replace(&mut seen, games) < games
                && experiment.looks_at(games)
                && !ledger.is_finished(experiment)
            {
                watcher(Event::Look(ledger));
            }
            Ok(())
        })
    }
}

impl Default for Session<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Experiment {
    /// Plays every game with the strategies and placements of a registry. It prints and writes nothing.
    ///
    /// A [`Session`] can also save, resume, cancel and watch.
    ///
    /// # Errors
    /// [`Error::BadInput`] for an unknown name or a setting out of range, and [`Error::Failed`] for a fault.
    pub fn play(&self, registry: &Registry) -> Result<Results, Error> {
        Ok(Session::new().play(&Plan::new(self, registry)?)?.finished()?.results)
    }
}
