//! A command that plays games, between its checks and its first game.

use super::{args::experiment::OutputArgs, session, study};
use crate::{Error, Plan, Session, StudyPlan};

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
    /// Whether it asks only for its settings.
    pub fn is_dry_run(&self) -> bool {
        self.output.dry_run
    }

    /// Has a session save and stop as the flags say.
    pub fn apply<'a>(&self, session: Session<'a>) -> Session<'a> {
        self.output.apply(session)
    }

    /// Plays it in the terminal.
    pub(super) fn conduct(self) -> Result<(), Error> {
        match self.plan {
            AnyPlan::Experiment(plan) => session::conduct(*plan, self.output),
            AnyPlan::Study(plan) => study::conduct(*plan, self.output),
        }
    }
}
