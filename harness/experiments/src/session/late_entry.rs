//! Plays only the pairings of a tournament's late or replaced players.

use std::{fs, path::Path};

use super::{Ending, Event, Session, SessionOutcome, resume};
use crate::{
    Error, Experiment, Mode,
    execute::{Digests, Plan},
    store::{
        Folder, Timing,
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
    ) -> Result<Option<SessionOutcome>, Error> {
        let replaced = self.replaced(plan.experiment())?;
        if self.force
            || plan.experiment().mode != Mode::Tournament
            || replaced.is_empty() && folder.earlier_successor(plan).is_some()
        {
            return Ok(None);
        }
        let Some(old) = Part::read(folder.path()).filter(|old| old.checkpoint.ledger.count() > 0) else {
            return Ok(None);
        };
        let Some(newcomers) = newcomers(&old, plan.experiment(), &replaced) else {
            return check_commands(&old, plan.experiment(), replaced, folder).map(|()| None);
        };

        let changed = without(digests, plan, &replaced).changed_since(&old.checkpoint.digests);
        if !changed.is_empty() && !self.same_players {
            return Err(resume::changed_players(&resume::have_changed(&changed), folder, Mode::Tournament));
        }
        without(digests, plan, &newcomers)
            .doubts_since(&old.checkpoint.digests)
            .iter()
            .for_each(|doubt| (self.watcher)(Event::Note(doubt)));

        let mut whole = plan.clone();
        whole.experiment.format = old.experiment.format;
        whole.experiment.disqualified.retain(|label, _| newcomers.contains(label));
        let still_out = old.experiment.disqualified.iter().filter(|(label, _)| !newcomers.contains(label));
        whole
            .experiment
            .disqualified
            .extend(still_out.map(|(label, reason)| (label.clone(), reason.clone())));
        let outcome = self.play_newcomers(folder, &whole, (&old, newcomers), digests)?;
        let place = folder.path().join(NEWCOMERS);
        if !matches!(outcome.ending, Ending::Finished | Ending::AlreadyFinished) {
            return Ok(Some(outcome));
        }

        let new = Part::read(&place).ok_or_else(|| Error::failed(format!("cannot read {place:?}")))?;
        let mut timing = Timing::read(folder.path());
        replaced.iter().for_each(|label| timing.forget(label));
        let evidence = (digests.clone(), timing.plus(&Timing::read(&place)));
        let finished = late_entry::join(folder, &whole.experiment, [&new, &old], evidence)?;
        fs::remove_dir_all(&place).map_err(|error| files::cannot_write(&place, &error))?;
        Ok(finished.map(|ledger| SessionOutcome::new(&whole.experiment, ledger, Ending::Finished)))
    }

    /// A default folder is named for its players, so a late entry gets a new one. That starts as a copy of the
    /// finished tournament beside it which lacks the fewest of them.
    pub(super) fn start_from_smaller_field(
        &self,
        path: &Path,
        plan: &Plan,
        digests: &Digests,
    ) -> Result<(), Error> {
        let experiment = plan.experiment();
        if self.force || experiment.mode != Mode::Tournament || path.exists() {
            return Ok(());
        }
        let replaced = self.replaced(experiment)?;
        let staying = without(digests, plan, &replaced);
        let lacking = |old: Part| {
            let suits = old.experiment.format == experiment.format
                && old.checkpoint.ledger.is_finished(&old.experiment)
                && staying.changed_since(&old.checkpoint.digests).is_empty();
            Some((newcomers(&old, experiment, &replaced).filter(|_| suits)?.len(), old.path))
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
            Err(Error::BadInput(_)) => None,
            earlier => earlier?.filter(|it| it.plan.experiment.format == plan.experiment.format),
        };
        if earlier.is_none() && place.exists() {
            fs::remove_dir_all(&place).map_err(|error| files::cannot_write(&place, &error))?;
        }
        let outcome = self.finish(&mut Folder::claim(&place)?, &plan, earlier, digests.clone());
        self.executor.stop();
        outcome
    }

    /// The labels of the players that are to be played again.
    fn replaced(&self, experiment: &Experiment) -> Result<Vec<String>, Error> {
        let (labels, mut replaced) = (experiment.labels(), Vec::new());
        for name in self.replace.iter().map(|name| name.trim()) {
            // A bot's name stands for every player that it is a half of.
            let halves = |label: &str| {
                label
                    .split('@')
                    .any(|half| half.split([':', '#']).next().is_some_and(|it| it.eq_ignore_ascii_case(name)))
            };
            let is_meant = |label: &&String| {
                label.eq_ignore_ascii_case(name) || experiment.is_bot(name) && halves(label)
            };
            let before = replaced.len();
            replaced.extend(labels.iter().filter(is_meant).cloned());
            if replaced.len() == before {
                let advice = gunnery_engine::suggest(name, labels.iter().map(String::as_str));
                return Err(Error::input(format!("no player to --replace is named {name:?}: {advice}")));
            }
        }
        Ok(replaced)
    }
}

