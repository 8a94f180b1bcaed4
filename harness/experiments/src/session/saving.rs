//! Plays into a result folder.

use std::time::Instant;

use super::{Destination, Ending, Event, Session, SessionOutcome};
use crate::{
    Error,
    execute::{Digests, Plan},
    store::{self, Folder, FolderWriter, MANIFEST, Start, StoredGames, Timing},
    tally::Ledger,
    text::counted,
};

impl Session<'_> {
    pub(super) fn play_in_folder(&mut self, plan: &Plan) -> Result<SessionOutcome, Error> {
        // A folder that is in use is refused before any player starts.
        let claimed =
            if let Destination::Folder(path) = &self.out { Some(Folder::claim(path)?) } else { None };
        let digests = Digests::of(plan)?;
        let by_default = || {
            let path = store::default_path(plan.experiment(), &digests);
            self.start_from_smaller_field(&path, plan, &digests).and_then(|()| Folder::claim(&path))
        };
        let mut folder = claimed.map_or_else(by_default, Ok)?;
        let plan = plan.clone().rules_file(folder.path().join(MANIFEST));
        let outcome = match self.admit(&mut folder, &plan, &digests)? {
            Some(outcome) => outcome,
            None => {
                let earlier = self.games_to_keep(&folder, &plan, &digests)?;
                self.finish(&mut folder, &plan, earlier, digests)?
            }
        };
        Ok(SessionOutcome {
            folder: Some(folder.path().to_owned()),
            timing: Timing::read(folder.path()),
            ..outcome
        })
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
            return store::publish(folder.path(), &outcome.ledger, &outcome.results, false).map(|()| outcome);
        }

        let workers = self.start(plan, &mut ledger)?;
        let start = earlier.as_ref().map_or(Start::Afresh, |earlier| Start::From(&earlier.place));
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
