//! A few games that show how an outside player plays. They are the same for every seed, and give none of its fleets away.

use std::{ops::Range, slice};

use gunnery_strategies::{Placement, Strategy};

use super::Plan;
use crate::{
    Error,
    arena::{Conditions, Player, Solos},
};

/// The trial games of a strategy, and of a placement, whose games say much less.
const SHOOTING_GAMES: u64 = 4;
const HIDING_GAMES: u64 = 16;
/// Any seed that nobody would choose for a run.
const SEED: u64 = 0x7472_6961_6c73_2121;

/// One half of an outside player, and a built-in opponent.
pub(super) struct TrialGames {
    /// Its canonical name, which for a placement follows an `@`.
    pub(super) name: String,
    /// The digest of its code, if it has given one.
    pub(super) code_digest: Option<u64>,
    /// Whether the player could not start, and need not be waited for again.
    pub(super) is_disqualified: bool,
    conditions: Conditions,
    strategy: Strategy,
    placement: Placement,
    games: u64,
}

impl TrialGames {
    /// Those of each bot and plug-in of a plan.
    pub(super) fn of(Plan { experiment, players, registry, .. }: &Plan) -> Result<Vec<Self>, Error> {
        let (rules, mut all) = (&experiment.rules, Vec::<Self>::new());
        // It is ready at once under any rules, which `uniform` is not.
        let mut fleets: Option<Placement> = None;
        for Player { strategy, placement, label, .. } in players {
            let trial = |name, code_digest, (strategy, placement), games| Self {
                name,
                code_digest,
                is_disqualified: experiment.disqualified().any(|(out, _)| out == label),
                conditions: Conditions {
                    match_length: experiment.match_length.min(games),
                    keeps_shots: true,
                    simd: experiment.resources.simd,
                    ..Conditions::new(rules, SEED)
                },
                strategy,
                placement,
                games,
            };
            if !strategy.is_built_in() {
                let known = fleets.take().map_or_else(|| registry.placement("sequential", rules), Ok);
                let both = (strategy.clone(), fleets.insert(known.map_err(Error::input)?).clone());
                all.push(trial(
                    strategy.canonical_name().to_owned(),
                    strategy.code_digest(),
                    both,
                    SHOOTING_GAMES,
                ));
            }
            if !placement.is_built_in() && !placement.name().starts_with("file:") {
                let both = (registry.strategy("parity", rules).map_err(Error::input)?, placement.clone());
                let name = format!("@{}", placement.canonical_name());
                all.push(trial(name, placement.code_digest(), both, HIDING_GAMES));
            }
        }
        all.sort_by(|one, other| one.name.cmp(&other.name));
        all.dedup_by(|one, other| one.name == other.name);
        Ok(all)
    }

    /// Starts the player afresh, and returns a digest of every shot and fleet.
    pub(super) fn play(&self, after_another_match: bool) -> Result<u32, Error> {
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
        for (history, fleet) in series.histories.iter().zip(fleets.iter()) {
            let ships = fleet.places().iter().flat_map(|place| match place.is_line() {
                true => vec![place.start(), place.end()],
                false => place.cells_from_head().collect(),
            });
            for cell in ships.chain(history.shots().iter().map(|shot| shot.cell())) {
                hasher.update(&[cell.row() as u8, cell.column() as u8]);
            }
        }
    }
    Ok(hasher.finalize())
}
