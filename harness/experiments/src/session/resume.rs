//! Decides which of a folder's games to build on. The settings may match, and the players behind the names not.

use std::time::Duration;

use super::{Event, Session};
use crate::{
    Error, Mode,
    execute::{Digests, Plan, SpotCheck},
    store::{Folder, StoredGames},
};

/// How long saved games are played again before they are built on.
pub(super) const SPOT_CHECK: Duration = Duration::from_millis(20);

impl Session<'_> {
    pub(super) fn games_to_keep(
        &mut self,
        folder: &Folder,
        plan: &Plan,
        digests: &Digests,
    ) -> Result<Option<StoredGames>, Error> {
        let own = match folder.earlier(plan) {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Ok(Some(earlier)) if self.force && earlier.checkpoint.ledger.is_finished(plan.experiment()) => {
                Ok(None)
            }
            own => own,
        };
        let is_finished = matches!(&own, Ok(Some(earlier)) if earlier.is_finished);
        let earlier = match (folder.earlier_successor(plan).filter(|_| !is_finished), own) {
            (Some(earlier), _) | (None, Ok(Some(earlier))) => earlier,
            (None, Err(error)) if !self.force => return Err(Folder::refusal(error)),
            (None, _) => return Ok(None),
        };
        match self.change(&earlier, digests)? {
            Some(change) if !self.force => Err(changed_players(&change, folder, plan.experiment().mode)),
            change => Ok(change.is_none().then_some(earlier)),
        }
    }

    /// What shows that a player is not the one that played some earlier games, if anything does.
    fn change(
        &mut self,
        StoredGames { plan, checkpoint, .. }: &StoredGames,
        digests: &Digests,
    ) -> Result<Option<String>, Error> {
        if self.same_players || checkpoint.ledger.count() == 0 {
            return Ok(None);
        }
        let spot_check = || SpotCheck::run(plan, &checkpoint.ledger, SPOT_CHECK);
        self.change_since(plan, [&checkpoint.digests, digests], spot_check)
    }

    /// The same, from the digests of a plan's players then and now, and from some games played again.
    pub(super) fn change_since(
        &mut self,
        plan: &Plan,
        [earlier, digests]: [&Digests; 2],
        spot_check: impl FnOnce() -> Result<SpotCheck, Error>,
    ) -> Result<Option<String>, Error> {
        let changed = digests.changed_since(earlier);
        if !changed.is_empty() {
            return Ok(Some(have_changed(&changed)));
        }
        let mut doubts = digests.doubts_since(earlier);
        if let SpotCheck::Differs(game) = spot_check()? {
            // A time limit is met on one day and missed on another.
            let could_time_out = plan.experiment().forfeit && !plan.experiment().bots.is_empty();
            if !could_time_out && digests.hold_after_other_games(plan)? {
                let suspects = digests.named(|_, _| true);
                let who = if suspects.is_empty() { "a player".to_owned() } else { suspects.join(" or ") };
                return Ok(Some(format!("game {game} no longer plays as it did, so {who} has changed")));
            }
            doubts.extend(doubts.is_empty().then(|| {
                format!("note: game {game} no longer plays as it did, but a player does not repeat itself; if it was edited, pass --force")
            }));
        }
        if self.force && !doubts.is_empty() {
            return Ok(Some("nothing shows that the players are unchanged".to_owned()));
        }
        doubts.iter().for_each(|doubt| (self.watcher)(Event::Note(doubt)));
        Ok(None)
    }
}

pub(super) fn have_changed(names: &[String]) -> String {
    format!("{} {} changed", names.join(" and "), if names.len() == 1 { "has" } else { "have" })
}

pub(super) fn changed_players(change: &str, folder: &Folder, mode: Mode) -> Error {
    let replace = if mode == Mode::Tournament { "--replace NAME to play its pairings again, " } else { "" };
    Error::input(format!(
        "{change} since the games in {:?} were played\n\
         pass {replace}--force to start afresh there, or --same-players to go on if nothing that matters has changed",
        folder.path()
    ))
}
