//! What a sequential test has learnt so far, for someone who waits for its verdict.

use std::time::{Duration, Instant};

use gunnery_experiments::{Comparison, Experiment, Interval, Ledger, Pairing, Results, Verdict};

use super::figures::span;
use crate::output::{counted, grouped};

/// The least time between two lines, and the most: a slow strategy may take minutes from look to look.
const LEAST_GAP: Duration = Duration::from_secs(3);
const MOST_GAP: Duration = Duration::from_secs(15);

pub(super) struct Status {
    experiment: Experiment,
    /// The time and the games at the start, from which the rate is known.
    start: (Instant, u64),
    printed: Option<Instant>,
}

impl Status {
    pub(super) fn new(experiment: &Experiment, ledger: &Ledger) -> Self {
        Self { experiment: experiment.clone(), start: (Instant::now(), ledger.count()), printed: None }
    }

    /// The line that is due, if one is.
    pub(super) fn line(&mut self, ledger: &Ledger, is_look: bool) -> Option<String> {
        let is_due = match self.printed {
            None if is_look => true,
            printed => {
                printed.unwrap_or(self.start.0).elapsed() >= if is_look { LEAST_GAP } else { MOST_GAP }
            }
        };
        let played = ledger.count().checked_sub(self.start.1).filter(|&played| is_due && played > 0)?;
        self.printed = Some(Instant::now());
        let results = Results::new(&self.experiment, ledger);
        let comparisons: Vec<_> = results.comparisons().iter().map(Comparison::at_its_most_precise).collect();
        let open = comparisons.iter().filter_map(|it| self.open(it)).chain(self.open_pairings(&results));
        let (figures, needed): (Vec<_>, Vec<_>) = open.unzip();
        let needed = needed.into_iter().max().unwrap_or(self.experiment.games).min(self.experiment.games);
        let seconds = self.start.0.elapsed().as_secs_f64() / played as f64
            * needed.saturating_sub(ledger.count()) as f64;
        Some(format!(
            "{}: {}; about {} left",
            counted(ledger.count(), "game"),
            figures.join("; "),
            in_words(seconds)
        ))
    }

    /// A comparison that is still open, and about how many games in all will settle it.
    fn open(&self, it: &Comparison) -> Option<(String, u64)> {
        let room = self.experiment.margin().unwrap_or_default() - it.mean_difference.abs();
        let interval = span(it.interval, 3).unwrap_or("no interval yet".to_owned());
        let figure =
            format!("{} minus {} is {:.3} ({interval})", it.strategy, it.baseline, it.mean_difference);
        let needed = games_to_settle(it.games, it.interval, room, it.games_needed);
        (it.verdict == Verdict::Undecided && !it.within_margin).then_some((figure, needed))
    }

    /// The same for a tournament's pairings together, told by the one that will take longest.
    fn open_pairings(&self, results: &Results) -> Option<(String, u64)> {
        let open: Vec<_> = results
            .pairings()
            .iter()
            .filter(|it| it.verdict == Some(Verdict::Undecided) && !it.within_margin)
            .collect();
        let margin = Pairing::win_rate_at(self.experiment.margin()?) - 0.5;
        let needed = |it: &Pairing| {
            games_to_settle(it.games, Some(it.interval), margin - (it.win_rate - 0.5).abs(), it.games_needed)
        };
        let last = open.iter().max_by_key(|it| needed(it))?;
        let [rate, low, high] = [last.win_rate, last.interval.low, last.interval.high].map(|it| 100.0 * it);
        let figure = format!(
            "{} open, as {} wins {rate:.1}% ({low:.1} to {high:.1}) against {}",
            counted(open.len(), "pairing"),
            last.player,
            last.opponent
        );
        Some((figure, needed(last)))
    }
}

/// The games for a verdict, or for the interval to fit the `room` that the margin leaves, whichever are fewer.
fn games_to_settle(games: u64, interval: Option<Interval>, room: f64, for_verdict: Option<u64>) -> u64 {
    let radius = interval.map(|interval| (interval.high - interval.low) / 2.0).filter(|_| room > 0.0);
    let for_margin = radius.map(|radius| (games as f64 * (radius / room).powi(2)) as u64);
    for_verdict.into_iter().chain(for_margin).min().unwrap_or(u64::MAX)
}

fn in_words(seconds: f64) -> String {
    let (size, unit) = [(3600.0, "h"), (60.0, "min")]
        .into_iter()
        .find(|(size, _)| seconds >= 2.0 * size)
        .unwrap_or((1.0, "s"));
    format!("{} {unit}", grouped((seconds / size).ceil() as u64))
}
