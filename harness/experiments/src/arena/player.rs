use gunnery_engine::{Fault, Rules};
use gunnery_strategies::{LockstepPlayer, Placement, Registry, Simd, Strategy};

use super::{Conditions, guard};
use crate::{Error, experiment::without_folders};

/// A strategy and a placement that duel under one name.
#[derive(Clone, Debug)]
pub struct Player {
    /// `STRATEGY` or `STRATEGY@PLACEMENT`.
    pub name: String,
    /// Its name in tables, which tells two players of one name apart.
    pub label: String,
    /// How it shoots.
    pub strategy: Strategy,
    /// How it hides.
    pub placement: Placement,
}

impl Player {
    /// Builds `STRATEGY@PLACEMENT`, or `STRATEGY` with the `usual` placement.
    pub fn build(text: &str, usual: &Placement, registry: &Registry, rules: &Rules) -> Result<Self, Error> {
        let (shooting, hiding) =
            text.split_once('@').map_or((text, None), |(left, right)| (left, Some(right)));
        let placement =
            hiding.map(|text| registry.placement(text, rules)).transpose().map_err(Error::input)?;
        let strategy = registry.strategy(shooting, rules).map_err(Error::input)?;
        let name = match &placement {
            Some(placement) => format!("{}@{}", strategy.name(), placement.name()),
            None => strategy.name().to_owned(),
        };
        Ok(Self {
            label: without_folders(&name),
            name,
            strategy,
            placement: placement.unwrap_or_else(|| usual.clone()),
        })
    }

    /// Starts both its halves, as for a match, and lets them go again.
    pub(crate) fn try_to_start(&self, rules: &Rules) -> Result<(), Fault> {
        guard::gunner(&self.strategy, rules).map_err(|it| it.fault)?.begin_match()?;
        guard::placer(&self.placement, rules).map_err(|it| it.fault)?.begin_match()
    }

    /// Whether its strategy can be played bit-sliced.
    pub(crate) fn has_lockstep_form(&self, rules: &Rules) -> bool {
        LockstepPlayer::new(rules, &[&self.strategy], Simd::OFF).is_some()
    }

    /// Whether either of its halves is a bot.
    pub(crate) fn is_external(&self) -> bool {
        self.strategy.is_external() || self.placement.is_external()
    }

    /// Whether its games in a duel can be worked out apart from its opponent's.
    pub(super) fn is_independent(&self, conditions: &Conditions) -> bool {
        !self.is_external()
            && !conditions.uses_memory(self.strategy.remembers() || self.placement.remembers())
    }
}
