//! Checks every combination of a sweep before any is played.

use std::{fmt::Display, str::FromStr, sync::Arc};

use gunnery_engine::{Answers, Board, Cell, Rules, Shape, Touching, Turns, Wrecks};
use gunnery_strategies::{OptionKind, Options, Registry};

use super::Grid;
use crate::{
    Error, Experiment, Message, Plan, cancel,
    input::joined,
    input::{self, Blocked, SalvoSize, Ships, YesOrNo},
    message::set,
    studies::{
        options::{OptionSupport, respell_values, support},
        vary::{self, Key, Values, Vary},
    },
    text::{counted, grouped},
};

/// The most combinations that an error names.
const NAMED: usize = 20;

impl Grid {
    /// Lists and respells the values, and stores the files that they name. Returns notes for the user.
    pub(in crate::studies) fn check(
        &mut self,
        run: &mut Experiment,
        registry: &Registry,
    ) -> Result<Vec<String>, Error> {
        let mut notes = Vec::new();
        self.lacking.clear();
        run.placement = respelt_placement(&run.placement).map_err(Error::input)?;
        for position in 0..self.vary.len() {
            let mut vary = self.vary[position].clone();
            match vary.key.clone() {
                Key::Option(option) => notes.extend(check_option(self, run, (&option, &mut vary), registry)?),
                _ => notes.extend(check_flag(self, run, &mut vary)?),
            }
            self.vary[position] = vary;
        }
        notes.extend(check_points(self, run, registry)?);
        Ok(notes)
    }
}

/// Lists the values of a range that has no step, if they are whole numbers.
fn list_range(vary: &mut Vary, is_real: bool) -> Result<(), Error> {
    let Values::Range { low, high, is_whole, is_log } = vary.values else { return Ok(()) };
    if is_log {
        return Err(vary.refuse("a logarithmic range is for tune: list a sweep's values, as in 0.1,1,10"));
    }
    if is_real || !is_whole {
        let step = vary::rounded((high - low) / 4.0, 9);
        return Err(vary.refuse(format!("a sweep needs a step for this range, as in {low}..{high}:{step}")));
    }
    vary.values = Values::Listed(vary::steps(low, high, 1.0).map_err(|cause| vary.refuse(cause))?);
    Ok(())
}

fn check_option(
    grid: &mut Grid,
    run: &Experiment,
    (option, vary): (&str, &mut Vary),
    registry: &Registry,
) -> Result<Option<String>, Error> {
    let (mut specs, mut lacking, mut advice) = (Vec::new(), Vec::new(), None);
    for strategy in &run.players {
        match support(strategy, (option, vary), run, registry)? {
            OptionSupport::Declared(spec) => specs.push(spec),
            OptionSupport::Undeclared => {}
            OptionSupport::Lacking(why) => {
                lacking.push(strategy.clone());
                // A near miss is the most useful advice.
                advice = advice.filter(|_| !why.starts_with("did you mean")).or(Some(why));
            }
        }
    }
    let names = lacking.join(" or ");
    if let Some(advice) = advice.filter(|_| lacking.len() == run.players.len()) {
        return Err(
            vary.refuse(format!("unknown key, neither a rules flag nor an option of {names}: {advice}"))
        );
    }
    list_range(vary, specs.iter().any(|spec| matches!(spec.kind(), OptionKind::Real(_))))?;
    respell_values(vary, |value| {
        specs.iter().try_fold(value.to_owned(), |value, spec| spec.normalise(&value))
    })?;
    Ok((!lacking.is_empty()).then(|| {
        grid.lacking.insert(option.to_owned(), lacking);
        format!("note: {option} is no option of {names}, which plays unchanged at each of its values")
    }))
}

