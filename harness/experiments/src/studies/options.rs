//! Checks the options that a study varies against the strategies that are to take them.

use gunnery_strategies::{OptionSpec, Options, Registry};

use super::vary::{FLAGS, Values, Vary};
use crate::{Error, Experiment};

/// How a strategy takes an option.
pub(super) enum OptionSupport<'a> {
    Declared(&'a OptionSpec),
    /// Through a placeholder in a bot's command, or by a builder that asks for it.
    Undeclared,
    /// Not at all, with the advice for whoever thought that it did.
    Lacking(String),
}

/// Finds out how a strategy takes the option that is varied.
pub(super) fn support<'a>(
    strategy: &str,
    (option, vary): (&str, &Vary),
    experiment: &Experiment,
    registry: &'a Registry,
) -> Result<OptionSupport<'a>, Error> {
    let mut options = Options::parse(strategy).map_err(Error::input)?;
    let name = options.name().to_owned();
    if let Some(command) = experiment.bots.get(&name) {
        let placeholder = format!("{{{option}}}");
        return Ok(match command.to_ascii_lowercase().contains(&placeholder) {
            true => OptionSupport::Undeclared,
            false => OptionSupport::Lacking(format!(
                "to give it to the bot {name}, put {placeholder} in its command"
            )),
        });
    }
    let declared = registry.strategy_options(&name).map_err(Error::input)?;
    if let Some(spec) = declared.iter().find(|spec| spec.name() == option) {
        return Ok(OptionSupport::Declared(spec));
    }
    let value = match &vary.values {
        Values::Listed(values) => values[0].clone(),
        Values::Range { low, .. } => low.to_string(),
    };
    options.set(option, &value).map_err(|error| vary.refuse(error.to_string()))?;
    let built = registry.strategy(&options.to_string(), &experiment.rules);
    if !built.is_err_and(|error| error.to_string().starts_with(&format!("unknown option {option:?}"))) {
        return Ok(OptionSupport::Undeclared);
    }
    let keys = declared.iter().map(OptionSpec::name).chain(FLAGS.map(|(flag, _)| flag));
    Ok(OptionSupport::Lacking(gunnery_engine::suggest(option, keys).to_string()))
}

/// Puts each listed value in its one spelling, and refuses one that is not taken or is there twice.
pub(super) fn respell_values(
    vary: &mut Vary,
    respell: impl Fn(&str) -> Result<String, String>,
) -> Result<(), Error> {
    let mut seen = std::collections::HashSet::new();
    let spelt = vary.values().iter().map(|value| match respell(value) {
        Ok(spelt) if seen.insert(spelt.clone()) => Ok(spelt),
        Ok(spelt) => Err(vary.refuse(format!("{spelt} is given twice: keep one"))),
        Err(cause) => Err(vary.refuse(format!("{value:?} is not valid: {cause}"))),
    });
    vary.values = Values::Listed(spelt.collect::<Result<_, _>>()?);
    Ok(())
}
