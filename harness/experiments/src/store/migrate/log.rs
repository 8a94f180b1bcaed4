//! The older logs. A run's has one ledger, and a study's a line for each checkpoint of each trial.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use crate::{
    Error, Experiment, Ledger, Study,
    execute::Digests,
    store::{
        FORMAT,
        log::{Entry, Lines, Log, checked},
    },
    studies::{Played, Start, Trial, Trials, train::Trained},
};

#[derive(Deserialize)]
struct Header {
    format: u32,
    /// Of a run: the fingerprint of its settings, and the checksum of the next line.
    settings: Option<u32>,
    crc32: Option<u32>,
    /// A number for each outside player, which says nothing of its code.
    #[serde(default)]
    players: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct StudyLine<'a> {
    trial: String,
    settings: u32,
    crc32: u32,
    #[serde(borrow)]
    ledger: &'a RawValue,
}

pub(in crate::store) fn log(lines: &Lines<'_>, study: &Study) -> Result<Log, Error> {
    let Header { format, settings, crc32, players } = lines.header()?;
    let entry = |name: String, settings, ledger| Entry {
        name: name.into(),
        settings,
        choice: None,
        ledger: Cow::Owned(ledger),
    };
    let mut entries = match settings.zip(crc32) {
        Some(_) if lines.is_cut || lines.whole.len() < 2 => return Err(lines.cut_short()),
        Some((settings, crc32)) => lines.rest(|line| {
            Some(entry(study.command().to_string(), settings, checked(line.trim_end(), crc32)?))
        })?,
        // A kill may have cut the last line short, and it is left out.
        None => latest(lines.rest(|line| {
            let StudyLine { trial, settings, crc32, ledger } = serde_json::from_str(line).ok()?;
            Some(entry(trial, settings, checked(ledger.get(), crc32)?))
        })?),
    };
    let is_closed = !study.is_search() || recover_choices(study, &mut entries)?;
    if study.is_search() && lines.is_cut {
        // The lines are in no order, so those that stay may come after the one that was lost.
        entries.retain(|it| it.choice.is_some());
    }
    let mut trials = lines.trials_of(study, entries)?;
    trials.iter_mut().for_each(|it| ledger(format, &it.trial.experiment, &mut it.ledger));
    let bots = study.experiment.bots.keys().filter(|_| players.is_empty()).cloned().collect::<Vec<_>>();
    Ok(Log { format, is_closed, digests: Digests::unknown(players.into_keys().chain(bots)), trials })
}

/// Marks what a ledger of some format lacks, and takes out of a new one what that format did not hold.
pub(in crate::store) fn ledger(format: u32, experiment: &Experiment, ledger: &mut Ledger) {
    ledger.inherits_stop |= format < FORMAT && experiment.margin().is_some();
    for tally in ledger.tallies_mut().filter(|_| format == 1) {
        tally.forget_shots_by_fleet();
        tally.duels.iter_mut().for_each(|duel| duel.lacks_records = true);
    }
}

/// The last entry of each trial.
fn latest(entries: Vec<Entry<'_>>) -> Vec<Entry<'_>> {
    let by_trial: BTreeMap<_, _> =
        entries.into_iter().map(|it| ((it.name.clone(), it.settings), it)).collect();
    by_trial.into_values().collect()
}

/// Has a search ask for its trials again, which puts them in order and says what it chose. Returns whether it ended.
///
/// A search that is changed must therefore leave its present form here.
fn recover_choices(study: &Study, entries: &mut Vec<Entry<'_>>) -> Result<bool, Error> {
    let mut logged = Logged { unasked: std::mem::take(entries), asked: Vec::new(), last: None };
    let ended = study.ask_for_trials(&mut logged);
    entries.extend(logged.asked.into_iter().chain(logged.unasked));
    match ended {
        Err(Error::Interrupted) => Ok(false),
        ended => ended.map(|()| true),
    }
}

/// Answers a search from a log.
struct Logged<'a> {
    unasked: Vec<Entry<'a>>,
    asked: Vec<Entry<'a>>,
    last: Option<Played>,
}

impl Trials for Logged<'_> {
    /// No older format has a training.
    fn train(&mut self, _: Start) -> Result<Trained, Error> {
        Err(Error::Interrupted)
    }

    fn play(&mut self, trial: Trial) -> Result<&Played, Error> {
        let is_its =
            |it: &Entry<'_>| (it.settings, &*it.name) == trial.key() && it.ledger.fits(&trial.experiment);
        let entry = self.unasked.remove(self.unasked.iter().position(is_its).ok_or(Error::Interrupted)?);
        let ledger = entry.ledger.as_ref().clone();
        self.asked.push(Entry { choice: trial.choice.clone().map(Cow::Owned), ..entry });
        let played = &*self.last.insert(Played { trial, ledger });
        if played.is_finished() { Ok(played) } else { Err(Error::Interrupted) }
    }
}
