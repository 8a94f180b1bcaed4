//! Plays the trials that a study asks for, after any games that they already have.

use std::{
    collections::VecDeque,
    mem,
    time::{Duration, Instant},
};

use super::{Event, Session, StudyOutcome, StudyProgress};
use crate::{
    Error, Ledger, Study, StudyPlan, StudyResults, Timing,
    execute::{self, Plan},
    store::Keeper,
    studies::{Played, Start, Trial, Trials, train::Trained},
};

/// A checkpoint comes no sooner than this many times as long as the last one took to write.
const PLAYING_PER_SAVING: u32 = 20;

/// The trials that a study has asked for.
pub(super) struct PlayedTrials {
    pub(super) trials: Vec<Played>,
    /// Whether it came to its end. If not, the last may lack games.
    pub(super) is_finished: bool,
    /// The bots' times in this session.
    pub(super) timing: Timing,
}

impl PlayedTrials {
    pub(super) fn outcome(&self, study: &Study) -> Result<StudyOutcome, Error> {
        let results = StudyResults::new(study, &self.trials, self.is_finished)?;
        Ok(StudyOutcome { timing: self.timing.clone(), ..StudyOutcome::new(results) })
    }
}

impl Session<'_> {
    /// Plays to the study's end, or until it is stopped. What ends early is saved, even by a fault.
    pub(super) fn play_trials(
        &mut self,
        plan: &StudyPlan,
        earlier: Vec<Played>,
        keeper: &mut dyn Keeper,
    ) -> Result<PlayedTrials, Error> {
        let checkpoints = Checkpoints {
            keeper,
            done: Vec::new(),
            waiting: earlier.into(),
            timing: Timing::default(),
            every: self.checkpoint_every,
            last: (Instant::now(), Duration::ZERO),
        };
        let mut runner = TrialRunner {
            session: self,
            plan,
            checkpoints,
            games: 0,
            total: plan.study.most_games(),
            best: None,
        };
        let ended = plan.study.ask_for_trials(&mut runner);
        let mut checkpoints = runner.checkpoints;
        match ended {
            // After a failed write, a ledger may count rows that are not on the disk.
            Ok(()) | Err(Error::CannotWrite { .. }) => {}
            Err(_) => checkpoints.save(None)?,
        }
        let is_finished = match ended {
            Err(Error::Interrupted) => false,
            ended => ended.map(|()| true)?,
        };
        Ok(PlayedTrials { trials: checkpoints.done, is_finished, timing: checkpoints.timing })
    }
}

/// All that a checkpoint holds, and when the next is due.
pub(super) struct Checkpoints<'k> {
    pub(super) keeper: &'k mut dyn Keeper,
    /// The trials that have been asked for, and the earlier ones that have not yet.
    done: Vec<Played>,
    waiting: VecDeque<Played>,
    timing: Timing,
    every: Duration,
    /// When the last one was written, and how long that took.
    last: (Instant, Duration),
}

impl Checkpoints<'_> {
    pub(super) fn is_due(&self) -> bool {
        self.last.0.elapsed() >= self.every.max(PLAYING_PER_SAVING * self.last.1)
    }

    pub(super) fn save(&mut self, current: Option<(&Trial, &Ledger)>) -> Result<(), Error> {
        let began = Instant::now();
        let [done, waiting]: [Vec<_>; 2] =
            [self.done.iter().map(Played::parts).collect(), self.waiting.iter().map(Played::parts).collect()];
        self.keeper.save(&[done, Vec::from_iter(current), waiting].concat(), &self.timing)?;
        self.last = (Instant::now(), began.elapsed());
        Ok(())
    }
}

pub(super) struct TrialRunner<'s, 'a, 'k> {
    pub(super) session: &'s mut Session<'a>,
    pub(super) plan: &'s StudyPlan,
    pub(super) checkpoints: Checkpoints<'k>,
    /// Those of the trials that are done, and the most in all.
    games: u64,
    pub(super) total: u64,
    best: Option<String>,
}

