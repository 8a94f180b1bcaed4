//! Decides which of a folder's games to build on. The settings may match, and the players behind the names not.

use super::Session;
use crate::{
    Error, StudyPlan,
    execute::{Digests, SpotCheck},
    store::{Folder, Stored},
};

/// The samples of saved games that outside players play again before those are built on: of a single experiment,
/// and of each point or round.
const SAMPLES: usize = 8;
const SAMPLES_EACH: usize = 2;

/// Stored games that a plan can go on from.
pub(super) struct Earlier {
    /// The plan, with what the stored study had settled.
    pub(super) plan: StudyPlan,
    /// Its trials have been carried to that plan.
    pub(super) stored: Stored,
    /// Whether it is a finished result of these very settings.
    pub(super) is_complete: bool,
}

impl Earlier {
    /// It is an error if the stored games are of anything else, and `None` if none was saved.
    pub(super) fn new(mut stored: Stored, plan: &StudyPlan) -> Result<Option<Self>, Error> {
        let mut plan = plan.clone();
        plan.adopt(&stored.study.experiment);
        let is_complete = stored.is_finished && stored.study.is_same_as(&plan.study);
        stored.carry_to(&plan.study)?;
        stored.check_rows()?;
        Ok(stored.log.is_some().then_some(Self { plan, stored, is_complete }))
    }

    /// The games of a plan that were played towards replacing a folder's result.
    pub(super) fn in_successor(folder: &Folder, plan: &StudyPlan) -> Result<Option<Self>, Error> {
        match folder.successor().map(|stored| Self::new(stored, plan)) {
            Some(Err(Error::Interrupted)) => Err(Error::Interrupted),
            found => Ok(found.and_then(Result::ok).flatten()),
        }
    }
}

impl Session<'_> {
    /// The games to build on: the folder's own, or those of a newer result that grows in it.
    pub(super) fn games_to_keep(
        &self,
        folder: &Folder,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<Option<Earlier>, Error> {
        let mut own = folder.stored().and_then(|stored| stored.map_or(Ok(None), |it| Earlier::new(it, plan)));
        // What was stopped as it read the folder has shown nothing.
        if self.cancel.is_requested() {
            return Err(Error::Interrupted);
        }
        if let Ok(Some(Earlier { stored, .. })) = &own
            && self.force
            && stored.is_finished
        {
            // Without a folder's name, `--force` replaces the games of these players, and not those of their old selves.
            let change =
                stored.change_of_players(digests).filter(|_| self.chooses_folder() && !self.same_players);
            own = change.map_or(Ok(Ok(None)), |change| Err(changed_players(change, folder, plan)))?;
        }
        let is_complete = matches!(&own, Ok(Some(earlier)) if earlier.is_complete);
        let successor = if is_complete { None } else { Earlier::in_successor(folder, plan)? };
        let earlier = match (successor, own) {
            (Some(earlier), _) | (None, Ok(Some(earlier))) => earlier,
            (None, Err(reason)) if !self.force => return Err(Folder::refusal(reason)),
            (None, _) => return Ok(None),
        };
        if self.same_players || !earlier.stored.has_games() {
            return Ok(Some(earlier));
        }
        match change_of_players(&earlier, digests)? {
            None => Ok(Some(earlier)),
            Some(_) if self.force && !self.chooses_folder() => Ok(None),
            Some(change) => Err(changed_players(change, folder, plan)),
        }
    }
}

pub(super) fn changed_players(change: String, folder: &Folder, plan: &StudyPlan) -> Error {
    Error::ChangedPlayers {
        change,
        folder: folder.path().to_owned(),
        is_tournament: plan.study.experiment.is_tournament(),
    }
}

/// Why today's players cannot be taken for those of some games: by their digests, or by a few of the games played again.
fn change_of_players(
    Earlier { plan, stored, .. }: &Earlier,
    digests: &Digests,
) -> Result<Option<String>, Error> {
    // A sweep that has grown may start at another point.
    let has_grown = stored.study.difference(&plan.study).is_some();
    let digests = if has_grown { &plan.digests(&stored.study)? } else { digests };
    if let Some(change) = stored.change_of_players(digests) {
        return Ok(Some(change));
    }
    let trials = stored.trials();
    let sampled = match (digests.is_empty(), plan.study.is_single()) {
        // Built-in players change only with the program's version, which one sample is likely to show.
        (true, _) => SpotCheck::of_samples(plan, &trials[..1], 1),
        (false, true) => SpotCheck::of_samples(plan, trials, SAMPLES),
        (false, false) => SpotCheck::of_samples(plan, trials, SAMPLES_EACH),
    };
    let SpotCheck::Differs(game) = sampled? else { return Ok(None) };
    // The games of a player that does not repeat itself show nothing, and its code is the same.
    let first =
        plan.trial(&if has_grown { &stored.study } else { &plan.study }.experiments_for_digests()?[0])?;
    Ok(digests.hold_after_other_games(&first)?.then(|| plays_otherwise(&game, plan, digests)))
}

fn plays_otherwise(game: &str, plan: &StudyPlan, digests: &Digests) -> String {
    let who = if digests.is_empty() { "a player".to_owned() } else { digests.names().join(" or ") };
    let could_time_out = plan.study.experiment.forfeit && !plan.study.experiment.bots.is_empty();
    let or_else = if could_time_out { ", or meets its time limit otherwise," } else { "" };
    format!("{game} no longer plays as it did, so {who} has changed{or_else}")
}