fn check_flag(grid: &mut Grid, run: &Experiment, vary: &mut Vary) -> Result<Option<String>, Error> {
    fn respelt<T: FromStr<Err: Display> + Display>(value: &str) -> Result<String, String> {
        value.parse::<T>().map(|parsed| parsed.to_string()).map_err(|error| error.to_string())
    }
    list_range(vary, false)?;
    let key = vary.key.clone();
    respell_values(vary, |value| match key {
        Key::Board if value.parse::<u64>().is_ok() => respelt::<Board>(&format!("{value}x{value}")),
        Key::Board => respelt::<Board>(value),
        Key::Touching => respelt::<Touching>(value),
        Key::Answers => respelt::<Answers>(value),
        Key::Turns => respelt::<Turns>(value),
        Key::Flips | Key::EqualTurns => respelt::<YesOrNo>(value),
        Key::Blocked => respelt::<Blocked>(value),
        Key::Wrecks => respelt::<Wrecks>(value),
        Key::SalvoSize => respelt::<SalvoSize>(value),
        Key::Fleet => value.parse::<Ships>().map(|_| value.to_owned()).map_err(|error| error.to_string()),
        Key::Placement => respelt_placement(value),
        _ => Ok(Rules::preset(value).map_or(value.to_owned(), |preset| preset.name().to_owned())),
    })?;
    if key == Key::Rules {
        if run.rules != Rules::classic() {
            return Err(vary.refuse(message!(
                "it would undo the other rules flags: give each as a key, as in ",
                set("vary", "board=8x8")
            )));
        }
        for path in vary.values().iter().filter(|name| Rules::preset(name).is_none()) {
            if !grid.rule_files.contains_key(path) {
                let rules = input::load_rules(path).map_err(|error| vary.refuse(error.message()))?;
                grid.rule_files.insert(path.clone(), input::RulesFile(rules));
            }
        }
    }
    let mut values = vary.values().iter();
    let note = match key {
        Key::Fleet if values.all(|value| value.parse::<Shape>().is_ok()) => {
            "note: each fleet is a single ship; separate whole fleets with ;"
        }
        Key::Blocked if values.all(|value| value.parse::<Cell>().is_ok()) => {
            "note: each value blocks a single cell; separate whole lists of cells with ;"
        }
        _ => return Ok(None),
    };
    Ok(Some(note.to_owned()))
}

fn respelt_placement(text: &str) -> Result<String, String> {
    Options::parse(text).map(|options| options.to_string()).map_err(|error| error.to_string())
}

/// Builds the players of every combination, also those of other shards, so that all shards agree to start.
fn check_points(grid: &Grid, run: &mut Experiment, registry: &Registry) -> Result<Vec<String>, Error> {
    let (count, mut notes, mut refusals) = (grid.count(run)?, Vec::<String>::new(), Vec::new());
    let (mut files, mut unadjusted) = (Vec::new(), Vec::new());
    let mut attachments = Arc::default();
    for number in 0..count {
        if cancel::requested() {
            return Err(Error::Interrupted);
        }
        let values = grid.values(number);
        match grid.point(run, &values).and_then(|point| Plan::new(&point, registry)) {
            Err(error) => refusals.push((grid.name(&values), error.message())),
            Ok(plan) => {
                unadjusted.extend(plan.experiment.why_luck_is_invalid().filter(|_| run.is_luck_adjusted()));
                for (path, fleets) in plan
                    .experiment
                    .fleets
                    .iter()
                    .filter(|(path, _)| !files.contains(*path))
                    .collect::<Vec<_>>()
                {
                    files.push(path.clone());
                    Arc::make_mut(&mut run.fleets).insert(path.clone(), fleets.clone());
                }
                attachments = joined(plan.experiment.attachments.iter(), Vec::as_slice(&attachments))?;
                // The later points are spared the reading.
                run.attachments = joined(run.attachments.iter(), &attachments)?;
                notes.extend(plan.notes.into_iter().filter(|note| !notes.contains(note)).collect::<Vec<_>>());
            }
        }
    }
    Arc::make_mut(&mut run.fleets).retain(|path, _| files.contains(path));
    run.attachments = attachments;
    match (refusals.first(), unadjusted.first()) {
        (Some((_, first)), _)
            if refusals.len() == count && count > 1 && refusals.iter().all(|(_, cause)| cause == first) =>
        {
            Err(bad_input!("no combination can be played: ", first.clone()))
        }
        (Some(_), _) => Err(unplayable(&refusals, count)),
        (_, Some(why)) if unadjusted.len() == count => Err(Experiment::luck_refusal(why)),
        (_, why) => {
            let points = counted(unadjusted.len(), "point");
            notes.extend(why.map(|why| format!("note: the adjusted columns are empty at {points}: {why}")));
            Ok(notes)
        }
    }
}

fn unplayable(refusals: &[(String, Message)], count: usize) -> Error {
    let (refused, all) = (grouped(refusals.len()), counted(count, "combination"));
    let lead = message!("{refused} of {all} cannot be played, so none was; leave out the values to blame:");
    let named = refusals.iter().take(NAMED).map(|(name, cause)| message!("\n  {name}: ", cause.clone()));
    let rest =
        (refusals.len() > NAMED).then(|| message!("\n  and ", grouped(refusals.len() - NAMED), " more"));
    Error::BadInput(named.chain(rest).fold(lead, |all, line| all + line))
}
