//! One game of each strategy, played again for the reader to step through. No bot is ever started.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use gunnery_engine::{Place, Rules, Turns};
use gunnery_strategies::Registry;
use serde::Serialize;
use serde_json::json;

use crate::{
    Experiment, Mode,
    arena::{Record, Step},
    input::{spell_volley, with_file_placement},
    output::printable,
    store::Saved,
};

/// The time for all the games together. A strategy may need minutes to set up, and the report must not.
const TIME_LIMIT: Duration = Duration::from_millis(1400);
/// More threads than cores, so that a few slow strategies cannot hold up the quick ones.
const THREADS: usize = 16;

/// The games of one folder, and a sentence for each strategy that has none.
#[derive(Default)]
pub(super) struct Samples {
    games: Vec<Game>,
    pub(super) skipped: Vec<String>,
}

/// Cells are positions in the board, row by row.
#[derive(Serialize)]
struct Game {
    name: String,
    source: String,
    ships: Vec<Vec<usize>>,
    volleys: Vec<Volley>,
}

#[derive(Serialize)]
struct Volley {
    cells: Vec<usize>,
    told: String,
    /// A digit for each cell: how the strategy scored it before this volley.
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<String>,
}

impl Samples {
    pub(super) fn json(&self, rules: &Rules) -> Option<String> {
        let (rows, columns) = (rules.board().rows(), rules.board().columns());
        let unit = if rules.turns() == Turns::Salvo { "Volley" } else { "Shot" };
        let json =
            || json!({ "rows": rows, "columns": columns, "unit": unit, "games": self.games }).to_string();
        (!self.games.is_empty()).then(json)
    }
}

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
        .map(|_| Err("it takes too long to play; `gunnery replay` shows one".to_owned()))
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
    let (rules, board) = (&experiment.rules, experiment.rules.board());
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
    let cells = |place: &Place| place.cells().map(|cell| board.index(cell)).collect();
    let (name, ships) =
        (printable(strategy.name()).into_owned(), record.targets[0].places().iter().map(cells).collect());
    Ok(Game { name, source: source.to_owned(), ships, volleys: volleys(&record, rules) })
}

fn volleys(record: &Record, rules: &Rules) -> Vec<Volley> {
    let board = rules.board();
    let mut tried = vec![false; board.area()];
    let shown = |(volley, step): (gunnery_engine::Volley<'_>, &Step)| {
        let scores = step.scores.as_ref().map(|scores| digits(scores, &tried));
        let cells: Vec<_> = volley.shots().iter().map(|shot| board.index(shot.cell())).collect();
        cells.iter().for_each(|&cell| tried[cell] = true);
        Volley { cells, told: spell_volley(volley, rules), scores }
    };
    record.histories[0].volleys().zip(&record.steps).map(shown).collect()
}

/// Scores as digits: 0 for none or a tried cell, and 9 for the best.
fn digits(scores: &[f64], tried: &[bool]) -> String {
    let live = scores
        .iter()
        .zip(tried)
        .map(|(&score, &tried)| if tried || !score.is_finite() { 0.0 } else { score });
    let best = live.clone().fold(f64::MIN_POSITIVE, f64::max);
    live.map(|score| char::from(b'0' + (9.0 * (score / best)).ceil() as u8)).collect()
}
