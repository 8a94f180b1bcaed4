//! Knows an outside player by how it plays, since its files, imports or compiled code cannot be listed.

use std::{collections::BTreeMap, ops::Range, slice};

use gunnery_strategies::{Placement, Strategy};
use serde::{Deserialize, Serialize};

use super::Plan;
use crate::{
    Error,
    arena::{Conditions, Player, Solos},
};

/// The trial games of a strategy, and of a placement, whose games say much less.
const SHOOTING_GAMES: u64 = 4;
const HIDING_GAMES: u64 = 16;

/// For each bot or plug-in, a digest of every shot and fleet in the same few trial games; `None` if it played
/// them in two ways. A placement's name starts with `@`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Digests(pub(crate) BTreeMap<String, Option<u32>>);

impl Digests {
    /// Plays each outside player's trial games twice, starting it afresh each time.
    ///
    /// # Errors
    /// [`Error::Failed`] if a player cannot start, and [`Error::Interrupted`] if the token in scope is requested.
    pub fn of(plan: &Plan) -> Result<Self, Error> {
        let digest = |(name, pairing): (String, TestPairing)| {
            if pairing.is_disqualified {
                return Ok::<_, Error>((name, Some(0)));
            }
            let (first, second) = (pairing.play(false)?, pairing.play(false)?);
            Ok((name, (first == second).then_some(first)))
        };
        let play = || {
            let mut digests = Self::default();
            for pairing in test_pairings(plan)? {
                digests.0.extend([digest(pairing)?]);
            }
            Ok(digests)
        };
        match &plan.experiment.bot_options.log {
            // The log is of the run's own games, but must show why a bot could not start.
            Some(log) => log.leaving_out(play).or_else(|_| play()),
            None => play(),
        }
    }

    /// Whether there is no outside player.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The players that played otherwise for an earlier digest, in words.
    pub fn changed_since(&self, earlier: &Self) -> Vec<String> {
        self.named(|name, now| earlier.0.get(name).is_some_and(|then| then.is_some() && *then != now))
    }

    /// A note for each player whose change an earlier digest could not show.
    pub fn doubts_since(&self, earlier: &Self) -> Vec<String> {
        let note = |name, why| {
            format!(
                "note: nothing shows that {name} is unchanged, since {why}; if it was edited, pass --force"
            )
        };
        let unknown = self.named(|name, _| !earlier.0.contains_key(name));
        let erratic = self.named(|name, _| earlier.0.get(name) == Some(&None));
        let unknown = unknown.into_iter().map(|name| note(name, "the folder stores no trial games of it"));
        unknown.chain(erratic.into_iter().map(|name| note(name, "it does not repeat itself"))).collect()
    }

    /// Without the two halves of some players.
    pub(crate) fn without<'a>(&self, players: impl Iterator<Item = &'a Player>) -> Self {
        let mut rest = self.clone();
        for Player { strategy, placement, .. } in players {
            rest.0.remove(strategy.canonical_name());
            rest.0.remove(&format!("@{}", placement.canonical_name()));
        }
        rest
    }

    pub(crate) fn named(&self, wanted: impl Fn(&str, Option<u32>) -> bool) -> Vec<String> {
        let names = self.0.iter().filter(|&(name, &digest)| wanted(name, digest)).map(|(name, _)| name);
        // A bot that both shoots and hides is named once.
        let names: Vec<_> = names.collect();
        let is_repeat =
            |name: &str| name.strip_prefix('@').is_some_and(|bot| names.iter().any(|&other| other == bot));
        names
            .iter()
            .copied()
            .filter(|name| !is_repeat(name))
            .map(|name| name.strip_prefix('@').map_or(name.clone(), |name| format!("the placement {name}")))
            .collect()
    }

    /// Whether every player also plays the same after another match, as it must for any single game to repeat.
    pub(crate) fn hold_after_other_games(&self, plan: &Plan) -> Result<bool, Error> {
        for (name, pairing) in
            test_pairings(plan)?.into_iter().filter(|(_, pairing)| !pairing.is_disqualified)
        {
            if self.0.get(&name) != Some(&Some(pairing.play(true)?)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// An outside player and a built-in one.
struct TestPairing {
    conditions: Conditions,
    strategy: Strategy,
    placement: Placement,
    games: u64,
    /// Whether the player could not start, and need not be waited for again.
    is_disqualified: bool,
}

fn test_pairings(
    Plan { experiment, players, registry, .. }: &Plan,
) -> Result<BTreeMap<String, TestPairing>, Error> {
    let (rules, mut test_pairings) = (&experiment.rules, BTreeMap::new());
    let is_own = |placement: &Placement| placement.is_built_in() || placement.name().starts_with("file:");
    let pairing = |strategy, placement, games, is_disqualified| {
        let match_length = experiment.match_length.min(games);
        let conditions = Conditions { match_length, keeps_shots: true, ..experiment.conditions() };
        TestPairing {
            conditions: Conditions { forfeit: false, ..conditions },
            strategy,
            placement,
            games,
            is_disqualified,
        }
    };
    let mut fleets: Option<Placement> = None;
    for (player, label) in players.iter().zip(experiment.labels()) {
        let is_out = experiment.disqualified.contains_key(&label);
        if !player.strategy.is_built_in() {
            let usual = || {
                let own = registry.placement(&experiment.placement, rules).ok().filter(is_own);
                own.map_or_else(|| registry.placement("uniform", rules), Ok).map_err(Error::input)
            };
            let known = fleets.take().map_or_else(usual, Ok)?;
            let fleets = fleets.insert(known).clone();
            let name = player.strategy.canonical_name().to_owned();
            test_pairings.insert(name, pairing(player.strategy.clone(), fleets, SHOOTING_GAMES, is_out));
        }
        if !is_own(&player.placement) {
            let shots = registry.strategy("parity", rules).map_err(Error::input)?;
            let name = format!("@{}", player.placement.canonical_name());
            test_pairings.insert(name, pairing(shots, player.placement.clone(), HIDING_GAMES, is_out));
        }
    }
    Ok(test_pairings)
}

impl TestPairing {
    fn play(&self, after_another_match: bool) -> Result<u32, Error> {
        let mut solos = Solos::new(&self.conditions, slice::from_ref(&self.strategy), &self.placement)?;
        if after_another_match {
            let next_match = self.games.next_multiple_of(self.conditions.match_length);
            digest(&mut solos, next_match..next_match + 1)?;
        }
        digest(&mut solos, 0..self.games)
    }
}

/// A fault ends the games and is part of the digest: the run itself decides what to do about it.
fn digest(solos: &mut Solos, games: Range<u64>) -> Result<u32, Error> {
    let mut hasher = crc32fast::Hasher::new();
    match solos.play(games) {
        Err(fault) if fault.is_interruption() => return Err(Error::Interrupted),
        played => {
            hasher.update(&played.err().and_then(|fault| fault.game).map_or(0, |game| game + 1).to_le_bytes())
        }
    }
    for (series, fleets) in solos.series() {
        for (history, fleet) in series.histories.iter().zip(fleets.places()) {
            let ships = fleet.iter().flat_map(|place| [place.start(), place.end()]);
            for cell in ships.chain(history.shots().iter().map(|shot| shot.cell())) {
                hasher.update(&[cell.row() as u8, cell.column() as u8]);
            }
        }
    }
    Ok(hasher.finalize())
}
