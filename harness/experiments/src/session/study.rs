//! Takes a study from its first trial to its results: in memory, or through a folder that it saves and resumes.

use std::path::{Path, PathBuf};

use gunnery_strategies::Registry;

use super::{
    Destination, Ending, Event, Session, deadline,
    resume::{SPOT_CHECK, changed_players},
    trials::PlayedTrials,
};
use crate::{
    Error, SavedStudy, Study, StudyPlan, StudyResults,
    execute::Digests,
    store::{Folder, MANIFEST, Start, files, successor},
    studies::{
        store::{self, Log, Stored, StudyWriter},
        trials::Trials,
    },
    text::counted,
};

/// What came of a session that played a study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudyOutcome {
    /// Whether the figures are final.
    pub ending: Ending,
    /// The figures of the trials played, those of earlier sessions included.
    pub results: StudyResults,
    /// Where they are saved.
    pub folder: Option<PathBuf>,
}

impl Study {
    /// Plays every trial with the strategies and placements of a registry. It prints and writes nothing.
    ///
    /// [`Session::study`] can also save, resume, cancel and watch.
    ///
    /// # Errors
    /// As [`StudyPlan::new`], and [`Error::Failed`] for a fault.
    pub fn play(&self, registry: &Registry) -> Result<StudyResults, Error> {
        Ok(Session::new().study(&StudyPlan::new(self, registry)?)?.results)
    }
}

