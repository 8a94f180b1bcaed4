use super::{ExactError, Limits, Posterior};
use crate::{History, Rules, SampleError, spell_volley};

/// The work that [`PositionError::check`] gives to a proof that no fleet fits.
const PROOF_WORK: u64 = 500_000_000;

/// Answers that no fleet gives. It names the first shot at fault.
///
/// ```
/// use gunnery_engine::{PositionError, Rules, parse_shots};
///
/// let rules = Rules::classic();
/// let history = parse_shots("A1=hit,A2=miss,B1=miss", &rules)?;
/// let error = PositionError::check(&rules, &history).unwrap_err();
/// assert!(error.to_string().starts_with("no fleet explains shot 3, B1=miss"));
/// # Ok::<(), gunnery_engine::ParseShotsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl PositionError {
    /// Checks that some fleet gives the answers. They pass if a proof either way would take more than a second.
    ///
    /// # Errors
    /// If none does.
    pub fn check(rules: &Rules, history: &History) -> Result<(), Self> {
        Self::find(rules, history, &Limits::default().work(PROOF_WORK)).ok().flatten().map_or(Ok(()), Err)
    }

    /// The error of some answers, or `None` if some fleet gives them.
    ///
    /// # Errors
    /// The limit that was met.
    pub fn find(rules: &Rules, history: &History, limits: &Limits<'_>) -> Result<Option<Self>, ExactError> {
        Ok(Posterior::first_unexplained(rules, history, limits)?
            .map(|number| Self::at(number, rules, history)))
    }

    fn at(number: usize, rules: &Rules, history: &History) -> Self {
        let Some(volley) = number.checked_sub(1).and_then(|index| history.volleys().nth(index)) else {
            return Self(SampleError::Impossible.to_string());
        };
        let noun = if history.volleys().len() == history.shots().len() { "shot" } else { "volley" };
        let before = if number > 1 { ", given the answers before it" } else { "" };
        Self(format!(
            "no fleet explains {noun} {number}, {}{before}: check the answers, their order and the rules",
            spell_volley(volley, rules)
        ))
    }
}
