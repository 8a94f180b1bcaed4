use gunnery_strategies::Options;

use super::space::option_of;
use crate::{
    Error, Summary,
    studies::{Played, Vary},
};

/// Some options that the search tried: a row of `search.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// From 1. The candidates of a round met the same fleets.
    pub round: u32,
    /// The strategy with these options.
    pub strategy: String,
    /// The value of each varied option, in their order.
    pub values: Vec<String>,
    /// The games that it played.
    pub games: u64,
    /// Its mean shots, luck-adjusted where that is on. The lowest of many scores is too low.
    pub score: f64,
    /// The standard error of that.
    pub std_err: Option<f64>,
}

impl Candidate {
    /// Those that played a round.
    pub(super) fn all_of(round: u32, played: &Played, options: &[Vary]) -> Result<Vec<Self>, Error> {
        let candidate = |(player, summary): (&String, &Summary)| {
            let (score, std_err) =
                summary.adjusted.map_or((summary.mean, summary.std_err), |it| (it.mean, it.std_err));
            let (strategy, values) = (summary.strategy.clone(), values_in(player, options)?);
            Ok(Self { round, strategy, values, games: summary.games, score, std_err })
        };
        played.trial.experiment.players.iter().zip(played.results().summaries()).map(candidate).collect()
    }

    /// The one with the best score, after a handicap of two standard errors.
    pub(super) fn leader(all: &[Self]) -> Option<&Self> {
        let bound = |candidate: &Self| candidate.score + 2.0 * candidate.std_err.unwrap_or_default();
        all.iter().min_by(|one, other| bound(one).total_cmp(&bound(other)))
    }
}

/// The value that a strategy's text gives each of some options.
pub(super) fn values_in(strategy: &str, options: &[Vary]) -> Result<Vec<String>, Error> {
    let parsed = Options::parse(strategy).map_err(Error::input)?;
    let value = |vary: &Vary| {
        let option = option_of(vary)?;
        let given = parsed.given().find(|(key, _)| *key == option).map(|(_, value)| value.to_owned());
        given.ok_or_else(|| bad_input!("{strategy} has no value for {option}"))
    };
    options.iter().map(value).collect()
}
