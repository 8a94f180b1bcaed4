//! One game of each strategy, played again.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use gunnery_strategies::Registry;

use super::{Game, Samples};
use crate::{Experiment, Mode, arena::Record, input::with_file_placement, output::printable, store::Saved};

/// The time for all the games together. A strategy may need minutes to set up, and the report must not.
const TIME_LIMIT: Duration = Duration::from_millis(1400);
/// More threads than cores, so that a few slow strategies cannot hold up the quick ones.
const THREADS: usize = 16;

/// Plays the games of each folder. Threads still at work when time is up are left to end with the program.
pub(super) fn play(folders: &[&Saved], registry: &Registry) -> Vec<Samples> {
    let deadline = Instant::now() + TIME_LIMIT;
    let mut jobs = Vec::new();
    for (folder, saved) in folders.iter().enumerate() {
        let experiment = Arc::new(saved.experiment().clone());
        for player in &experiment.players {
            let strategy = player.split('@').next().unwrap_or(player).to_owned();
            if !jobs.iter().any(|(other, _, known)| (*other, known) == (folder, &strategy)) {
                jobs.push((folder, Arc::clone(&experiment), strategy));
            }
        }
    }
    let queue = Arc::new(Mutex::new(jobs.clone().into_iter().enumerate()));
    let (sender, receiver) = mpsc::channel();
    for _ in 0..THREADS.min(jobs.len()) {
        let (queue, sender, registry) = (Arc::clone(&queue), sender.clone(), registry.clone());
        thread::spawn(move || {
            let mut jobs = std::iter::from_fn(|| queue.lock().ok()?.next());
            jobs.try_for_each(|(job, (_, experiment, strategy))| {
                sender.send((job, game(&experiment, &strategy, &registry))).ok()
            })
        });
    }
    drop(sender);

    let mut games: Vec<_> = jobs
        .iter()
        .map(|_| Err("it takes too long to play; the command replay shows one".to_owned()))
        .collect();
    while let Ok((job, game)) = receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        games[job] = game;
    }
    let mut samples: Vec<_> = folders.iter().map(|_| Samples::default()).collect();
    for ((folder, _, strategy), game) in jobs.into_iter().zip(games) {
        match game {
            Ok(game) => samples[folder].games.push(game),
            Err(why) => samples[folder]
                .skipped
                .push(printable(&format!("No game of {strategy} is shown: {why}.")).into_owned()),
        }
    }
    samples
}

/// Game 0, or why it cannot be shown.
fn game(experiment: &Experiment, strategy: &str, registry: &Registry) -> Result<Game, String> {
    let rules = &experiment.rules;
    const A_BOT: &str = "it is a bot, and a report starts none";
    if experiment.is_bot(strategy) {
        return Err(A_BOT.to_owned());
    }
    let registry = with_file_placement(registry.clone(), experiment.fleets.clone());
    let strategy = registry.strategy(strategy, rules).map_err(|_| "this program does not have it")?;
    if strategy.is_external() {
        return Err(A_BOT.to_owned());
    }
    let is_of_the_run = experiment.mode != Mode::Tournament && !experiment.is_bot(&experiment.placement);
    let own = is_of_the_run.then(|| registry.placement(&experiment.placement, rules).ok()).flatten();
    let source = if own.is_some() {
        "This is game 0 of the run."
    } else {
        "This is a solo game against a uniform fleet."
    };
    let placement =
        own.map_or_else(|| registry.placement("uniform", rules), Ok).map_err(|error| error.to_string())?;

    let conditions = experiment.conditions();
    let record =
        Record::solo(&conditions, &strategy, &placement, 0, true).map_err(|fault| fault.to_string())?;
    if let Some(fault) = record.fault {
        return Err(fault.to_string());
    }
    Ok(Game::new(strategy.name(), source, &[], &record, rules))
}
