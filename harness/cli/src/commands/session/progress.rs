use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::status::Status;
use crate::{
    Event, Experiment, Ledger,
    output::{SettingUp, TICK, grouped, note, shows_progress},
};

/// Notes on standard error, and a bar that is drawn only on a terminal and cleared when dropped.
pub(crate) struct Progress {
    bar: Option<ProgressBar>,
    status: Option<Status>,
    /// Until there is a bar, or a note to print.
    setting_up: Option<SettingUp>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { bar: None, status: None, setting_up: Some(SettingUp::start()) }
    }

    pub(crate) fn show(&mut self, event: Event<'_>) {
        self.setting_up = None;
        match event {
            Event::Note(text) => self.note(text),
            Event::Started(experiment, ledger) => {
                self.bar = shows_progress().then(|| bar(experiment, ledger));
                self.status = experiment.margin.map(|_| Status::new(experiment, ledger));
            }
            Event::Progress(ledger) | Event::Look(ledger) => {
                self.bar.iter().for_each(|bar| bar.set_position(ledger.count()));
                let line = self
                    .status
                    .as_mut()
                    .and_then(|status| status.line(ledger, matches!(event, Event::Look(_))));
                line.iter().for_each(|line| self.note(line));
            }
            _ => {}
        }
    }

    fn note(&self, text: &str) {
        self.bar.as_ref().map_or_else(|| note(text), |bar| bar.suspend(|| note(text)));
    }
}

fn bar(experiment: &Experiment, ledger: &Ledger) -> ProgressBar {
    let games = experiment.range();
    let bar = ProgressBar::new(games.end - games.start).with_position(ledger.count());
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = match state.per_sec() {
            rate @ ..10.0 => write!(out, "{rate:.2}"),
            rate => out.write_str(&grouped(rate as u64)),
        };
    };
    // A bar as wide as the terminal would wrap at the echo of Ctrl-C, and be left on the screen.
    let style = ProgressStyle::with_template(
        "{spinner} {bar:20} {human_pos}/{human_len} games, {rate}/s, {eta} left",
    );
    bar.set_style(style.expect("the template is valid").with_key("rate", rate));
    // Games from a checkpoint took no time, and must not count towards the rate.
    bar.reset_eta();
    // A strategy or a placement may take long over its first game.
    bar.enable_steady_tick(TICK);
    bar.with_finish(ProgressFinish::AndClear)
}
