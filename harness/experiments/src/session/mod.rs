//! Takes a study from its first game to its results: in memory, or through a folder that it saves and resumes.

mod deadline;
mod destination;
mod event;
mod field;
mod late_entry;
mod resume;
mod saving;
mod training;
mod trials;

use std::{path::Path, time::Duration};

pub use deadline::within_time;
use destination::Destination;
pub use event::{Ending, Event, StudyOutcome, StudyProgress};
use gunnery_strategies::Registry;

use crate::{
    Cancel, Error, Experiment, Message, Results, Study, StudyPlan, StudyResults, Verified, Verifier,
    execute::{Executor, WorkerPool},
};

/// How a study is played: where it is saved, who watches it, and what may stop it.
///
/// ```
/// use gunnery_experiments::{Ending, Event, Experiment, Registry, SavedStudy, Session, StudyPlan};
///
/// let folder = tempfile::tempdir()?;
/// let plan = StudyPlan::new(&Experiment::run(["parity"]).games(100).per_game().into(), &Registry::new())?;
/// let mut played = 0;
/// let session = Session::new().out(folder.path()).watch(|event| {
///     if let Event::Progress(progress) = event {
///         played = progress.games;
///     }
/// });
/// assert_eq!(session.study(&plan)?.ending, Ending::Finished);
/// assert_eq!((played, SavedStudy::open(folder.path())?.games()?.count()), (100, 100));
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

    /// Plays somewhere else than on this machine's threads. It is started and stopped for each trial.
    pub fn executor(mut self, executor: impl Executor + 'a) -> Self {
        self.executor = Box::new(executor);
        self
    }

    /// Plays the games that are still to be played. If it is stopped, those so far are saved and returned.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a folder whose contents would be lost, [`Error::ChangedPlayers`] for one that other
    /// players played, [`Error::Fault`] for a fault, and [`Error::CannotWrite`] for a full disk.
    pub fn study(mut self, plan: &StudyPlan) -> Result<StudyOutcome, Error> {
        let asked = self.cancel.clone();
        self.cancel = asked.child();
        let played = within_time(self.max_time, &self.cancel.clone(), || self.start_and_play(plan.clone()));
        let mut outcome = match played {
            Err(Error::Interrupted) => StudyOutcome::new(StudyResults::new(&plan.study, &[], false)?),
            played => played?,
        };
        if outcome.ending == Ending::Cancelled && !asked.is_requested() && self.cancel.is_requested() {
            outcome.ending = Ending::OutOfTime;
        }
        Ok(outcome)
    }

    /// Plays every game of a folder again, with the plan of its settings, and holds its files against them.
    ///
    /// # Errors
    /// [`Error::Failed`], which names the first difference, and [`Error::Interrupted`] if it is stopped.
    pub fn verify(mut self, verifier: &Verifier, plan: &StudyPlan) -> Result<Verified, Error> {
        let (plan, mut rows) = verifier.begin(plan)?;
        let played = self.play_trials(&plan, Vec::new(), &mut rows)?;
        if played.is_finished { verifier.conclude(rows, played.trials) } else { Err(Error::Interrupted) }
    }

    fn start_and_play(&mut self, mut plan: StudyPlan) -> Result<StudyOutcome, Error> {
        let entered = plan.disqualify();
        plan.notes.iter().for_each(|note| self.note(note.as_str()));
        entered?;
        match self.out {
            Destination::Nowhere => self.play_trials(&plan, Vec::new(), &mut ())?.outcome(&plan.study),
            // `saving` resumes the folder, plays the trials in the same way, and writes the tables.
            _ => self.play_in_folder(&plan),
        }
    }

    fn note(&mut self, note: impl Into<Message>) {
        (self.watcher)(Event::Note(&note.into()));
    }
}

impl Default for Session<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Study {
    /// Plays every trial with the strategies and placements of a registry. It prints and writes nothing.
    ///
    /// A [`Session`] can also save, resume, cancel and watch.
    ///
    /// # Errors
    /// As [`StudyPlan::new`], and [`Error::Fault`] for a fault.
    pub fn play(&self, registry: &Registry) -> Result<StudyResults, Error> {
        Session::new().study(&StudyPlan::new(self, registry)?)?.into_final()
    }
}

impl Experiment {
    /// Plays it as a [study](Study::play) of one trial.
    ///
    /// # Errors
    /// [`Error::BadInput`] for an unknown name or a setting out of range, and [`Error::Fault`] for a fault.
    pub fn play(&self, registry: &Registry) -> Result<Results, Error> {
        let results = Study::from(self.clone()).play(registry)?;
        Ok(results.single().expect("an experiment has single results").clone())
    }
}
