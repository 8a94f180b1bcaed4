//! Plays into a result folder.

use std::path::Path;

use super::{Ending, Session, StudyOutcome, resume::Earlier};
use crate::{
    Dealing, Error, Procedure, Study, StudyPlan, StudyResults, Timing,
    execute::Digests,
    message::{set, setting},
    store::{self, Folder, Start, Stored, Writer},
    text::counted,
};

impl Session<'_> {
    pub(super) fn play_in_folder(&mut self, plan: &StudyPlan) -> Result<StudyOutcome, Error> {
        let mut known = None;
        self.at_destination(
            || store::default_path(&plan.study),
            |session, path| {
                session.check_weights(path, &plan.study)?;
                // A folder that is in use is refused before any player starts.
                let mut folder = Folder::claim(path)?;
                let digests = known.take().map_or_else(|| plan.digests(&plan.study), Ok)?;
                let digests = &*known.insert(digests);
                if session.chooses_folder() && !path.exists() {
                    session.start_from_smaller_field(path, plan, digests)?;
                    folder = Folder::claim(path)?;
                }
                let plan = session.dealt_as_in(path, plan);
                let outcome = match session.late_entry(&folder, &plan, digests)? {
                    Some(entry) => session.admit(entry, &mut folder, &plan, digests)?,
                    None => {
                        let earlier = session.games_to_keep(&folder, &plan, digests)?;
                        session.finish(&mut folder, &plan, earlier, digests)?
                    }
                };
                let (folder, timing) = (Some(path.to_owned()), Timing::read(path));
                Ok(StudyOutcome { folder, timing, players_are_known: digests.are_known(), ..outcome })
            },
        )
    }

    /// Keeps a result from replacing the training that it plays, and warns of one that no player could name.
    fn check_weights(&mut self, folder: &Path, study: &Study) -> Result<(), Error> {
        if matches!(study.procedure, Procedure::Train(_)) && folder.to_string_lossy().contains('@') {
            self.note("note: in a player's name @ starts a placement, so rename the folder before you play its weights");
        }
        match study.experiment.attachments.iter().any(|it| it.is_weights_of(folder)) && self.force {
            true => Err(bad_input!(
                "{folder:?} holds the weights that are to play: choose another ",
                setting("out")
            )),
            false => Ok(()),
        }
    }

    /// The plan, with whatever it leaves open of the seed, the dealing and the order taken from a folder.
    fn dealt_as_in(&mut self, path: &Path, plan: &StudyPlan) -> StudyPlan {
        let mut dealt = plan.study.experiment.clone();
        if let Some(Ok(stored)) = (!self.force).then(|| Stored::study_in(path)) {
            dealt.adopt_dealing(&stored.experiment);
        }
        if dealt.dealing() == Some(Dealing::Shared)
            && plan.study.experiment.dealing() != Some(Dealing::Shared)
        {
            self.note(message!(
                format!("note: {} was played with ", path.display()),
                set("dealing", Dealing::Shared),
                ", under which a bot can learn the fleets; another ",
                setting("out"),
                " plays the contest with fresh ones"
            ));
        }
        plan.rescheduled(dealt)
    }

    /// Plays the games that a folder lacks, and writes its tables.
    pub(super) fn finish(
        &mut self,
        folder: &mut Folder,
        plan: &StudyPlan,
        earlier: Option<Earlier>,
        digests: &Digests,
    ) -> Result<StudyOutcome, Error> {
        let (plan, stored) = earlier.as_ref().map_or((plan, None), |it| (&it.plan, Some(&it.stored)));
        if let Some(Earlier { stored, is_complete: true, .. }) =
            earlier.as_ref().filter(|it| it.stored.path == folder.path())
        {
            let results = StudyResults::new(&plan.study, stored.trials(), true)?;
            Writer::refresh(folder, stored, &results, self.same_players.then_some(digests))?;
            return Ok(StudyOutcome { ending: Ending::AlreadyFinished, ..StudyOutcome::new(results) });
        }

        let mut writer =
            Writer::open(folder, &plan.study, digests.clone(), stored.map_or(Start::Afresh, Start::From))?;
        folder.warning().into_iter().for_each(|warning| self.note(warning));
        if let Some(stored) = stored.filter(|it| it.has_games()) {
            self.note(format!("resuming {} after {}", folder.path().display(), extent(stored)));
        }
        let trials = stored.map(|it| it.trials().to_vec()).unwrap_or_default();
        let played = self.play_trials(plan, trials, &mut writer)?;
        let outcome = played.outcome(&plan.study)?;
        if played.is_finished {
            writer.close(&played.trials, &outcome.results, &played.timing)?;
        }
        Ok(outcome)
    }
}

/// How much a folder holds, as in "200 games" or "3 rounds".
fn extent(stored: &Stored) -> String {
    let trials = stored.trials().iter().filter(|it| it.ledger.count() > 0);
    match stored.study.procedure {
        Procedure::Train(_) => "its training".to_owned(),
        Procedure::Once => counted(trials.map(|it| it.ledger.count()).sum::<u64>(), "game"),
        Procedure::Sweep(_) => counted(trials.count(), "point"),
        Procedure::Tune(_) | Procedure::Exploit => counted(trials.count(), "round"),
    }
}
