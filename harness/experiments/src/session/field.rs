//! How a tournament's field differs from that of a stored one.

use std::sync::Arc;

use crate::{
    Dealing, Error, Experiment, Study,
    message::{set, setting, switch},
    store::Stored,
};

/// The labels of the players that some names stand for. A bot's name stands for every player that it is a half of.
pub(super) fn labels_named(names: &[String], experiment: &Experiment) -> Result<Vec<String>, Error> {
    let (labels, mut named) = (experiment.labels(), Vec::new());
    for name in names.iter().map(|name| name.trim()) {
        let is_half =
            |half: &str| half.split([':', '#']).next().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let is_meant = |label: &&String| {
            label.eq_ignore_ascii_case(name) || experiment.is_bot(name) && label.split('@').any(is_half)
        };
        let before = named.len();
        named.extend(labels.iter().filter(is_meant).cloned());
        if named.len() == before {
            let advice = gunnery_engine::suggest(name, labels.iter().map(String::as_str));
            return Err(bad_input!("no player to ", setting("replace"), " is named {name:?}: {advice}"));
        }
    }
    Ok(named)
}

/// The players whose pairings an old tournament lacks, if there are any and the two are otherwise the same.
pub(super) fn newcomers(stored: &Stored, new: &Experiment, replaced: &[String]) -> Option<Vec<String>> {
    let (old, ledger) = (&stored.study.experiment, stored.ledger()?);
    let (old_labels, labels) = (old.labels(), new.labels());
    let newcomers: Vec<_> =
        labels.iter().filter(|&it| replaced.contains(it) || !old_labels.contains(it)).cloned().collect();
    let same_games = old.shard == new.shard
        && ledger.games().end <= new.games
        && (old.shard.is_none() || old.games == new.games && ledger.is_finished(old));
    // The old players must keep their order, and so their sides.
    let is_grown = labels.iter().filter(|label| old_labels.contains(label)).eq(&old_labels)
        && (!new.is_gauntlet() || labels[0] == old_labels[0])
        && without(old, &newcomers).difference(&without(new, &newcomers)).is_none();
    (!newcomers.is_empty() && same_games && is_grown).then_some(newcomers)
}

/// What is left of a tournament without some players.
fn without(experiment: &Experiment, labels: &[String]) -> Study {
    let players =
        experiment.players.iter().zip(experiment.labels()).filter(|(_, label)| !labels.contains(label));
    let mut rest =
        Experiment { players: players.map(|(player, _)| player.clone()).collect(), ..experiment.clone() };
    rest.bots = experiment.bots.clone().into_iter().filter(|(name, _)| rest.names(name)).collect();
    let has_bots = !rest.bots.is_empty();
    if let Some(contest) = rest.contest_mut() {
        contest.disqualified.clear();
        contest.dealing.take_if(|dealing| *dealing == Dealing::FreshForBots && !has_bots);
    }
    let is_used =
        |path: &String| rest.players.iter().chain([&rest.placement]).any(|text| text.contains(path));
    Arc::make_mut(&mut rest.fleets).retain(|path, _| is_used(path));
    Arc::make_mut(&mut rest.attachments).retain(|it| is_used(&it.path));
    rest.into()
}

/// Refuses a tournament that differs from the old one only in some bots' commands, since there is a better way on than `--force`.
pub(super) fn check_commands(old: &Stored, new: &Experiment, replaced: &[String]) -> Result<(), Error> {
    let is_changed = |(name, command): &(&String, &String)| {
        !replaced.contains(name) && old.study.experiment.bots.get(*name).is_some_and(|it| it != *command)
    };
    let changed: Vec<_> = new.bots.iter().filter(is_changed).map(|(name, _)| name.clone()).collect();
    if changed.is_empty() || newcomers(old, new, &[replaced, &changed].concat()).is_none() {
        return Ok(());
    }
    let (path, changed) = (&old.path, changed.join(", "));
    Err(bad_input!(
        "{path:?} was played with another command for {changed}\npass ",
        set("replace", "NAME"),
        " to play its pairings again, or ",
        switch("force"),
        " to start afresh there"
    ))
}