impl Trials for TrialRunner<'_, '_, '_> {
    fn play(&mut self, trial: Trial) -> Result<&Played, Error> {
        let waiting = &mut self.checkpoints.waiting;
        let earlier =
            waiting.iter().position(|it| it.trial.key() == trial.key()).and_then(|at| waiting.remove(at));
        let mut ledger = earlier.map_or_else(|| Ledger::new(&trial.experiment), |it| it.ledger);
        let played = match ledger.is_finished(&trial.experiment) {
            true => Ok(()),
            false => self.play_rest(&trial, &mut ledger).map_err(|error| self.explain(&trial, error)),
        };
        self.games += self.plan.study.counted_games(&trial.experiment, ledger.count());
        let played_trial = self.checkpoints.done.push_mut(Played { trial, ledger });
        played.map(|()| &*played_trial)
    }

    fn train(&mut self, start: Start) -> Result<Trained, Error> {
        let earlier = self.checkpoints.waiting.front().and_then(Played::trained).cloned();
        let trained = earlier.map_or_else(|| self.play_training(start), Ok)?;
        self.games += self.plan.study.experiment.games;
        Ok(trained)
    }

    fn leader(&mut self, best: String) {
        self.best = Some(best);
    }
}

impl TrialRunner<'_, '_, '_> {
    fn play_rest(&mut self, trial: &Trial, ledger: &mut Ledger) -> Result<(), Error> {
        if self.session.cancel.is_requested() {
            return Err(Error::Interrupted);
        }
        let (plan, experiment) = (self.plan.trial(&trial.experiment)?, &trial.experiment);
        plan.bots.values().for_each(|bot| bot.reply_times.clear());
        let units = (experiment.range().end - ledger.games().end).div_ceil(experiment.unit());
        let started = self.session.executor.start(&plan, units, &self.session.cancel);
        let played = started.and_then(|workers| self.play_ranges(trial, &plan, workers, ledger));
        self.session.executor.stop();
        self.checkpoints.timing = Timing::of(&plan);
        played
    }

    fn play_ranges(
        &mut self,
        trial: &Trial,
        plan: &Plan,
        workers: usize,
        ledger: &mut Ledger,
    ) -> Result<(), Error> {
        let (Session { executor, cancel, watcher, .. }, checkpoints) =
            (&mut *self.session, &mut self.checkpoints);
        let (study, experiment) = (&self.plan.study, &trial.experiment);
        let before =
            Before { study, trial, games: self.games, total: self.total, best: self.best.as_deref() };
        watcher(Event::Started(before.with(ledger)));
        let mut seen = ledger.games().end;
        execute::play_in_order(plan, (executor.as_mut(), workers), ledger, cancel, |ledger, rows| {
            let end = ledger.games().end;
            let has_grown = mem::replace(&mut seen, end) < end;
            rows.iter().try_for_each(|(&file, rows)| checkpoints.keeper.add_rows(file, rows))?;
            if has_grown && checkpoints.is_due() {
                checkpoints.timing = Timing::of(plan);
                checkpoints.save(Some((trial, ledger)))?;
            }
            rows.iter().for_each(|(&file, rows)| watcher(Event::Rows(file, rows)));
            watcher(Event::Progress(before.with(ledger)));
            if has_grown && experiment.looks_at(end) && !ledger.is_finished(experiment) {
                watcher(Event::Look(before.with(ledger)));
            }
            Ok(())
        })
    }

    /// Says in which point or round an error came, and how to see the game of a fault.
    fn explain(&self, trial: &Trial, error: Error) -> Error {
        let (name, is_single) = (&trial.name, self.plan.study.is_single());
        match error {
            Error::Fault(mut report) => {
                let folder = self.checkpoints.keeper.folder_for_replay(trial);
                report.trial = (!is_single).then(|| name.clone());
                report.is_saved = !is_single && folder.is_some();
                Error::Fault(report).with_replay(&trial.experiment, folder.as_deref())
            }
            Error::BadInput(message) | Error::Failed(message) if !is_single => {
                Error::Failed(message!("at {name}: ", message))
            }
            other => other,
        }
    }
}

/// How far the study had come before the trial that is being played.
struct Before<'a> {
    study: &'a Study,
    trial: &'a Trial,
    games: u64,
    total: u64,
    best: Option<&'a str>,
}

impl<'a> Before<'a> {
    fn with(&self, ledger: &'a Ledger) -> StudyProgress<'a> {
        let Self { study, trial: Trial { name, experiment, .. }, games, total, best } = *self;
        let games = games + study.counted_games(experiment, ledger.count());
        let trial = (!study.is_single()).then_some(name.as_str());
        StudyProgress { games, total, trial, best, experiment, ledger }
    }
}
