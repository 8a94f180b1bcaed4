//! Rules and shots from the command line, and the fleets that explain them.

use gunnery_engine::{ExactError, History, Limits, PositionError, Posterior, Rules, parse_shots};
use gunnery_experiments::Error;

use super::{limits::LimitArgs, prior::PriorArgs, rules::RulesArgs};

const WHAT_FITS: &str = "Five ships fit on any board if they are straight, or four where they may touch only at corners, and about ten where the shorter side is 12 or less; three or four shapes fit on 10x10, and more on a narrower board; more shots also make it smaller";

#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// The answers so far, in firing order: B3=miss,C4=hit,C5=sunk:Destroyer. Join a Salvo volley with +, and add a shown wreck as @C4-C5
    #[arg(long, value_name = "ANSWERS")]
    shots: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

/// A position whose fleets have been counted, or weighed by a prior.
pub(crate) struct Position {
    pub(crate) rules: Rules,
    pub(crate) history: History,
    pub(crate) posterior: Posterior,
}

impl PositionArgs {
    pub(crate) fn count(&self, prior: Option<&PriorArgs>) -> Result<Position, Error> {
        let rules = self.rules.resolve()?;
        let history =
            self.shots.as_deref().map(|text| parse_shots(text, &rules)).transpose()?.unwrap_or_default();
        let prior = prior.map_or(Ok(None), |prior| prior.read(&rules))?;
        let count = |limits: &Limits<'_>| match &prior {
            Some(prior) => Posterior::expecting_within(prior, &history, limits, None),
            None => Posterior::exact(&rules, &history, limits),
        };
        match count(&self.limits.slight()).or_else(|_| self.limits.run(count)) {
            Ok(posterior) => Ok(Position { rules, history, posterior }),
            Err(ExactError::NoFleet) => Err(self.blame(&rules, &history)),
            Err(error) => Err(self.limits.explain(error, WHAT_FITS)),
        }
    }

    /// The error for shots that no fleet explains.
    fn blame(&self, rules: &Rules, history: &History) -> Error {
        match self.limits.run(|limits| PositionError::find(rules, history, limits)) {
            Ok(Some(error)) if !history.shots().is_empty() => error.into(),
            Ok(_) => self.limits.explain(ExactError::NoFleet, WHAT_FITS),
            Err(ExactError::Stopped) => Error::Interrupted,
            Err(_) => Error::input(
                "no fleet explains these shots, and finding the first at fault passes the limits: check the answers, or raise --memory",
            ),
        }
    }
}
