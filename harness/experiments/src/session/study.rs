//! Takes a study from its first trial to its results: in memory, or through a folder that it saves and resumes.

use std::path::{Path, PathBuf};

use gunnery_strategies::Registry;

use super::{Destination, Ending, Event, Session, destination::Obstacle, trials::PlayedTrials, within_time};
use crate::{
    Error, SavedStudy, Study, StudyKind, StudyPlan, StudyResults,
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
    /// Whether the folder can show that its players are unchanged. If not, going on needs `same_players`.
    pub players_are_known: bool,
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
        let outcome = within_time(self.max_time, &self.cancel.clone(), || match self.out {
            Destination::Nowhere => self.play_trials(plan, Log::default(), None),
            _ => self.in_folder((store::default_path(&plan.study), crate::Mode::Run), |session, path| {
                session.study_in(path, plan)
            }),
        });
        let mut outcome = match outcome {
            Err(Error::Interrupted) => StudyOutcome {
                ending: Ending::Cancelled,
                results: StudyResults::empty(&plan.study),
                folder: None,
                players_are_known: true,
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
        Ok(StudyOutcome { ending, results, folder: None, players_are_known: true })
    }

    fn study_in(&mut self, path: &Path, plan: &StudyPlan) -> Result<StudyOutcome, Obstacle> {
        // A folder that is in use is refused before any player starts.
        let (mut folder, path, mut plan) = (Folder::claim(path)?, path.to_owned(), plan.clone());
        let kind = StudyKind::in_folder(&path).filter(|_| !self.force);
        if let Some(Ok(stored)) = kind.map(|kind| Study::from_config(&path, kind)) {
            plan.study.experiment.adopt_dealing(&stored.experiment);
        }
        let (plan, digests) = (&plan, digests_of(&plan.study, &plan)?);
        let players_are_known = digests.are_known();
        let (mut log, place) = match self.trials_to_keep(&folder, plan, &digests)? {
            Some(mut stored) if stored.path == path && is_finished(&stored, plan) => {
                if self.same_players {
                    stored.log.digests = digests;
                }
                store::publish(&path, &stored.log, &stored.replayed.results, false)?;
                let results = stored.replayed.results;
                return Ok(StudyOutcome {
                    ending: Ending::AlreadyFinished,
                    results,
                    folder: Some(path),
                    players_are_known,
                });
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
            let done = if plan.study.kind == StudyKind::Sweep { "point" } else { "round" };
            (self.watcher)(Event::Note(&format!(
                "resuming {} after {}",
                path.display(),
                counted(log.len(), done)
            )));
        }
        Ok(StudyOutcome {
            folder: Some(path),
            players_are_known,
            ..self.play_trials(plan, log, Some(writer))?
        })
    }

    /// The trials to build on: the folder's own, or those of a newer result that grows in it.
    fn trials_to_keep(
        &self,
        folder: &Folder,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<Option<Stored>, Obstacle> {
        let own = match if folder.is_empty()? { Ok(None) } else { earlier(folder.path(), plan).map(Some) } {
            Ok(Some(stored)) if self.force && stored.replayed.missing.is_none() => {
                self.check_replaceable(&stored.log.digests, digests).map(|()| Ok(None))?
            }
            own => own,
        };
        let is_done = matches!(&own, Ok(Some(stored)) if is_finished(stored, plan));
        let successor = earlier(&successor::growing(folder.path()), plan).ok().filter(|_| !is_done);
        // Reading a search runs it again, and one that was stopped has shown nothing.
        if self.cancel.is_requested() {
            return Err(Error::Interrupted.into());
        }
        let stored = match (successor, own) {
            (Some(stored), _) | (None, Ok(Some(stored))) => stored,
            (None, Err(error)) if !self.force => return Err(Folder::refusal(error).into()),
            (None, _) => return Ok(None),
        };
        Ok((stored.log.len() == 0 || self.trusts_trials(&stored, plan, digests)?).then_some(stored))
    }

    /// Whether the players are those that played some stored trials.
    fn trusts_trials(&self, stored: &Stored, plan: &StudyPlan, digests: &Digests) -> Result<bool, Obstacle> {
        // A sweep that has grown may start at another point.
        let is_same = stored.study.difference(&plan.study).is_none();
        let digests = if is_same { digests } else { &digests_of(&stored.study, plan)? };
        // The trial games show one setting, so outside players play a little of every other again.
        let (trials, samples) = if digests.is_empty() { (1, 1) } else { (usize::MAX, 2) };
        let first = plan.trial(&stored.study.probed_trials()?[0])?;
        self.trusts(&first, [&stored.log.digests, digests], || stored.replayed.probe(plan, trials, samples))
    }
}

/// The digests of a study's outside players, as a plan has them.
fn digests_of(study: &Study, plan: &StudyPlan) -> Result<Digests, Error> {
    let mut digests = Digests::default();
    // Where two trials have a player in common, the first one's digest stands.
    for experiment in study.probed_trials()?.iter().rev() {
        digests.add(Digests::of(&plan.trial(experiment)?)?);
    }
    Ok(digests)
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
        None => Ok(stored),
    }
}
