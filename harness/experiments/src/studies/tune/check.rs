//! Settles what a tuning searches.

use gunnery_strategies::{OptionKind, OptionSpec, Options, Registry};

use super::{Budget, Space, space::option_of};
use crate::{
    Command, Error, Experiment, Plan,
    message::set,
    studies::{
        held_out::HeldOut,
        options::{OptionSupport, respell_values, support},
        vary::{Key, Values, Vary},
    },
};

/// Fills in the declared ranges, and says of each range whether it is whole. Returns notes for the user.
pub(in crate::studies) fn check(
    run: &mut Experiment,
    options: &mut Vec<Vary>,
    registry: &Registry,
) -> Result<Vec<String>, Error> {
    options.iter().try_for_each(|vary| option_of(vary).map(drop))?;
    let mut notes = Vec::new();
    if let Some(why) = run.why_luck_is_invalid().filter(|_| run.is_luck_adjusted()) {
        notes.push(format!("note: the scores are plain means, so the search needs more games: {why}"));
        run.set_luck_adjusted(false);
    }
    let start = Plan::new(run, registry)?;
    *run = start.experiment;
    notes.extend(start.notes);
    if options.is_empty() {
        *options = declared_ranges(run, registry)?;
        let ranges: Vec<_> = options.iter().map(ToString::to_string).collect();
        notes.push(format!("note: searching {}", ranges.join(" ")));
    }
    options.iter_mut().try_for_each(|vary| check_option(vary, run, registry))?;
    Budget::new(run, options.len())?;
    HeldOut::new(run, Command::Tune)?;
    let space = Space::new(run, options)?;
    for corner in [0.0, 1.0] {
        let players = vec![space.strategy(&vec![corner; options.len()])?];
        Plan::new(&Experiment { players, ..run.clone() }, registry)?;
    }
    Ok(notes)
}

fn declared_ranges(experiment: &Experiment, registry: &Registry) -> Result<Vec<Vary>, Error> {
    let strategy = Options::parse(&experiment.players[0]).map_err(Error::input)?;
    let specs = registry.strategy_options(strategy.name()).unwrap_or_default();
    let ranges: Vec<_> =
        specs.iter().filter(|spec| !spec.is_cost_only()).filter_map(declared_range).collect();
    match ranges.is_empty() {
        true => Err(bad_input!(
            strategy.name(),
            " declares no option with a range to search: give one, as in ",
            set("vary", "weight=0..1")
        )),
        false => Ok(ranges),
    }
}

/// An option's values, unless they are unbounded or there is only one.
fn declared_range(spec: &OptionSpec) -> Option<Vary> {
    let values = match spec.kind() {
        OptionKind::Bool => "false,true".to_owned(),
        OptionKind::Choice(words) if words.len() > 1 => words.join(";"),
        OptionKind::Whole(range) => format!("{}..{}", range.start(), range.end()),
        OptionKind::Real(range) => format!("{:?}..{:?}", range.start(), range.end()),
        OptionKind::Choice(_) | OptionKind::Text => return None,
    };
    format!("option.{}={values}", spec.name()).parse().ok()
}

fn check_option(vary: &mut Vary, experiment: &Experiment, registry: &Registry) -> Result<(), Error> {
    let Key::Option(option) = vary.key.clone() else { return Ok(()) };
    let strategy = Options::parse(&experiment.players[0]).map_err(Error::input)?;
    let (name, start) =
        (strategy.name(), strategy.given().find(|(key, _)| *key == option).map(|given| given.1));
    let spec = match support(&experiment.players[0], (&option, vary), experiment, registry)? {
        OptionSupport::Lacking(advice) => {
            return Err(vary.refuse(format!("unknown key, not an option of {name}: {advice}")));
        }
        OptionSupport::Undeclared if start.is_none() && experiment.bots.contains_key(name) => {
            return Err(vary
                .refuse(format!("a bot needs a starting value to improve on: write {name}:{option}=VALUE")));
        }
        OptionSupport::Declared(spec) if spec.is_path() => {
            return Err(vary.refuse("it names files, which tune cannot search: compare them with sweep"));
        }
        OptionSupport::Undeclared => None,
        OptionSupport::Declared(spec) => Some(spec),
    };
    let normalise = |value: &str| spec.map_or(Ok(value.to_owned()), |spec| spec.normalise(value));
    match vary.values {
        Values::Listed(ref values) if values.len() < 2 => Err(vary.refuse(format!(
            "one value leaves nothing to search: give more, or write {name}:{option}={}",
            values[0]
        ))),
        Values::Listed(_) => respell_values(vary, normalise),
        Values::Range { low, high, is_whole, is_log } => {
            for end in [low, high] {
                normalise(&end.to_string())
                    .map_err(|cause| vary.refuse(format!("{end} is not valid: {cause}")))?;
            }
            let is_whole = match spec.map(OptionSpec::kind) {
                Some(OptionKind::Whole(_)) => true,
                Some(OptionKind::Real(_)) => false,
                _ => is_whole && start.is_none_or(|start| start.parse::<i64>().is_ok()),
            };
            vary.values = Values::Range { low, high, is_whole, is_log };
            Ok(())
        }
    }
}
