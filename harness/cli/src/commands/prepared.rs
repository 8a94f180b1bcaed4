//! A command that plays games, between its checks and its first game.

use std::time::{Duration, Instant};

use gunnery_experiments::within_time;

use super::{args::experiment::OutputArgs, session, study};
use crate::{
    Error, Plan, Session, StudyPlan, interrupt,
    output::{SettingUp, note},
};

/// A command whose settings have been checked.
pub struct Prepared {
    /// What it plays.
    pub plan: AnyPlan,
    pub(super) output: OutputArgs,
}

/// What a [`Session`] can play.
pub enum AnyPlan {
    /// For [`Session::play`].
    Experiment(Box<Plan>),
    /// For [`Session::study`].
    Study(Box<StudyPlan>),
}

impl From<Plan> for AnyPlan {
    fn from(plan: Plan) -> Self {
        Self::Experiment(Box::new(plan))
    }
}

impl From<StudyPlan> for AnyPlan {
    fn from(plan: StudyPlan) -> Self {
        Self::Study(Box::new(plan))
    }
}

impl Prepared {
    pub(super) fn of((plan, output): (impl Into<AnyPlan>, OutputArgs)) -> Self {
        Self { plan: plan.into(), output }
    }

    /// Whether it asks only for its settings.
    pub fn is_dry_run(&self) -> bool {
        self.output.dry_run
    }

    /// Has a session save and stop as the flags say.
    pub fn apply<'a>(&self, session: Session<'a>) -> Session<'a> {
        self.output.apply(session)
    }

    /// Sets a command up within its `--max-time`, and leaves it the rest. `None` if the time ran out.
    pub(super) fn in_time(
        max_time: Option<Duration>,
        set_up: impl FnOnce() -> Result<Self, Error>,
    ) -> Result<Option<Self>, Error> {
        let (began, token) = (Instant::now(), interrupt::token().child());
        match SettingUp::during(|| within_time(max_time, &token, set_up)) {
            Ok(mut prepared) => {
                prepared.output.max_time = max_time.map(|time| time.saturating_sub(began.elapsed()));
                Ok(Some(prepared))
            }
            Err(_) if interrupt::requested() => Err(Error::Interrupted),
            Err(_) if token.is_requested() => {
                note("out of time: no game was played, since setting up the players took all of --max-time");
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Plays it in the terminal.
    pub(super) fn conduct(self) -> Result<(), Error> {
        match self.plan {
            AnyPlan::Experiment(plan) => session::conduct(*plan, self.output),
            AnyPlan::Study(plan) => study::conduct(*plan, self.output),
        }
    }
}
