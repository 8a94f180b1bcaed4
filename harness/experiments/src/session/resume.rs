//! Decides which of a folder's games to build on. The settings may match, and the players behind the names not.

use super::{Session, destination::Obstacle};
use crate::{
    Error,
    execute::{Digests, Plan, SpotCheck},
    store::{Folder, StoredGames},
};

/// The samples of saved games that outside players play again before those are built on.
const SAMPLES: usize = 8;

impl Session<'_> {
    pub(super) fn games_to_keep(
        &self,
        folder: &Folder,
        plan: &Plan,
        digests: &Digests,
    ) -> Result<Option<StoredGames>, Obstacle> {
        let is_done = |earlier: &StoredGames| earlier.checkpoint.ledger.is_finished(plan.experiment());
        let own = match folder.earlier(plan) {
            Err(Error::Interrupted) => return Err(Error::Interrupted.into()),
            Ok(Some(earlier)) if self.force && is_done(&earlier) => {
                self.check_replaceable(&earlier.checkpoint.digests, digests).map(|()| Ok(None))?
            }
            own => own,
        };
        let is_finished = matches!(&own, Ok(Some(earlier)) if earlier.is_finished);
        let earlier = match (folder.earlier_successor(plan)?.filter(|_| !is_finished), own) {
            (Some(earlier), _) | (None, Ok(Some(earlier))) => earlier,
            (None, Err(error)) if !self.force => return Err(Folder::refusal(error).into()),
            (None, _) => return Ok(None),
        };
        let StoredGames { plan, checkpoint, .. } = &earlier;
        // Built-in players change only with the program's version, which one sample is likely to show.
        let spot_check =
            || SpotCheck::of_samples(plan, &checkpoint.ledger, if digests.is_empty() { 1 } else { SAMPLES });
        let is_kept = checkpoint.ledger.count() == 0
            || self.trusts(plan, [&checkpoint.digests, digests], spot_check)?;
        Ok(is_kept.then_some(earlier))
    }

    /// Without a folder's name, `--force` replaces the games of these players, and not those of their old selves.
    pub(super) fn check_replaceable(&self, earlier: &Digests, now: &Digests) -> Result<(), Obstacle> {
        let change = now.change_since(earlier).filter(|_| self.chooses_folder() && !self.same_players);
        change.map(Obstacle::ChangedPlayers).map_or(Ok(()), Err)
    }

    /// Whether to build on the games of some earlier players, by the digests then and now and some games played again.
    /// If not, they are an obstacle, unless `--force` gives them up.
    pub(super) fn trusts(
        &self,
        plan: &Plan,
        [earlier, now]: [&Digests; 2],
        spot_check: impl FnOnce() -> Result<SpotCheck, Error>,
    ) -> Result<bool, Obstacle> {
        if self.same_players {
            return Ok(true);
        }
        let change = match now.change_since(earlier) {
            Some(change) => Some(change),
            None => match spot_check()? {
                // The games of a player that does not repeat itself show nothing, and its code is the same.
                SpotCheck::Differs(game) if now.hold_after_other_games(plan)? => {
                    Some(plays_otherwise(game, plan, now))
                }
                _ => None,
            },
        };
        match change {
            Some(change) if !self.force || self.chooses_folder() => Err(Obstacle::ChangedPlayers(change)),
            change => Ok(change.is_none()),
        }
    }
}

fn plays_otherwise(game: u64, plan: &Plan, digests: &Digests) -> String {
    let who = if digests.is_empty() { "a player".to_owned() } else { digests.names().join(" or ") };
    let could_time_out = plan.experiment().forfeit && !plan.experiment().bots.is_empty();
    let or_else = if could_time_out { ", or meets its time limit otherwise," } else { "" };
    format!("game {game} no longer plays as it did, so {who} has changed{or_else}")
}
