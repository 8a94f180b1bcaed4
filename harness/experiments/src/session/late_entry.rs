//! Plays only the pairings of a tournament's late or replaced players.

use std::{fs, path::Path};

use super::{Ending, Event, Session, SessionOutcome, destination::Obstacle, field};
use crate::{
    Error, Experiment, Mode,
    execute::{Digests, Plan},
    store::{
        Folder, SECRET_SEED, Timing,
        files::{self, NEWCOMERS},
        late_entry::{self, Part},
    },
    text::{counted, grouped},
};

impl Session<'_> {
    /// Brings the folder's tournament up to the plan's field, if that is all that it lacks.
    /// Returns how that ended, unless there is still the usual work to do.
    pub(super) fn admit(
        &mut self,
        folder: &mut Folder,
        plan: &Plan,
        digests: &Digests,
    ) -> Result<Option<SessionOutcome>, Obstacle> {
        let (experiment, replaced) =
            (plan.experiment(), field::labels_named(&self.replace, plan.experiment())?);
        if self.force || experiment.mode != Mode::Tournament {
            return Ok(None);
        }
        let Some(old) = Part::read(folder.path()).filter(|old| old.checkpoint.ledger.count() > 0) else {
            return Ok(None);
        };
        if replaced.is_empty() && folder.earlier_successor(plan)?.is_some() {
            return Ok(None);
        }
        let Some(newcomers) = field::newcomers(&old, experiment, &replaced) else {
            return Ok(field::check_commands(&old, experiment, &replaced).map(|()| None)?);
        };
        if let Some(change) =
            change_among_the_rest(&old, plan, digests, &newcomers).filter(|_| !self.same_players)
        {
            return Err(Obstacle::ChangedPlayers(change));
        }

        // Pairings that were settled early were played on only for the sake of those that now go.
        if experiment.margin.is_some() && !replaced.is_empty() {
            (self.watcher)(Event::Note("playing every pairing again, since all of them decide when to stop"));
            let mut again = plan.clone();
            again.experiment.deal_anew(&experiment.labels());
            let earlier = folder.earlier_successor(&again)?;
            let earlier = earlier.filter(|it| digests.change_since(&it.checkpoint.digests).is_none());
            return Ok(Some(self.finish(folder, &again, earlier, digests.clone())?));
        }
        let mut whole = grown(&old.experiment, plan, &newcomers);
        whole.experiment.deal_anew(&replaced);
        let outcome = self.play_newcomers(folder, &whole, (&old, newcomers), digests)?;
        if !matches!(outcome.ending, Ending::Finished | Ending::AlreadyFinished) {
            return Ok(Some(outcome));
        }
        if let Some(outcome) = join(folder, &whole.experiment, (&old, &replaced), digests)? {
            return Ok(Some(outcome));
        }
        let earlier = folder.earlier_successor(&whole)?;
        let earlier = earlier
            .ok_or_else(|| Error::failed(format!("cannot read the joined games in {:?}", folder.path())))?;
        Ok(Some(self.finish(folder, &whole, Some(earlier), digests.clone())?))
    }

    /// A default folder is named for its players, so a late entry gets a new one. That starts as a copy of the
    /// finished tournament beside it which lacks the fewest of them.
    pub(super) fn start_from_smaller_field(
        &self,
        path: &Path,
        plan: &Plan,
        digests: &Digests,
    ) -> Result<(), Error> {
        if self.force || plan.experiment().mode != Mode::Tournament {
            return Ok(());
        }
        let replaced = field::labels_named(&self.replace, plan.experiment())?;
        let lacking = |old: Part| {
            let mut experiment = plan.experiment().clone();
            // A seed that was given may have been practised on.
            if experiment.seed_is_secret && old.path.to_string_lossy().contains(SECRET_SEED) {
                (experiment.seed, experiment.redealt) = (old.experiment.seed, old.experiment.redealt.clone());
            }
            let newcomers = field::newcomers(&old, &experiment, &replaced)?;
            let suits = old.experiment.format_to_write() == experiment.format
                && old.checkpoint.ledger.is_finished(&old.experiment)
                && change_among_the_rest(&old, plan, digests, &newcomers).is_none();
            suits.then_some((newcomers.len(), old.path))
        };
        let beside = path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let tournaments =
            beside.filter(|it| it.file_name().to_string_lossy().starts_with(Mode::Tournament.name()));
        match tournaments.filter_map(|it| lacking(Part::read(&it.path())?)).min() {
            Some((_, old)) => late_entry::copy(&old, path).map_err(|error| files::cannot_write(path, &error)),
            None => Ok(()),
        }
    }

    /// Plays the newcomers' pairings as far as the old ones have come, in a folder of their own.
    fn play_newcomers(
        &mut self,
        folder: &Folder,
        whole: &Plan,
        (old, newcomers): (&Part, Vec<String>),
        digests: &Digests,
    ) -> Result<SessionOutcome, Error> {
        let (mut plan, ledger, place) =
            (whole.clone(), &old.checkpoint.ledger, folder.path().join(NEWCOMERS));
        let games = if ledger.is_finished(&old.experiment) && old.experiment.margin.is_none() {
            old.experiment.games
        } else {
            ledger.count()
        };
        plan.experiment = Experiment { games, newcomers, margin: None, ..plan.experiment };
        let (own, all) = (plan.experiment.pairings().len(), whole.experiment.pairings().len());
        let note = format!(
            "playing {} of {}; the others are in {}",
            grouped(own),
            counted(all, "pairing"),
            folder.path().display()
        );
        (self.watcher)(Event::Note(&note));

        // Games of other newcomers, or of one that has changed again, are of no use.
        let earlier = match self.games_to_keep(&Folder::claim(&place)?, &plan, digests) {
            Err(Obstacle::ChangedPlayers(_) | Obstacle::Other(Error::BadInput(_))) => None,
            Err(Obstacle::Other(error)) => return Err(error),
            Ok(earlier) => earlier.filter(|it| it.plan.experiment.format == plan.experiment.format),
        };
        if earlier.is_none() && place.exists() {
            fs::remove_dir_all(&place).map_err(|error| files::cannot_write(&place, &error))?;
        }
        let outcome = self.finish(&mut Folder::claim(&place)?, &plan, earlier, digests.clone());
        self.executor.stop();
        outcome
    }
}

