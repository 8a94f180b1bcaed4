//! The built-in strategies and placements, under one set of rules.

use std::collections::{BTreeMap, btree_map::Entry};

use gunnery_engine::{Answers, Attack, Fleet, History, Key, Keys, Purpose, Rules, Stream, Touching, Turns};
use gunnery_experiments::Hide;
use gunnery_strategies::{NamedPrior, OptionSpec, Options, Order, Placement, Registry, Strategy, Teacher};
use serde_json::{Value, json};

use crate::{Result, Watch, board::indices};

/// The games of seed 1 that make a signature.
const SIGNATURE_GAMES: u64 = 100;

pub(crate) struct Players {
    pub(crate) rules: Rules,
    registry: Registry,
    has_prior: bool,
    /// Some take seconds to build.
    strategies: BTreeMap<String, Strategy>,
    placements: BTreeMap<String, Placement>,
    teachers: BTreeMap<String, Teacher>,
}

impl Players {
    pub(crate) fn new(rules: &Rules, prior: Option<&NamedPrior>) -> Self {
        let registry = match prior.map(NamedPrior::to_text) {
            Some(text) => Registry::new().with_file_reader(move |_, _, _, _| Ok(text.clone())),
            None => Registry::new(),
        };
        let (strategies, placements, teachers) = Default::default();
        Self { rules: rules.clone(), registry, has_prior: prior.is_some(), strategies, placements, teachers }
    }

    pub(crate) fn catalogue(&self) -> Value {
        let player = |(name, about)| json!({ "name": name, "about": about });
        let needs_a_file =
            |name| self.registry.placement_options(name).is_ok_and(|it| it.contains(&OptionSpec::prior()));
        let setting = |name: &str, about: &str| json!({ "name": name, "about": about });
        json!({
            "presets": Rules::PRESETS,
            "strategies": self.registry.strategies().map(player).collect::<Vec<_>>(),
            "placements": self.registry.placements().filter(|&(name, _)| !needs_a_file(name)).map(player).collect::<Vec<_>>(),
            "touching": Touching::ALL.iter().map(|it| setting(it.name(), it.meaning())).collect::<Vec<_>>(),
            "answers": Answers::ALL.iter().map(|it| setting(it.name(), it.meaning())).collect::<Vec<_>>(),
            "turns": Turns::ALL.iter().map(|it| setting(it.name(), it.meaning())).collect::<Vec<_>>(),
        })
    }

    pub(crate) fn strategy(&mut self, name: &str) -> Result<Strategy> {
        Ok(known(&mut self.strategies, name, || Ok(self.registry.strategy(name, &self.rules)?))?.clone())
    }

    pub(crate) fn placement(&mut self, name: &str) -> Result<Placement> {
        Ok(known(&mut self.placements, name, || Ok(self.registry.placement(name, &self.rules)?))?.clone())
    }

    pub(crate) fn hide(&mut self, placement: &str, seed: u32) -> Result<Fleet> {
        Ok(Hide::draw(&self.placement(placement)?, &self.rules, (seed.into(), Order::File), 1)?
            .swap_remove(0))
    }

    /// A strategy's next volley, and whether it knows of the prior.
    pub(crate) fn advice(&mut self, name: &str, history: &History, size: usize) -> Result<Value> {
        let options = Options::parse(name)?;
        let uses_prior =
            self.has_prior && self.registry.strategy_options(options.name())?.contains(&OptionSpec::prior());
        let separator = if options.given().next().is_some() { ',' } else { ':' };
        let name = if uses_prior { &format!("{options}{separator}prior=given") } else { name };
        let strategy = self.strategy(name)?;
        let teacher = known(&mut self.teachers, name, || Ok(Teacher::new(&strategy, &self.rules)?))?;
        let (mut cells, mut stream) =
            (Vec::new(), Stream::new(key(Purpose::Shots(0), history.shots().len() as u64)));
        while cells.len() < size
            && let Some(cell) = teacher.choose(history, &cells, &mut stream)
        {
            cells.push(cell);
        }
        Ok(json!({ "cells": indices(self.rules.board(), cells), "usesPrior": uses_prior }))
    }

    /// The total shots that `gunnery bench` prints as a strategy's signature.
    pub(crate) fn signature(&mut self, name: &str, watch: Watch<'_>) -> Result<usize> {
        let (strategy, uniform) = (self.strategy(name)?, self.placement("uniform")?);
        let fleets = Hide::draw(&uniform, &self.rules, (1, Order::File), SIGNATURE_GAMES)?;
        let (mut attack, mut shots) = (Attack::new(&self.rules, strategy.gunner(&self.rules)?), 0);
        for (game, fleet) in (0..).zip(&fleets) {
            watch("playing games", game as f64 / SIGNATURE_GAMES as f64);
            attack.parts().0.begin_match()?;
            attack.begin(fleet, key(Purpose::Shots(0), game))?;
            shots += usize::from(attack.finish()?.shots);
        }
        Ok(shots)
    }
}

fn key(purpose: Purpose, number: u64) -> Key {
    Keys::new(1, purpose, number).next_key()
}

fn known<'a, T>(
    all: &'a mut BTreeMap<String, T>,
    name: &str,
    make: impl FnOnce() -> Result<T>,
) -> Result<&'a mut T> {
    Ok(match all.entry(name.to_owned()) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => new.insert(make()?),
    })
}
