use crate::{Error, Experiment};

/// Applies `--until-decided` and its margin, whose flag is named for its unit.
pub(crate) fn apply(
    mut experiment: Experiment,
    until_decided: Option<bool>,
    (margin_flag, margin): (&str, Option<f64>),
) -> Result<Experiment, Error> {
    let until_decided = until_decided.unwrap_or(experiment.margin.is_some());
    if margin.is_some() && !until_decided {
        return Err(Error::input(format!("{margin_flag} needs --until-decided")));
    }
    let margin = margin.or(experiment.margin).unwrap_or(experiment.mode.default_margin());
    experiment.margin = until_decided.then_some(margin);
    Ok(experiment)
}
