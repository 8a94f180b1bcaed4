//! Plays into a result folder.

use std::{path::Path, time::Instant};

use super::{Ending, Event, Session, SessionOutcome, destination::Obstacle};
use crate::{
    Dealing, Error,
    execute::{Digests, Plan},
    store::{self, Folder, FolderWriter, Manifest, Start, StoredGames, Timing},
    tally::Ledger,
    text::counted,
};

impl Session<'_> {
    pub(super) fn play_in_folder(&mut self, plan: &Plan) -> Result<SessionOutcome, Error> {
        let (usual, mut known) = ((store::default_path(plan.experiment()), plan.experiment().mode), None);
        self.in_folder(usual, |session, path| {
            // A folder that is in use is refused before any player starts.
            let mut folder = Folder::claim(path)?;
            let digests = known.take().map_or_else(|| Digests::of(plan), Ok)?;
            let digests = &*known.insert(digests);
            if session.chooses_folder() && !path.exists() {
                session.start_from_smaller_field(path, plan, digests)?;
                folder = Folder::claim(path)?;
            }
            let plan = session.dealt_as_in(path, plan);
            let outcome = session.play_in(&mut folder, &plan, digests)?;
            Ok(SessionOutcome {
                folder: Some(path.to_owned()),
                timing: Timing::read(path),
                players_are_known: digests.are_known(),
                ..outcome
            })
        })
    }

    /// The plan, with whatever it leaves open of the seed, the dealing and the order taken from a folder.
    fn dealt_as_in(&mut self, path: &Path, plan: &Plan) -> Plan {
        let mut dealt = plan.clone();
        if let Some(Ok(stored)) = (!self.force).then(|| Manifest::in_folder(path)) {
            dealt.experiment.adopt_dealing(&stored.experiment);
        }
        if dealt.experiment.dealing == Some(Dealing::Shared)
            && plan.experiment.dealing != Some(Dealing::Shared)
        {
            let note = format!(
                "note: {} was played with --dealing shared, under which a bot can learn the fleets; \
                 another --out plays the contest with fresh ones",
                path.display()
            );
            (self.watcher)(Event::Note(&note));
        }
        dealt
    }

    fn play_in(
        &mut self,
        folder: &mut Folder,
        plan: &Plan,
        digests: &Digests,
    ) -> Result<SessionOutcome, Obstacle> {
        if let Some(outcome) = self.admit(folder, plan, digests)? {
            return Ok(outcome);
        }
        let earlier = self.games_to_keep(folder, plan, digests)?;
        Ok(self.finish(folder, plan, earlier, digests.clone())?)
    }

    /// Plays the games that a folder lacks, and writes its tables.
    pub(super) fn finish(
        &mut self,
        folder: &mut Folder,
        plan: &Plan,
        earlier: Option<StoredGames>,
        digests: Digests,
    ) -> Result<SessionOutcome, Error> {
        let plan = earlier.as_ref().map_or(plan, |earlier| &earlier.plan);
        let experiment = plan.experiment();
        let mut ledger =
            earlier.as_ref().map_or_else(|| Ledger::new(experiment), |it| it.checkpoint.ledger.clone());
        if earlier.as_ref().is_some_and(|earlier| earlier.is_finished && earlier.place == folder.path()) {
            let outcome = SessionOutcome::new(experiment, ledger, Ending::AlreadyFinished);
            if self.same_players {
                store::vouch(folder.path(), &outcome.ledger, &digests)?;
            }
            return store::publish(folder.path(), &outcome.ledger, &outcome.results, false).map(|()| outcome);
        }

        let start = earlier.as_ref().map_or(Start::Afresh, |earlier| Start::From(&earlier.place));
        let plan = &plan.clone().saved_in(start.place(folder));
        let workers = self.start(plan, &mut ledger)?;
        let timing = earlier.as_ref().map(|earlier| Timing::read(&earlier.place)).unwrap_or_default();
        let mut writer = FolderWriter::open(folder, experiment, (&ledger, digests), start)?;
        folder.warning().into_iter().for_each(|warning| (self.watcher)(Event::Note(warning)));
        if ledger.count() > 0 {
            let note =
                format!("resuming {} after {}", folder.path().display(), counted(ledger.count(), "game"));
            (self.watcher)(Event::Note(&note));
        }
        let (every, mut saved_at, mut saved_games) = (self.checkpoint_every, Instant::now(), ledger.count());
        // After a failed write, the ledger may count rows that are not on the disk.
        let mut is_written = true;
        let played = self.advance(plan, workers, &mut ledger, |ledger, rows| {
            is_written = false;
            rows.iter().try_for_each(|(&file, rows)| writer.append(file, rows))?;
            if saved_at.elapsed() >= every && ledger.count() > saved_games {
                writer.timing = Timing::of(plan).plus(&timing);
                writer.save(ledger)?;
                (saved_at, saved_games) = (Instant::now(), ledger.count());
            }
            is_written = true;
            Ok(())
        });
        writer.timing = Timing::of(plan).plus(&timing);
        if played.is_err() && is_written {
            writer.save(&ledger)?;
        }
        let outcome = SessionOutcome::new(experiment, ledger, Ending::of(played)?);
        if outcome.ending == Ending::Finished {
            writer.close(&outcome.ledger, &outcome.results)?;
        }
        Ok(outcome)
    }
}
