use gunnery_engine::Rules;
use gunnery_strategies::{Placement, Registry};

use crate::{
    Dealing, Error, Experiment,
    arena::{Conditions, Player},
    input,
};

// The flags that, with the rules and the players, fix every game.
#[derive(clap::Args, Default)]
pub(crate) struct GameArgs {
    /// Any 64-bit number; the same seed gives the same games [default: 1; with --entrants, a secret one]
    #[arg(long, value_name = "N", value_parser = crate::input::parse_seed, allow_negative_numbers = true)]
    pub(super) seed: Option<u64>,
    /// How fleets are hidden, unless a player says otherwise [default: uniform]
    #[arg(long, value_name = "NAME")]
    pub(super) placement: Option<String>,
    /// Group games into matches of N, within which players may remember earlier games [default: 1]
    #[arg(long, value_name = "N", value_parser = input::parse_count, allow_negative_numbers = true)]
    match_length: Option<u64>,
}

impl GameArgs {
    /// Overrides the settings for which a flag was given.
    pub(crate) fn apply(&self, mut experiment: Experiment) -> Experiment {
        experiment.seed = self.seed.unwrap_or(experiment.seed);
        experiment.placement = self.placement.clone().unwrap_or(experiment.placement);
        experiment.match_length = self.match_length.unwrap_or(experiment.match_length);
        experiment
    }

    /// The conditions of single games, in which a fault is not forfeited.
    pub(crate) fn conditions(
        &self,
        rules: Rules,
        dealing: Option<Dealing>,
        is_duel: bool,
    ) -> Result<Conditions, Error> {
        let usual = if is_duel { Experiment::tournament(["random"; 2]) } else { Experiment::run(["random"]) };
        let mut experiment = self.apply(usual).rules(rules);
        experiment.dealing = dealing;
        experiment.check().map(|()| experiment.conditions())
    }

    /// Builds the placement.
    pub(crate) fn placement(&self, registry: &Registry, rules: &Rules) -> Result<Placement, Error> {
        registry.placement(&self.settings().placement, rules).map_err(Error::input)
    }

    /// Builds `STRATEGY@PLACEMENT`, or `STRATEGY` with the placement of the flag.
    pub(crate) fn player(&self, text: &str, registry: &Registry, rules: &Rules) -> Result<Player, Error> {
        Player::build(text, &self.placement(registry, rules)?, registry, rules)
    }

    fn settings(&self) -> Experiment {
        self.apply(Experiment::run(["random"]))
    }
}
