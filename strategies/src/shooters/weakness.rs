//! The rules under which an older strategy is known to play badly. Its games are fixed, so it can only say so.

use gunnery_engine::{Rules, Touching};

use super::admiral::model::{Regime, has_volleys};
use crate::Options;

/// What is wrong with a built-in strategy under these rules, if `admiral2` needs several shots fewer.
/// The name may have options.
///
/// ```
/// use gunnery_engine::{Answers, Rules};
/// use gunnery_strategies::weakness;
///
/// let russian = Rules::preset("russian").unwrap();
/// assert!(weakness("admiral", &russian.to_builder().answers(Answers::Hit).build()?).is_some());
/// assert!(weakness("admiral", &Rules::classic()).is_none());
/// # Ok::<(), gunnery_engine::RulesError>(())
/// ```
pub fn weakness(strategy: &str, rules: &Rules) -> Option<&'static str> {
    let options = Options::parse(strategy).ok()?;
    let keep_apart = rules.touching() != Touching::Any;
    let singles = rules.ships().iter().filter(|kind| kind.length() == 1).count();
    let is_unsure_of_wrecks = has_volleys(rules) || !rules.answers().announces_sinkings();
    match &*options.name().to_ascii_lowercase() {
        "density" if rules.has_shapes() && keep_apart && is_unsure_of_wrecks => {
            Some("density does not see the water that a wounded shape keeps clear")
        }
        _ if rules.has_shapes() => None,
        "admiral" if keep_apart && singles > 1 && is_unsure_of_wrecks => {
            Some("admiral ignores ships of one cell, and so wastes shots beside hits under these rules")
        }
        "density"
            if keep_apart && Regime::of(rules) == Regime::CrowdedSalvo && singles < rules.ships().len() =>
        {
            Some("density wastes much of each volley beside ships that may not touch")
        }
        _ => None,
    }
}
