//! Knows an outside player by its code and by its play, so that games of an edited one are never mixed with its old ones.

use std::collections::{BTreeMap, BTreeSet};

use gunnery_strategies::Options;
use serde::{Deserialize, Serialize};

use super::{
    Plan,
    code::{Code, Snapshot},
    trial_games::TrialGames,
};
use crate::{Error, arena::Player, bot::Bot, cancel, text::printable};

/// The fingerprint of each bot, plug-in or Python player, by name. A placement's name starts with `@`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Digests(BTreeMap<String, Fingerprint>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Fingerprint {
    /// Of its trial games, unless it played them in two ways.
    play: Option<u32>,
    code: Code,
}

impl Digests {
    /// Those of players of whom only the names are known.
    pub(crate) fn unknown(names: impl Iterator<Item = String>) -> Self {
        Self(names.map(|name| (name, Fingerprint::default())).collect())
    }

    /// Reads each outside player's code, and plays its trial games twice.
    pub(crate) fn of(plan: &Plan) -> Result<Self, Error> {
        let all = TrialGames::of(plan)?;
        let take = || -> Result<_, Error> {
            all.iter().map(|games| Ok((games.name.clone(), Fingerprint::take(plan, games)?))).collect()
        };
        let taken = match &plan.experiment.resources.bots.log {
            // The log is of the run's own games, but must show why a bot could not start.
            Some(log) => log.leaving_out(take).or_else(|_| take()),
            None => take(),
        };
        taken.map(Self)
    }

    /// Whether there is no outside player.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the players of another plan.
    pub(crate) fn add(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// Leaves out the files that the bots have since been seen to write.
    pub(crate) fn notice_logs(&mut self) {
        self.0.values_mut().for_each(|it| it.code.notice_logs());
    }

    /// Why some of these players cannot be taken for the earlier ones, as in "mine has changed".
    pub(crate) fn change_since(&self, earlier: &Self) -> Option<String> {
        let then = |name: &String| earlier.0.get(name).filter(|it| it.code.is_known());
        let edit = |name: &String, now: &Fingerprint| {
            let then = then(name).filter(|_| now.code.is_known())?;
            let plays_otherwise = now.play.zip(then.play).is_some_and(|(now, then)| now != then);
            now.code
                .edit_since(&then.code)
                .or(plays_otherwise.then_some("its trial games"))
                .map(printable)
                .map(String::from)
        };
        let parts: BTreeSet<_> = self.0.iter().filter_map(|(name, now)| edit(name, now)).collect();
        let parts = parts.into_iter().collect::<Vec<_>>().join(", ");
        match &self.named(|name, now| edit(name, now).is_some())[..] {
            [] => {
                let doubtful =
                    self.named(|name, now| then(name).is_none() || !now.code.is_known()).join(" or ");
                (!doubtful.is_empty()).then(|| format!("nothing shows that {doubtful} has stayed the same"))
            }
            [only] => Some(format!("{only} has changed ({parts})")),
            several => Some(format!("{} have changed ({parts})", several.join(" and "))),
        }
    }

    /// Whether a later run can tell that every player is unchanged.
    pub(crate) fn are_known(&self) -> bool {
        self.0.values().all(|it| it.code.is_known())
    }

    /// Those of some players.
    pub(crate) fn only<'a>(&self, players: impl Iterator<Item = &'a Player>) -> Self {
        let halves = |Player { strategy, placement, .. }: &Player| {
            [strategy.canonical_name().to_owned(), format!("@{}", placement.canonical_name())]
        };
        Self(
            players
                .flat_map(halves)
                .filter_map(|name| Some((name.clone(), self.0.get(&name)?.clone())))
                .collect(),
        )
    }

    /// Every player, in words.
    pub(crate) fn names(&self) -> Vec<String> {
        self.named(|_, _| true)
    }

    fn named(&self, wanted: impl Fn(&String, &Fingerprint) -> bool) -> Vec<String> {
        let names: Vec<_> =
            self.0.iter().filter(|(name, it)| wanted(name, it)).map(|(name, _)| name.as_str()).collect();
        // A bot that both shoots and hides is named once.
        let in_words = |name: &&str| match name.strip_prefix('@') {
            Some(placement) => (!names.contains(&placement)).then(|| format!("the placement {placement}")),
            None => Some((*name).to_owned()),
        };
        names.iter().filter_map(in_words).collect()
    }

    /// Whether every player also plays the same after another match, as it must for any single game to repeat.
    pub(crate) fn hold_after_other_games(&self, plan: &Plan) -> Result<bool, Error> {
        for games in TrialGames::of(plan)?.iter().filter(|games| !games.is_disqualified) {
            if self.0.get(&games.name).and_then(|it| it.play) != Some(games.play(true)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Fingerprint {
    fn take(plan: &Plan, games: &TrialGames) -> Result<Self, Error> {
        let play = || if games.is_disqualified { Ok(0) } else { games.play(false) };
        let (first, snapshot, second) = (play()?, bot_named(plan, &games.name).map(Snapshot::of), play()?);
        let code =
            snapshot.map_or_else(|| Code::in_process(games.code_digest), |it| it.code(first == second));
        if cancel::requested() {
            return Err(Error::Interrupted);
        }
        Ok(Self { play: (first == second).then_some(first), code })
    }
}

/// The bot behind a strategy or placement, with its options in its command.
fn bot_named(plan: &Plan, name: &str) -> Option<Bot> {
    let mut options = Options::parse(name.trim_start_matches('@')).ok()?;
    plan.bots.get(options.name())?.with_options(&mut options).ok()
}
