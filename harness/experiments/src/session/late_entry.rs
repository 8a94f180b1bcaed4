//! Plays only the pairings of a tournament's late or replaced players, and joins them to the others.

use std::{fs, path::Path};

use super::{
    Session, StudyOutcome, field,
    resume::{Earlier, changed_players},
};
use crate::{
    Command, Error, Experiment, StudyPlan,
    execute::Digests,
    store::{Folder, SECRET_SEED, Stored, late_entry},
    text::{counted, grouped},
};

/// A stored tournament that lacks only some players' pairings.
pub(super) struct LateEntry {
    old: Stored,
    /// The labels of those players, and of the ones among them whose old pairings go.
    newcomers: Vec<String>,
    replaced: Vec<String>,
}

impl Session<'_> {
    /// The folder's tournament, if the plan's differs from it only in its field.
    pub(super) fn late_entry(
        &self,
        folder: &Folder,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<Option<LateEntry>, Error> {
        let new = &plan.study.experiment;
        let replaced = field::labels_named(&self.replace, new)?;
        if self.force || !new.is_tournament() {
            return Ok(None);
        }
        let Some(old) = Stored::read(folder.path()).ok().filter(Stored::has_games) else { return Ok(None) };
        // The pairings have been joined already, and the whole only needs more games.
        if replaced.is_empty() && Earlier::in_successor(folder, plan)?.is_some() {
            return Ok(None);
        }
        let Some(newcomers) = field::newcomers(&old, new, &replaced) else {
            return field::check_commands(&old, new, &replaced).map(|()| None);
        };
        match change_among_the_rest(&old, plan, digests, &newcomers)?.filter(|_| !self.same_players) {
            Some(change) => Err(changed_players(change, folder, plan)),
            None => Ok(Some(LateEntry { old, newcomers, replaced })),
        }
    }

    /// Brings the folder's tournament up to the plan's field and games.
    pub(super) fn admit(
        &mut self,
        entry: LateEntry,
        folder: &mut Folder,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<StudyOutcome, Error> {
        if plan.study.experiment.margin().is_some() && !entry.replaced.is_empty() {
            return self.play_all_again(folder, plan, digests);
        }
        let whole = plan.rescheduled(entry.whole(&plan.study.experiment));
        let outcome = self.play_newcomers(&entry, folder, &whole, digests)?;
        if !outcome.results.is_final() {
            return Ok(outcome);
        }
        if let Some(results) =
            late_entry::join(folder, &whole.study, (&entry.old, &entry.replaced), digests.clone())?
        {
            return Ok(StudyOutcome::new(results));
        }
        let unreadable = || Error::failed(format!("cannot read the joined games in {:?}", folder.path()));
        let joined = Earlier::in_successor(folder, &whole)?.ok_or_else(unreadable)?;
        self.finish(folder, &whole, Some(joined), digests)
    }

    /// Under a sequential test, pairings that were settled early were played on only for the sake of those that now go.
    fn play_all_again(
        &mut self,
        folder: &mut Folder,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<StudyOutcome, Error> {
        self.note("playing every pairing again, since all of them decide when to stop");
        let mut again = plan.study.experiment.clone();
        again.deal_anew(&again.labels());
        let again = plan.rescheduled(again);
        let earlier = Earlier::in_successor(folder, &again)?
            .filter(|it| it.stored.change_of_players(digests).is_none());
        self.finish(folder, &again, earlier, digests)
    }

    /// Plays the newcomers' pairings as far as the old ones have come, in a folder of their own.
    fn play_newcomers(
        &mut self,
        entry: &LateEntry,
        folder: &Folder,
        whole: &StudyPlan,
        digests: &Digests,
    ) -> Result<StudyOutcome, Error> {
        let (plan, place) = (
            whole.rescheduled(entry.own_pairings(&whole.study.experiment)),
            late_entry::newcomers_place(folder),
        );
        let [own, all] = [&plan, whole].map(|it| it.study.experiment.pairings().len());
        self.note(format!(
            "playing {} of {}; the others are in {}",
            grouped(own),
            counted(all, "pairing"),
            folder.path().display()
        ));
        // Games of other newcomers, or of one that has changed again, are of no use.
        let earlier = match self.games_to_keep(&Folder::claim(&place)?, &plan, digests) {
            Err(error) if error.is_refusal() => None,
            earlier => earlier?,
        };
        if earlier.is_none() {
            late_entry::discard_newcomers(folder)?;
        }
        self.finish(&mut Folder::claim(&place)?, &plan, earlier, digests)
    }

    /// A default folder is named for its players, so a late entry gets a new one. That starts as a copy of the
    /// finished tournament beside it which lacks the fewest of them.
    pub(super) fn start_from_smaller_field(
        &self,
        path: &Path,
        plan: &StudyPlan,
        digests: &Digests,
    ) -> Result<(), Error> {
        if self.force || !plan.study.experiment.is_tournament() {
            return Ok(());
        }
        let replaced = field::labels_named(&self.replace, &plan.study.experiment)?;
        let lacking = |old: Stored| {
            let mut new = plan.study.experiment.clone();
            // A seed that was given may have been practised on.
            if new.seed_is_secret && old.path.to_string_lossy().contains(SECRET_SEED) {
                new.seed = old.study.experiment.seed;
                new.contest_mut()?.redealt.clone_from(&old.study.experiment.contest()?.redealt);
            }
            let newcomers = field::newcomers(&old, &new, &replaced).filter(|_| old.is_finished)?;
            change_among_the_rest(&old, plan, digests, &newcomers)
                .ok()?
                .is_none()
                .then_some((newcomers.len(), old.path))
        };
        let beside = path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let tournaments =
            beside.filter(|it| it.file_name().to_string_lossy().starts_with(Command::Tournament.name()));
        let nearest = tournaments.filter_map(|it| lacking(Stored::read(&it.path()).ok()?)).min();
        nearest.map_or(Ok(()), |(_, old)| late_entry::copy(&old, path))
    }
}

impl LateEntry {
    /// The whole tournament, in which the old players stay in or out as they were.
    fn whole(&self, asked: &Experiment) -> Experiment {
        let mut whole = asked.clone();
        whole.deal_anew(&self.replaced);
        if let Some((now, then)) = whole.contest_mut().zip(self.old.study.experiment.contest()) {
            for (now, then) in [
                (&mut now.disqualified, &then.disqualified),
                (&mut now.standard_errors, &then.standard_errors),
            ] {
                now.retain(|label, _| self.newcomers.contains(label));
                now.extend(then.clone().into_iter().filter(|(label, _)| !self.newcomers.contains(label)));
            }
        }
        whole
    }

    /// The newcomers' part of it, up to the games that the old pairings have.
    fn own_pairings(&self, whole: &Experiment) -> Experiment {
        let (old, saved) = (&self.old.study.experiment, self.old.ledger().map_or(0, |ledger| ledger.count()));
        let mut own = whole.with_fixed_games(if old.is_part() { old.games } else { saved });
        own.contest_mut().into_iter().for_each(|contest| contest.newcomers.clone_from(&self.newcomers));
        own
    }
}

/// Why the players whose games stay cannot be taken for those that played them.
fn change_among_the_rest(
    old: &Stored,
    plan: &StudyPlan,
    digests: &Digests,
    newcomers: &[String],
) -> Result<Option<String>, Error> {
    let players = plan.trial(&plan.study.experiment)?.players;
    Ok(old
        .change_of_players(&digests.only(players.iter().filter(|player| !newcomers.contains(&player.label)))))
}
