//! Plays the games of a training, after any that have been saved.

use std::{sync::mpsc, thread};

use gunnery_engine::Prior;
use gunnery_strategies::NamedPrior;
use gunnery_train::Trainer;

use super::{Event, StudyProgress, trials::TrialRunner};
use crate::{
    Error, Ledger,
    execute::{POLL_INTERVAL, thread_pool},
    studies::{
        Start,
        train::{Trained, fitted_prior},
    },
    text::counted,
};

impl TrialRunner<'_, '_, '_> {
    pub(super) fn play_training(&mut self, start: Start) -> Result<Trained, Error> {
        let (study, cancel) = (&self.plan.study, self.session.cancel.clone());
        let (run, plan) = (&study.experiment, self.plan.trial(&study.experiment)?);
        let fitted = fitted_prior(&plan)?;
        fitted
            .iter()
            .for_each(|it| self.session.note(format!("training against an opponent who {}", it.about)));
        let (version, prior) = (crate::VERSION, fitted.as_ref().map(NamedPrior::to_text));
        let settings = format!("{version} {:?} {prior:?}", study.search_fingerprint());
        let prior = fitted.map_or_else(|| Prior::uniform(&run.rules), |it| it.prior);
        let mut trainer = Trainer::new(&prior, start, run.games, run.seed)
            .map_err(|error| if cancel.is_requested() { Error::Interrupted } else { Error::input(error) })?;
        if let Some(saved) = self.checkpoints.keeper.saved_training() {
            if unsealed(&saved, &settings).is_some_and(|state| trainer.restore(state)) {
                self.session
                    .note(format!("resuming the training after {}", counted(trainer.games(), "game")));
            } else if !self.session.force {
                self.session.note("note: the saved training is damaged or out of date, so it starts afresh");
            }
        }

        let (threads, ledger, total) = (thread_pool(plan.threads())?, &Ledger::new(run), self.total);
        let progress = |games| StudyProgress {
            games,
            total,
            trial: Some("training"),
            best: None,
            experiment: run,
            ledger,
        };
        (self.session.watcher)(Event::Started(progress(trainer.games())));
        while !trainer.is_finished() {
            let (games, (stepping, done)) = (trainer.games(), mpsc::channel());
            let stepped = thread::scope(|scope| {
                let (trainer, threads, cancel) = (&mut trainer, &threads, &cancel);
                scope.spawn(move || stepping.send(threads.install(|| trainer.step(cancel))));
                // On a large board a step takes seconds, and the watcher may be the one that hears Ctrl-C.
                loop {
                    (self.session.watcher)(Event::Progress(progress(games)));
                    match done.recv_timeout(POLL_INTERVAL) {
                        Err(mpsc::RecvTimeoutError::Timeout) => {}
                        stepped => break stepped.is_ok_and(|stepped| stepped.is_ok()),
                    }
                }
            });
            if !stepped || trainer.is_finished() || self.checkpoints.is_due() {
                self.checkpoints.keeper.save_training(&sealed(trainer.save(), &settings))?;
                self.checkpoints.save(None)?;
            }
            if !stepped {
                return Err(Error::Interrupted);
            }
        }
        Ok(Trained::by(&trainer, run))
    }
}

/// Adds a checksum of a state and of the settings that led to it.
fn sealed(mut state: Vec<u8>, settings: &str) -> Vec<u8> {
    state.extend(checksum(&state, settings));
    state
}

fn unsealed<'a>(saved: &'a [u8], settings: &str) -> Option<&'a [u8]> {
    let (state, own) = saved.split_last_chunk()?;
    (*own == checksum(state, settings)).then_some(state)
}

fn checksum(state: &[u8], settings: &str) -> [u8; 4] {
    (crc32fast::hash(state) ^ crc32fast::hash(settings.as_bytes())).to_le_bytes()
}