/// The digests of all but the players with some labels.
fn without(digests: &Digests, plan: &Plan, labels: &[String]) -> Digests {
    let players = plan.players.iter().zip(plan.experiment().labels());
    digests.without(players.filter(|(_, label)| labels.contains(label)).map(|(player, _)| player))
}

/// Refuses a tournament that differs from the old one only in some bots' commands, since there is a better way on than `--force`.
fn check_commands(
    old: &Part,
    new: &Experiment,
    mut replaced: Vec<String>,
    folder: &Folder,
) -> Result<(), Error> {
    let is_changed = |(name, command): &(&String, &String)| {
        old.experiment.bots.get(*name).is_some_and(|it| it != *command)
    };
    let changed =
        new.bots.iter().filter(is_changed).map(|(name, _)| name.clone()).filter(|it| !replaced.contains(it));
    let changed: Vec<_> = changed.collect();
    replaced.extend(changed.iter().cloned());
    if changed.is_empty() || newcomers(old, new, &replaced).is_none() {
        return Ok(());
    }
    Err(Error::input(format!(
        "{:?} was played with another command for {}\n\
         pass --replace NAME to play its pairings again, or --force to start afresh there",
        folder.path(),
        changed.join(", ")
    )))
}

/// The players whose pairings an old tournament lacks, if there are any and the two are otherwise the same.
fn newcomers(
    Part { experiment: old, checkpoint, .. }: &Part,
    new: &Experiment,
    replaced: &[String],
) -> Option<Vec<String>> {
    let (old_labels, labels) = (old.labels(), new.labels());
    let newcomers: Vec<_> =
        labels.iter().filter(|&it| replaced.contains(it) || !old_labels.contains(it)).cloned().collect();
    // What is left of each without the newcomers. The old players must keep their order, and so their sides.
    let rest = |it: &Experiment| {
        let players = it.players.iter().zip(it.labels()).filter(|(_, label)| !newcomers.contains(label));
        let mut rest = Experiment {
            players: players.map(|(player, _)| player.clone()).collect(),
            disqualified: Default::default(),
            ..it.clone()
        };
        let mut bots = it.bots.clone();
        bots.retain(|name, _| rest.names(name));
        rest.bots = bots;
        let is_used =
            |path: &String| rest.players.iter().chain([&rest.placement]).any(|text| text.contains(path));
        std::sync::Arc::make_mut(&mut rest.fleets).retain(|path, _| is_used(path));
        rest
    };
    let kept = labels.iter().filter(|label| old_labels.contains(label));
    let same_games = old.shard == new.shard && checkpoint.ledger.games().end <= new.games;
    let same_games =
        same_games && (old.shard.is_none() || old.games == new.games && checkpoint.ledger.is_finished(old));
    let is_grown = kept.eq(&old_labels)
        && (!new.gauntlet || labels[0] == old_labels[0])
        && rest(old).difference(&rest(new)).is_none();
    (!newcomers.is_empty() && same_games && is_grown).then_some(newcomers)
}
