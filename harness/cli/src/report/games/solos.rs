//! One game of each strategy, played again.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use gunnery_experiments::{Cancel, Experiment, Plan, Results};
use gunnery_strategies::Registry;

use super::{Game, Samples};
use crate::output::printable;

/// The time for all the games together. A strategy may need minutes to set up, and the report must not.
const TIME_LIMIT: Duration = Duration::from_millis(1400);
/// More threads than cores, so that a few slow strategies cannot hold up the quick ones.
const THREADS: usize = 16;
const A_BOT: &str = "it is a bot, and a report starts none";

/// Plays the games of each folder. Threads still at work when time is up are asked to stop, and not waited for.
pub(super) fn play(folders: &[&Results], registry: &Registry) -> Vec<Samples> {
    let deadline = Instant::now() + TIME_LIMIT;
    let mut jobs = Vec::new();
    for (folder, results) in folders.iter().enumerate() {
        let experiment = Arc::new(results.experiment().clone());
        for player in &experiment.players {
            let strategy = player.split('@').next().unwrap_or(player).to_owned();
            if !jobs.iter().any(|(other, _, known)| (*other, known) == (folder, &strategy)) {
                jobs.push((folder, Arc::clone(&experiment), strategy));
            }
        }
    }
    let queue = Arc::new(Mutex::new(jobs.clone().into_iter().enumerate()));
    let ((sender, receiver), cancel) = (mpsc::channel(), Cancel::new());
    for _ in 0..THREADS.min(jobs.len()) {
        let (queue, sender, registry) = (Arc::clone(&queue), sender.clone(), registry.clone());
        let cancel = cancel.clone();
        thread::spawn(move || {
            let mut jobs = std::iter::from_fn(|| queue.lock().ok()?.next());
            jobs.try_for_each(|(job, (_, experiment, strategy))| {
                sender.send((job, cancel.scope(|| game(&experiment, &strategy, &registry)))).ok()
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
    cancel.request();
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
    if experiment.is_bot(strategy) {
        return Err(A_BOT.to_owned());
    }
    let name = strategy.split(':').next().unwrap_or(strategy);
    registry.strategy_options(name).map_err(|_| "this program does not have it")?;
    let mut own = experiment.with_only(vec![strategy.to_owned()]);
    own.bots.clear();
    let (plan, source) = match (!experiment.is_tournament()).then(|| Plan::new(&own, registry)) {
        Some(Ok(plan)) => (plan, "This is game 0 of the run."),
        _ => {
            let uniform = Experiment::run([strategy]).rules(own.rules).seed(own.seed);
            let plan = Plan::new(&uniform, registry).map_err(|error| error.to_string())?;
            (plan, "This is a solo game against a uniform fleet.")
        }
    };
    if plan.players()[0].strategy.is_external() {
        return Err(A_BOT.to_owned());
    }
    let record = plan.record(0, true).map_err(|error| error.to_string())?;
    if let Some(fault) = record.fault {
        return Err(fault.to_string());
    }
    Ok(Game::new(strategy, source, &[], &record, &experiment.rules))
}