impl Session<'_> {
    /// Plays the trials of a study that are still to be played. If it is stopped, those so far are saved and returned.
    ///
    /// Its watcher hears [`Event::Note`] and [`Event::Study`]. Its executor is started and stopped for each trial.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a folder whose contents would be lost, and [`Error::Failed`] for a fault or a full disk.
    pub fn study(mut self, plan: &StudyPlan) -> Result<StudyOutcome, Error> {
        let asked = self.cancel.clone();
        plan.notes.iter().for_each(|note| (self.watcher)(Event::Note(note)));
        self.cancel = asked.child();
        let outcome = deadline::within(self.max_time, &self.cancel.clone(), || match self.out {
            Destination::Nowhere => self.play_trials(plan, Log::default(), None),
            _ => self.study_in_folder(plan),
        });
        let mut outcome = match outcome {
            Err(Error::Interrupted) => StudyOutcome {
                ending: Ending::Cancelled,
                results: StudyResults::empty(&plan.study),
                folder: None,
            },
            outcome => outcome?,
        };
        if outcome.ending == Ending::Cancelled && !asked.is_requested() && self.cancel.is_requested() {
            outcome.ending = Ending::OutOfTime;
        }
        Ok(outcome)
    }

    /// Plays every trial of a folder again, and holds its files against them. Returns what was checked.
    #[doc(hidden)]
    pub fn verify_study(mut self, saved: &SavedStudy, plan: &StudyPlan) -> Result<String, Error> {
        saved.check_tables()?;
        let mut trials = PlayedTrials::new(&mut self, plan, Log::default(), None);
        for (trial, stored) in &saved.replayed.trials {
            if trials.play(trial)? != *stored {
                let (path, name) = (saved.path.join(files::CHECKPOINT), &trial.name);
                return Err(Error::failed(format!("{path:?} differs from the games of {name} played again")));
            }
        }
        Ok(format!("its files agree with {} played again", counted(trials.games(), "game")))
    }

    fn play_trials(
        &mut self,
        plan: &StudyPlan,
        log: Log,
        writer: Option<StudyWriter>,
    ) -> Result<StudyOutcome, Error> {
        let mut trials = PlayedTrials::new(self, plan, log, writer);
        let results = StudyResults::gather(&plan.study, &mut trials)?;
        if results.is_final() {
            trials.close(&results)?;
        }
        let ending = if results.is_final() { Ending::Finished } else { Ending::Cancelled };
        Ok(StudyOutcome { ending, results, folder: None })
    }

    fn study_in_folder(&mut self, plan: &StudyPlan) -> Result<StudyOutcome, Error> {
        // A folder that is in use is refused before any player starts.
        let claimed =
            if let Destination::Folder(path) = &self.out { Some(Folder::claim(path)?) } else { None };
        let digests = Digests::of(&plan.trial(&plan.study.witness()?)?)?;
        let mut folder =
            claimed.map_or_else(|| Folder::claim(&store::default_path(&plan.study, &digests)), Ok)?;
        let path = folder.path().to_owned();
        let (mut log, place) = match self.trials_to_keep(&folder, plan, &digests)? {
            Some(stored) if stored.path == path && is_finished(&stored, plan) => {
                store::publish(&path, &stored.log, &stored.replayed.results, false)?;
                let results = stored.replayed.results;
                return Ok(StudyOutcome { ending: Ending::AlreadyFinished, results, folder: Some(path) });
            }
            Some(stored) => (stored.log, Some(stored.path)),
            None => (Log::default(), None),
        };
        log.digests = digests;
        let writer = StudyWriter::open(
            &mut folder,
            &plan.study,
            &log,
            place.as_deref().map_or(Start::Afresh, Start::From),
        )?;
        folder.warning().into_iter().for_each(|warning| (self.watcher)(Event::Note(warning)));
        if log.len() > 0 {
            let done = if plan.study.kind == crate::StudyKind::Sweep { "point" } else { "round" };
            (self.watcher)(Event::Note(&format!(
                "resuming {} after {}",
                path.display(),
                counted(log.len(), done)
            )));
        }
        Ok(StudyOutcome { folder: Some(path), ..self.play_trials(plan, log, Some(writer))? })
    }

    /// The trials to build on: the folder's own, or those of a newer result that grows in it.
    fn trials_to_keep(
        &mut self,
        folder: &Folder,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<Option<Stored>, Error> {
        let own = if folder.is_empty()? { Ok(None) } else { earlier(folder.path(), plan).map(Some) };
        let own = own.map(|own| own.filter(|stored| !(self.force && stored.replayed.missing.is_none())));
        let is_done = matches!(&own, Ok(Some(stored)) if is_finished(stored, plan));
        let successor = earlier(&successor::growing(folder.path()), plan).ok().filter(|_| !is_done);
        let stored = match (successor, own) {
            (Some(stored), _) | (None, Ok(Some(stored))) => stored,
            (None, Err(error)) if !self.force => return Err(Folder::refusal(error)),
            (None, _) => return Ok(None),
        };
        match self.change_in(&stored, plan, digests)? {
            Some(change) if !self.force => Err(changed_players(&change, folder, crate::Mode::Run)),
            change => Ok(change.is_none().then_some(stored)),
        }
    }

    /// What shows that a player is not the one that played some stored trials, if anything does.
    fn change_in(
        &mut self,
        stored: &Stored,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<Option<String>, Error> {
        if self.same_players || stored.log.len() == 0 {
            return Ok(None);
        }
        // A sweep that has grown may start at another point.
        let witness = plan.trial(&stored.study.witness()?)?;
        let is_same = witness.experiment.difference(&plan.study.witness()?).is_none();
        let digests = if is_same { digests } else { &Digests::of(&witness)? };
        // The trial games show one setting, so the others get longer than a run's games do.
        let time = if plan.study.experiment.bots.is_empty() { SPOT_CHECK } else { 25 * SPOT_CHECK };
        self.change_since(&witness, [&stored.log.digests, digests], || {
            Ok(stored.replayed.spot_check(plan, time)?.0)
        })
    }
}

fn is_finished(stored: &Stored, plan: &StudyPlan) -> bool {
    stored.replayed.missing.is_none() && stored.study.difference(&plan.study).is_none()
}

/// The trials that a folder holds towards a plan. It is an error if it holds anything else.
fn earlier(path: &Path, plan: &StudyPlan) -> Result<Stored, Error> {
    if !path.join(MANIFEST).exists() {
        return Err(Error::input(format!("{path:?} holds other files")));
    }
    let stored = Stored::read(path)?;
    match stored.study.obstacle_to(&plan.study)? {
        Some(how) => Err(Error::input(format!("{path:?} holds a different run: {how}"))),
        None if stored.log.len() > stored.replayed.trials.len() && stored.replayed.missing.is_none() => {
            Err(Error::input(format!("{path:?} holds games that its {MANIFEST} does not ask for")))
        }
        None if stored.log.len() == 0 && files::has_tables(path) => {
            Err(Error::input(format!("{path:?} has lost its checkpoint")))
        }
        None => Ok(stored),
    }
}
