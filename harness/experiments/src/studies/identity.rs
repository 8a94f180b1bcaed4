//! What tells one study from another, and the command that plays it again.

use std::{collections::HashSet, path::Path};

use gunnery_strategies::Order;

use super::{Study, StudyKind, sweep};
use crate::{Error, Experiment, shell_line};

impl Study {
    /// The first setting that makes these two different studies. The shard is left for the caller to compare.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let differs = |what: &str, own: String, others: String| {
            (own != others).then(|| match own.len() + others.len() {
                ..200 => format!("its {what} setting is {own:?}, not {others:?}"),
                _ => format!("its {what} setting differs"),
            })
        };
        let (own, others) = (&self.experiment, &other.experiment);
        differs("command", self.kind.to_string(), other.kind.to_string())
            .or_else(|| own.difference(others))
            .or_else(|| differs("order", self.tested_order().to_string(), other.tested_order().to_string()))
            .or_else(|| differs("games", own.games.to_string(), others.games.to_string()))
            .or_else(|| differs("vary", self.varied().join(" "), other.varied().join(" ")))
            .or_else(|| (self.rule_files != other.rule_files).then(|| "a rules file has changed".to_owned()))
            .or_else(|| {
                (self.lacking != other.lacking).then(|| "its strategies had other options".to_owned())
            })
    }

    /// The order in which `tune` takes the fleets of a file for its test.
    pub(super) fn tested_order(&self) -> Order {
        let experiment = &self.experiment;
        let is_tested = self.kind == StudyKind::Tune && !experiment.fleets.is_empty();
        let usual = if is_tested { experiment.order.unwrap_or(Order::Shuffled) } else { Order::File };
        experiment.named_order().unwrap_or(usual)
    }

    /// Why this study cannot be replaced by another without loss, unless the other is the same or a larger sweep.
    pub(crate) fn obstacle_to(&self, next: &Self) -> Result<Option<String>, Error> {
        let shard =
            |it: &Self| it.experiment.shard.map_or("whole".to_owned(), |shard| format!("shard {shard}"));
        if shard(self) != shard(next) {
            return Ok(Some(format!("it is {}, not {}", shard(self), shard(next))));
        }
        let Some(difference) = self.difference(next) else { return Ok(None) };
        let are_sweeps = [self.kind, next.kind] == [StudyKind::Sweep; 2];
        if !are_sweeps || self.experiment.is_part() || self.experiment.games > next.experiment.games {
            return Ok(Some(difference));
        }
        let identify =
            |point: &sweep::Point| (point.trial.name.clone(), point.trial.experiment.fingerprint());
        let kept: HashSet<_> = sweep::points(next)?.iter().map(identify).collect();
        let is_within = sweep::points(self)?.iter().all(|point| kept.contains(&identify(point)));
        Ok((!is_within).then(|| format!("{difference}; a sweep can only gain values or games")))
    }

    /// The experiments by whose trial games its outside players are known: one for each placement.
    pub(crate) fn probed_trials(&self) -> Result<Vec<Experiment>, Error> {
        if self.kind != StudyKind::Sweep {
            return Ok(vec![self.experiment.clone()]);
        }
        // Every shard has the same ones, so that they can be compared.
        let whole =
            Self { experiment: Experiment { shard: None, ..self.experiment.clone() }, ..self.clone() };
        let (mut placements, points) = (HashSet::new(), sweep::points(&whole)?);
        let experiments = points.into_iter().map(|point| point.trial.experiment);
        Ok(experiments.filter(|it| placements.insert(it.placement.clone())).collect())
    }

    /// The most games that it plays, by all strategies together.
    pub(crate) fn most_games(&self) -> u64 {
        let runs = if self.kind == StudyKind::Sweep { sweep::own_points(self).count() } else { 1 };
        self.experiment.games.saturating_mul((runs * self.experiment.players.len()) as u64)
    }

    /// The value of each `--vary`.
    pub(crate) fn varied(&self) -> Vec<String> {
        self.vary.iter().map(ToString::to_string).collect()
    }

    /// The command that plays this study. `manifest` is its `run.toml`, for what flags cannot say.
    pub fn command(&self, manifest: &Path) -> String {
        let run = self.experiment.command(manifest);
        let mut words = shlex::split(&run).expect("a command is quoted as a shell needs it");
        words[1] = self.kind.to_string();
        if !self.rule_files.is_empty() {
            words.truncate(2);
            words.extend(["--config".to_owned(), manifest.display().to_string()]);
            words.extend((!self.experiment.bots.is_empty()).then(|| "--allow-bots".to_owned()));
        } else if words[2] != "--config" {
            let is_plain = self.kind == StudyKind::Tune && !self.experiment.luck_adjusted;
            words.extend(is_plain.then(|| "--luck-adjusted=false".to_owned()));
            words.extend(self.varied().into_iter().flat_map(|vary| ["--vary".to_owned(), vary]));
        }
        shell_line(words)
    }
}
