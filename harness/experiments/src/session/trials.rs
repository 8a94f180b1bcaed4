//! Answers a study's trials from its log where it can, and otherwise plays them.

use std::time::Instant;

use super::{Event, Session};
use crate::{
    Error, Ledger, StudyPlan, StudyProgress, StudyResults, execute,
    studies::{
        store::{Log, StudyWriter},
        trials::{Trial, Trials},
    },
};

pub(super) struct PlayedTrials<'s, 'a> {
    session: &'s mut Session<'a>,
    plan: &'s StudyPlan,
    log: Log,
    writer: Option<StudyWriter>,
    progress: StudyProgress,
}

impl<'s, 'a> PlayedTrials<'s, 'a> {
    pub(super) fn new(
        session: &'s mut Session<'a>,
        plan: &'s StudyPlan,
        log: Log,
        writer: Option<StudyWriter>,
    ) -> Self {
        let progress = StudyProgress { total: plan.study.most_games(), ..StudyProgress::default() };
        Self { session, plan, log, writer, progress }
    }

    pub(super) fn games(&self) -> u64 {
        self.progress.games
    }

    /// Writes the files of the finished study, if it has a folder.
    pub(super) fn close(mut self, results: &StudyResults) -> Result<(), Error> {
        self.log.digests.notice_logs();
        self.writer.map_or(Ok(()), |writer| writer.close(&self.log, results))
    }

    /// Plays the games that a ledger lacks, and saves it now and then.
    fn advance(&mut self, trial: &Trial, ledger: &mut Ledger) -> Result<(), Error> {
        let Self { session, plan, writer, progress, .. } = self;
        if session.cancel.is_requested() {
            return Err(Error::Interrupted);
        }
        let folder = writer.iter().map(StudyWriter::faulty_trial);
        let plan = folder.fold(plan.trial(&trial.experiment)?, execute::Plan::saved_in);
        let workers = session.start(&plan, ledger)?;
        let Session { executor, cancel, watcher, checkpoint_every, .. } = session;
        let (mut now, mut saved_at, mut saved_games) = (progress.clone(), Instant::now(), ledger.count());
        now.trial.clone_from(&trial.name);
        execute::play_in_order(&plan, (executor.as_mut(), workers), ledger, cancel, |ledger, _| {
            let is_due = saved_at.elapsed() >= *checkpoint_every && !ledger.is_finished(&trial.experiment);
            if let Some(writer) = writer.as_mut().filter(|_| is_due && ledger.count() > saved_games) {
                writer.append(trial, ledger)?;
                (saved_at, saved_games) = (Instant::now(), ledger.count());
            }
            now.games = progress.games + games(trial, ledger);
            watcher(Event::Study(&now));
            Ok(())
        })
    }

    /// Names the trial in its error.
    fn explain(&self, trial: &Trial, error: Error) -> Error {
        let (Error::Failed(message) | Error::BadInput(message)) = error else { return error };
        let message = match &self.writer {
            Some(writer) => {
                writer.keep_faulty(trial);
                message + "\nthe games so far are saved, and the same command goes on from them"
            }
            None => message,
        };
        Error::failed(format!("at {}: {message}", trial.name))
    }
}

impl Trials for PlayedTrials<'_, '_> {
    fn play(&mut self, trial: &Trial) -> Result<Ledger, Error> {
        let mut ledger = self.log.ledger(trial).cloned().unwrap_or_else(|| Ledger::new(&trial.experiment));
        if !ledger.is_finished(&trial.experiment) {
            let played = self.advance(trial, &mut ledger);
            self.session.executor.stop();
            if ledger.count() > 0 {
                self.writer.iter_mut().try_for_each(|writer| writer.append(trial, &ledger))?;
                self.log.enter(trial, ledger.clone());
            }
            played.map_err(|error| self.explain(trial, error))?;
        }
        self.progress.games += games(trial, &ledger);
        Ok(ledger)
    }

    fn unfinished(&self, trial: &Trial) -> Option<Ledger> {
        self.log.ledger(trial).cloned()
    }

    fn leader(&mut self, best: String) {
        self.progress.best = Some(best);
    }
}

/// The games of all a trial's strategies together.
fn games(trial: &Trial, ledger: &Ledger) -> u64 {
    ledger.count() * trial.experiment.players.len() as u64
}
