//! Turns the varied values into one experiment for each combination.

use std::{fmt::Display, str::FromStr, sync::Arc};

use gunnery_engine::Rules;
use gunnery_strategies::Options;

use crate::{
    Error, Experiment,
    input::{self, Ships},
    studies::{
        Study,
        trials::Trial,
        vary::{Key, MAX_POINTS},
    },
    text::grouped,
};

pub(in crate::studies) struct Point {
    pub(in crate::studies) values: Vec<String>,
    pub(in crate::studies) trial: Trial,
}

/// The number of combinations, if they make a sweep.
pub(super) fn count(study: &Study) -> Result<usize, Error> {
    let count =
        study.vary.iter().fold(1_u128, |count, vary| count.saturating_mul(vary.values().len() as u128));
    match count {
        _ if study.vary.is_empty() => {
            Err(Error::input("sweep needs a --vary, such as --vary board=8x8,10x10"))
        }
        0 => Err(Error::input("a sweep's range needs a step: write LOW..HIGH:STEP")),
        count if count > MAX_POINTS as u128 => Err(Error::input(format!(
            "these values make {} combinations, and a sweep has at most 10,000: give fewer, or search them with tune",
            grouped(count)
        ))),
        count => one_reading_each(study).and(Ok(count as usize)),
    }
}

/// The points share their stored fleets, so a second reading of a file would play the fleets of the first.
fn one_reading_each(study: &Study) -> Result<(), Error> {
    let varied = study.vary.iter().filter(|vary| vary.key == Key::Placement).flat_map(|vary| vary.values());
    let placements = study.experiment.placements().chain(varied.map(String::as_str));
    // A placement that cannot be read is refused with its own point.
    let files: Vec<_> = placements.filter_map(|text| input::FilePlacement::parse(text).ok()?).collect();
    input::one_reading_each(&files)
}

/// The numbers of the combinations that this shard plays. Neighbours cost alike, so shards take them in turn.
pub(in crate::studies) fn own_points(study: &Study) -> impl Iterator<Item = usize> {
    let (first, parts) = study.experiment.shard.map_or((0, 1), |shard| (shard.part - 1, shard.parts));
    (first as usize..count(study).unwrap_or_default()).step_by(parts as usize)
}

/// The combinations of this shard, or all of them.
pub(in crate::studies) fn points(study: &Study) -> Result<Vec<Point>, Error> {
    count(study)?;
    own_points(study).map(|number| point(study, values(study, number))).collect()
}

/// The values of a combination. The last key changes fastest.
pub(super) fn values(study: &Study, mut number: usize) -> Vec<String> {
    let mut values = Vec::new();
    for listed in study.vary.iter().rev().map(|vary| vary.values()) {
        values.insert(0, listed[number % listed.len()].clone());
        number /= listed.len();
    }
    values
}

/// A combination in words. Its keys are sorted, so that a log still serves if they are given in another order.
pub(super) fn name(study: &Study, values: &[String]) -> String {
    let mut parts: Vec<_> =
        study.vary.iter().zip(values).map(|(vary, value)| format!("{}={value}", vary.key)).collect();
    parts.sort();
    parts.join(" ")
}

pub(super) fn point(study: &Study, values: Vec<String>) -> Result<Point, Error> {
    let mut experiment =
        Experiment { shard: None, rules: rules(study, &values)?, ..study.experiment.clone() };
    for (vary, value) in study.vary.iter().zip(&values) {
        match &vary.key {
            Key::Placement => experiment.placement.clone_from(value),
            Key::Option(option) => {
                for (player, given) in experiment.players.iter_mut().zip(&study.experiment.players) {
                    if !study.lacking.get(option).is_some_and(|lacking| lacking.contains(given)) {
                        let mut options = Options::parse(player).map_err(Error::input)?;
                        options.set(option, value).map_err(Error::input)?;
                        *player = options.to_string();
                    }
                }
            }
            _ => {}
        }
    }
    // What only other points use is no part of this one's identity.
    let file = input::FilePlacement::parse(&experiment.placement)?.map(|file| file.path);
    if experiment.fleets.keys().any(|path| Some(path) != file.as_ref()) {
        let mut own = input::StoredFleets::new();
        own.extend(file.and_then(|path| Some((path.clone(), experiment.fleets.get(&path)?.clone()))));
        experiment.fleets = Arc::new(own);
    }
    let mut bots = experiment.bots.clone();
    bots.retain(|name, _| experiment.names(name));
    experiment.bots = bots;
    experiment.luck_adjusted &= experiment.why_luck_is_invalid().is_none();
    Ok(Point { trial: Trial { name: name(study, &values), experiment }, values })
}

fn rules(study: &Study, values: &[String]) -> Result<Rules, Error> {
    fn parsed<T: FromStr<Err: Display>>(value: &str) -> Result<T, Error> {
        value.parse().map_err(Error::input)
    }
    let settings = || study.vary.iter().map(|vary| &vary.key).zip(values);
    let base = match settings().find(|(key, _)| **key == Key::Rules) {
        Some((_, name)) => (Rules::preset(name)
            .or_else(|| study.rule_files.get(name).map(|file| file.0.clone())))
        .ok_or_else(|| Error::input(format!("the rules {name:?} are not stored with the sweep")))?,
        None => study.experiment.rules.clone(),
    };
    let mut builder = base.to_builder();
    for (key, value) in settings() {
        builder = match key {
            Key::Board => builder.board(parsed(value)?),
            Key::Fleet => builder.ships(parsed::<Ships>(value)?.iter()),
            Key::Touching => builder.touching(parsed(value)?),
            Key::Answers => builder.answers(parsed(value)?),
            Key::Turns => builder.turns(parsed(value)?),
            Key::Rules | Key::Placement | Key::Option(_) => builder,
        };
    }
    let rules = builder.build().map_err(Error::input)?;
    Ok(if rules == base { rules } else { input::relabel(&base, &rules) })
}
