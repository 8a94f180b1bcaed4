//! Turns the varied values into one experiment for each combination.

use std::{fmt::Display, str::FromStr, sync::Arc};

use gunnery_engine::Rules;
use gunnery_strategies::Options;

use gunnery_strategies::solo_rules;

use super::Grid;
use crate::{
    Error, Experiment, RulesSource, Settings,
    input::{self, FilePlacement},
    message::{set, setting},
    studies::{
        Trial,
        vary::{Key, MAX_POINTS},
    },
    text::grouped,
};

impl Grid {
    fn combinations(&self) -> u128 {
        self.vary.iter().fold(1, |count, vary| count.saturating_mul(vary.values().len() as u128))
    }

    /// The number of combinations, if they make a sweep.
    pub(super) fn count(&self, run: &Experiment) -> Result<usize, Error> {
        match self.combinations() {
            _ if self.vary.is_empty() => Err(bad_input!(
                "sweep needs a ",
                setting("vary"),
                ", such as ",
                set("vary", "board=8x8,10x10")
            )),
            0 => Err(Error::input("a sweep's range needs a step: write LOW..HIGH:STEP")),
            count if count > MAX_POINTS as u128 => Err(Error::input(format!(
                "these values make {} combinations, and a sweep has at most 10,000: give fewer, or search them with tune",
                grouped(count)
            ))),
            count => self.one_reading_each(run).and(Ok(count as usize)),
        }
    }

    /// The points share their stored fleets, so a second reading of a file would play the fleets of the first.
    fn one_reading_each(&self, run: &Experiment) -> Result<(), Error> {
        let varied =
            self.vary.iter().filter(|vary| vary.key == Key::Placement).flat_map(|vary| vary.values());
        let placements = run.placements().chain(varied.map(String::as_str));
        // A placement that cannot be read is refused with its own point.
        let files: Vec<_> = placements.filter_map(|text| FilePlacement::parse(text).ok()?).collect();
        input::one_reading_each(&files)
    }

    /// The numbers of the combinations that a shard plays. Neighbours cost alike, so shards take them in turn.
    pub(in crate::studies) fn own_points(&self, run: &Experiment) -> impl Iterator<Item = usize> {
        let (first, parts) = run.shard.map_or((0, 1), |shard| (shard.part - 1, shard.parts));
        (first as usize..self.count(run).unwrap_or_default()).step_by(parts as usize)
    }

    /// The trials of a shard's combinations, or of all.
    pub(in crate::studies) fn trials(&self, run: &Experiment) -> Result<Vec<Trial>, Error> {
        self.count(run)?;
        let trial = |values: Vec<String>| Ok(Trial::new(self.name(&values), self.point(run, &values)?));
        self.own_points(run).map(|number| trial(self.values(number))).collect()
    }

    /// The values of a combination. The last key changes fastest.
    pub(super) fn values(&self, mut number: usize) -> Vec<String> {
        let mut values = Vec::new();
        for listed in self.vary.iter().rev().map(|vary| vary.values()) {
            values.insert(0, listed[number % listed.len()].clone());
            number /= listed.len();
        }
        values
    }

    /// A combination in words. Its keys are sorted, so that a log still serves if they are given in another order.
    pub(super) fn name(&self, values: &[String]) -> String {
        let mut parts: Vec<_> =
            self.vary.iter().zip(values).map(|(vary, value)| format!("{}={value}", vary.key)).collect();
        parts.sort();
        parts.join(" ")
    }

    /// The run with the values of one combination.
    pub(super) fn point(&self, run: &Experiment, values: &[String]) -> Result<Experiment, Error> {
        let mut point = Experiment { shard: None, ..run.clone() };
        let mut rules =
            Settings { rules: Some(RulesSource::Given(run.rules.clone())), ..Settings::default() };
        for (vary, value) in self.vary.iter().zip(values) {
            match &vary.key {
                Key::Rules => rules.rules = Some(RulesSource::Given(self.rules_named(value)?)),
                Key::Board => rules.board = parsed(value)?,
                Key::Fleet => rules.fleet = parsed(value)?,
                Key::Touching => rules.touching = parsed(value)?,
                Key::Answers => rules.answers = parsed(value)?,
                Key::Turns => rules.turns = parsed(value)?,
                Key::Flips => rules.flips = parsed(value)?,
                Key::Blocked => rules.blocked = parsed(value)?,
                Key::Wrecks => rules.wrecks = parsed(value)?,
                Key::SalvoSize => rules.salvo_size = parsed(value)?,
                Key::EqualTurns => rules.equal_turns = parsed(value)?,
                Key::Placement => point.placement.clone_from(value),
                Key::Option(option) => self.set_option(&mut point.players, &run.players, (option, value))?,
            }
        }
        point.rules = rules.rules()?;
        // What only other points use is no part of this one's identity.
        // A point is known by its own files alone, so that a sweep can gain values.
        let (rules, texts) =
            (solo_rules(&point.rules), [&point.players[..], &[point.placement.clone()]].concat());
        Arc::make_mut(&mut point.attachments)
            .retain(|it| it.is_for(&rules) && texts.iter().any(|text| text.contains(&it.path)));
        let file = FilePlacement::parse(&point.placement)?.map(|file| file.path);
        if point.fleets.keys().any(|path| Some(path) != file.as_ref()) {
            let own = file.and_then(|path| Some((path.clone(), run.fleets.get(&path)?.clone())));
            point.fleets = Arc::new(own.into_iter().collect());
        }
        point.bots = run.bots.clone().into_iter().filter(|(name, _)| point.names(name)).collect();
        point.set_luck_adjusted(run.is_luck_adjusted() && point.why_luck_is_invalid().is_none());
        Ok(point)
    }

    /// Gives an option to each of the players that has it. `given` are their names in the run.
    fn set_option(
        &self,
        players: &mut [String],
        given: &[String],
        (option, value): (&str, &str),
    ) -> Result<(), Error> {
        for (player, given) in players.iter_mut().zip(given) {
            if !self.lacking.get(option).is_some_and(|lacking| lacking.contains(given)) {
                let mut options = Options::parse(player).map_err(Error::input)?;
                options.set(option, value).map_err(Error::input)?;
                *player = options.to_string();
            }
        }
        Ok(())
    }

    fn rules_named(&self, name: &str) -> Result<Rules, Error> {
        let rules = Rules::preset(name).or_else(|| Some(self.rule_files.get(name)?.0.clone()));
        rules.ok_or_else(|| bad_input!("the rules {name:?} are not stored with the sweep"))
    }
}

fn parsed<T: FromStr<Err: Display>>(value: &str) -> Result<Option<T>, Error> {
    value.parse().map(Some).map_err(Error::input)
}