/// Why the players whose games stay cannot be taken for those that played them.
fn change_among_the_rest(old: &Part, plan: &Plan, digests: &Digests, newcomers: &[String]) -> Option<String> {
    let staying = plan.players.iter().filter(|player| !newcomers.contains(&player.label));
    digests.only(staying).change_since(&old.checkpoint.digests)
}

/// The plan of the whole tournament, in which the old players stay in or out as they were.
fn grown(old: &Experiment, plan: &Plan, newcomers: &[String]) -> Plan {
    let mut whole = plan.clone();
    let Experiment { format, disqualified, standard_errors, .. } = &mut whole.experiment;
    *format = old.format_to_write();
    for (now, then) in [(disqualified, &old.disqualified), (standard_errors, &old.standard_errors)] {
        now.retain(|label, _| newcomers.contains(label));
        now.extend(then.clone().into_iter().filter(|(label, _)| !newcomers.contains(label)));
    }
    whole
}

/// Joins the newcomers' pairings to the old ones. Returns the outcome, unless the whole needs more games.
fn join(
    folder: &mut Folder,
    whole: &Experiment,
    (old, replaced): (&Part, &[String]),
    digests: &Digests,
) -> Result<Option<SessionOutcome>, Error> {
    let place = folder.path().join(NEWCOMERS);
    let new = Part::read(&place).ok_or_else(|| Error::failed(format!("cannot read {place:?}")))?;
    let mut timing = Timing::read(folder.path());
    replaced.iter().for_each(|label| timing.forget(label));
    let evidence = (digests.clone(), timing.plus(&Timing::read(&place)));
    let finished = late_entry::join(folder, whole, [&new, old], evidence)?;
    fs::remove_dir_all(&place).map_err(|error| files::cannot_write(&place, &error))?;
    Ok(finished.map(|ledger| SessionOutcome::new(whole, ledger, Ending::Finished)))
}
