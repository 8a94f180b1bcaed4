//! What tells one study from another.

use std::collections::HashSet;

use gunnery_strategies::Order;

use super::{Procedure, Study, held_out::tested_order};
use crate::{
    Error,
    experiment::{Identity, first_difference},
};

impl Study {
    /// The first setting that makes these two different studies. The shard does not, nor do games that can grow.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let identity = |it: &Self| [it.procedure_identity(), it.experiment.identity()].concat();
        first_difference(identity(self), identity(other)).or_else(|| {
            match (&self.procedure, &other.procedure) {
                (Procedure::Sweep(own), Procedure::Sweep(other)) => own.difference_behind_values(other),
                _ => None,
            }
        })
    }

    /// A digest of the settings that a search's choices depend on.
    pub(crate) fn search_fingerprint(&self) -> Option<u32> {
        let digest = || {
            let values = self.procedure_identity().into_iter().map(|(_, value)| value + "\n");
            crc32fast::hash(
                values.chain([self.experiment.fingerprint().to_string()]).collect::<String>().as_bytes(),
            )
        };
        self.is_search().then(digest)
    }

    fn procedure_identity(&self) -> Identity {
        let run = &self.experiment;
        let is_tested =
            matches!(self.procedure, Procedure::Tune(_) | Procedure::Train(_)) && !run.fleets.is_empty();
        let mut identity = vec![
            ("command", self.command().to_string()),
            ("games", if self.is_search() { run.games.to_string() } else { String::new() }),
            ("vary", self.varied().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")),
            ("order", if is_tested { tested_order(run) } else { Order::File }.to_string()),
        ];
        if let Procedure::Train(start) = self.procedure {
            identity.push(("start", start.to_string()));
        }
        identity
    }

    /// Whether the two ask for the same games, and as many.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.experiment.games == other.experiment.games && self.difference(other).is_none()
    }

    /// Why another study cannot go on from this one's trials. It can if it is the same, or a larger sweep.
    pub(crate) fn obstacle_to(&self, next: &Self) -> Result<Option<String>, Error> {
        let part = |it: &Self| match it.experiment.shard {
            Some(shard) => format!("shard {shard} of {} games", it.experiment.games),
            None => "a whole run".to_owned(),
        };
        let other_part =
            (part(self) != part(next)).then(|| format!("it is {}, not {}", part(self), part(next)));
        let Some(difference) = self.difference(next) else { return Ok(other_part) };
        let are_sweeps = [self, next].iter().all(|it| matches!(it.procedure, Procedure::Sweep(_)));
        if !are_sweeps || self.experiment.is_part() || other_part.is_some() {
            return Ok(Some(difference));
        }
        let (own, next) = (self.fixed_trials()?, next.fixed_trials()?);
        let kept: HashSet<_> = next.iter().map(|trial| trial.key()).collect();
        let is_within = own.iter().all(|trial| kept.contains(&trial.key()));
        Ok((!is_within).then(|| format!("{difference}; a sweep can only gain values or games")))
    }
}
