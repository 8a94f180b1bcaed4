use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    Event, StudyProgress,
    output::{SettingUp, grouped, note, printable},
};

/// The least time between two lines of progress, off a terminal.
const QUIET: Duration = Duration::from_secs(3);

/// Notes on standard error, and a bar with the best so far. Off a terminal, a line now and then takes its place.
pub(super) struct Progress {
    bar: Option<ProgressBar>,
    last_line: (Instant, u64),
    /// Until there is a bar, or a note to print.
    setting_up: Option<SettingUp>,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self { bar: None, last_line: (Instant::now(), 0), setting_up: Some(SettingUp::start()) }
    }

    pub(super) fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Note(text) => {
                self.setting_up = None;
                self.bar.as_ref().map_or_else(|| note(text), |bar| bar.suspend(|| note(text)))
            }
            Event::Study(progress) => self.advance(progress),
            _ => {}
        }
    }

    fn advance(&mut self, progress: &StudyProgress) {
        self.setting_up = None;
        let bar = self.bar.get_or_insert_with(|| bar(progress));
        let best = progress.best.as_ref().map(|best| format!("; best so far: {best}")).unwrap_or_default();
        let (at, games) = self.last_line;
        if !bar.is_hidden() {
            bar.set_message(printable(&format!("{}{best}", progress.trial)).into_owned());
            bar.set_position(progress.games);
        } else if at.elapsed() > QUIET && progress.games > games {
            note(format_args!(
                "{} of {} games, at {}{best}",
                grouped(progress.games),
                grouped(progress.total),
                progress.trial
            ));
            self.last_line = (Instant::now(), progress.games);
        }
    }
}

fn bar(progress: &StudyProgress) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_msg}\n{bar:20} {human_pos}/{human_len} games, {eta} left");
    let bar = ProgressBar::new(progress.total)
        .with_position(progress.games)
        .with_style(style.expect("the template is valid"));
    // Games from a checkpoint took no time, and must not count towards the rate.
    bar.reset_eta();
    bar.with_finish(ProgressFinish::AndClear)
}
