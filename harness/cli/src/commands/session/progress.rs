use std::time::{Duration, Instant};

use gunnery_experiments::{Event, StudyProgress};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::status::Status;
use crate::output::{SettingUp, TICK, grouped, note, printable, shows_progress};

/// The least time between two lines of progress, off a terminal.
const QUIET: Duration = Duration::from_secs(3);

/// Notes on standard error, and a bar that is drawn only on a terminal and cleared when dropped.
pub(super) struct Progress {
    bar: Option<ProgressBar>,
    /// That of a sequential test.
    status: Option<Status>,
    /// When the last line took the place of the bar, and the games by then.
    last_line: (Instant, u64),
    /// Until there is a bar, or a note to print.
    setting_up: Option<SettingUp>,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self { bar: None, status: None, last_line: (Instant::now(), 0), setting_up: Some(SettingUp::start()) }
    }

    pub(super) fn show(&mut self, event: Event<'_>) {
        self.setting_up = None;
        match event {
            Event::Note(text) => self.note(&text.to_string()),
            Event::Started(progress) => {
                // All the points or rounds of a study share a bar.
                if progress.trial.is_none() || self.bar.is_none() {
                    self.bar = shows_progress().then(|| bar(progress));
                }
                self.status =
                    progress.experiment.margin().map(|_| Status::new(progress.experiment, progress.ledger));
            }
            Event::Progress(progress) => self.advance(progress, false),
            Event::Look(progress) => self.advance(progress, true),
            _ => {}
        }
    }

    fn advance(
        &mut self,
        StudyProgress { games, total, trial, best, ledger, .. }: StudyProgress<'_>,
        is_look: bool,
    ) {
        let best = best.map(|best| format!("; best so far: {best}")).unwrap_or_default();
        match (&self.bar, trial) {
            (Some(bar), _) => {
                trial
                    .into_iter()
                    .for_each(|trial| bar.set_message(printable(&format!("{trial}{best}")).into_owned()));
                bar.set_position(games);
            }
            (None, Some(trial)) if self.last_line.0.elapsed() > QUIET && games > self.last_line.1 => {
                note(format_args!("{} of {} games, at {trial}{best}", grouped(games), grouped(total)));
                self.last_line = (Instant::now(), games);
            }
            (None, _) => {}
        }
        let line = self.status.as_mut().and_then(|status| status.line(ledger, is_look));
        line.iter().for_each(|line| self.note(line));
    }

    fn note(&self, text: &str) {
        self.bar.as_ref().map_or_else(|| note(text), |bar| bar.suspend(|| note(text)));
    }
}

fn bar(progress: StudyProgress<'_>) -> ProgressBar {
    let bar = ProgressBar::new(progress.total).with_position(progress.games);
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = match state.per_sec() {
            rate @ ..10.0 => write!(out, "{rate:.2}"),
            rate => out.write_str(&grouped(rate as u64)),
        };
    };
    // A bar as wide as the terminal would wrap at the echo of Ctrl-C, and be left on the screen.
    let line = "{spinner} {bar:20} {human_pos}/{human_len} games, {rate}/s, {eta} left";
    let style =
        ProgressStyle::with_template(&format!("{}{line}", progress.trial.map_or("", |_| "{wide_msg}\n")));
    bar.set_style(style.expect("the template is valid").with_key("rate", rate));
    // Games from a checkpoint took no time, and must not count towards the rate.
    bar.reset_eta();
    // A strategy or a placement may take long over its first game.
    bar.enable_steady_tick(TICK);
    bar.with_finish(ProgressFinish::AndClear)
}
