//! Runs long exact work under a memory limit, behind a progress bar, until Ctrl-C.

use std::{fmt, fs, time::Duration};

use gunnery_engine::{ExactError, Limits, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{Error, interrupt};

const MEGABYTE: u64 = 1_000_000;
/// The steps of the progress bar.
const STEPS: u64 = 1_000;
/// Work that ends sooner shows no bar.
const QUIET: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// The most memory for tables, such as 500MB or 8GB
    #[arg(long, value_name = "SIZE", default_value = "1GB", value_parser = Size::parse, allow_hyphen_values = true)]
    memory: Size,
}

impl LimitArgs {
    /// Does some work within the limits.
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Limits<'_>) -> T) -> T {
        interrupt::catch();
        let style = ProgressStyle::with_template("{bar:20} {percent}% {msg}, {elapsed}");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        let watcher = |progress: Progress| {
            if !bar.is_hidden() && bar.elapsed() > QUIET {
                bar.set_message(format!("{}, {}", progress.stage, Size(progress.memory as u64)));
                bar.set_position((progress.done * STEPS as f64) as u64);
            }
            !interrupt::requested()
        };
        let bytes = usize::try_from(self.allowed().0).unwrap_or(usize::MAX);
        let result = work(&Limits::default().memory(bytes).watch(&watcher));
        bar.finish_and_clear();
        result
    }

    /// The error for work that did not finish. `fits` says what would.
    pub(crate) fn explain(&self, error: ExactError, fits: &str) -> Error {
        let allowed = self.allowed();
        match error {
            ExactError::Stopped => Error::Interrupted,
            ExactError::NoFleet => Error::input(gunnery_engine::SampleError::Impossible),
            ExactError::Memory if allowed < self.memory => Error::input(format!(
                "this needs more than the {allowed} of memory that the machine can spare. {fits}"
            )),
            ExactError::Memory => Error::input(format!(
                "this needs more than {allowed} of memory: raise the limit with --memory, or ask for less. {fits}"
            )),
            _ => Error::input(format!("this is too large to work out exactly. {fits}")),
        }
    }

    /// The limit asked for, or less if that would exhaust the machine.
    fn allowed(&self) -> Size {
        free_memory().map_or(self.memory, |free| self.memory.min(Size(free / 4 * 3)))
    }
}

/// The bytes that Linux could give this process, within its container's limit.
fn free_memory() -> Option<u64> {
    let report = fs::read_to_string("/proc/meminfo").ok()?;
    let line = report.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let free = 1024 * line.split_whitespace().next()?.parse::<u64>().ok()?;
    let container =
        fs::read_to_string("/sys/fs/cgroup/memory.max").ok().and_then(|text| text.trim().parse().ok());
    Some(container.map_or(free, |limit: u64| free.min(limit)))
}

/// A number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Size(u64);

impl Size {
    fn parse(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_ascii_lowercase();
        let (number, unit) = lower.split_at(lower.find(|c: char| c.is_alphabetic()).unwrap_or(lower.len()));
        let unit = match unit {
            "m" | "mb" => Some(MEGABYTE),
            "g" | "gb" => Some(1_000 * MEGABYTE),
            "t" | "tb" => Some(1_000_000 * MEGABYTE),
            "mib" => Some(1 << 20),
            "gib" => Some(1 << 30),
            _ => None,
        };
        let bytes =
            number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| (number * unit as f64) as u64);
        let size = bytes.filter(|&bytes| bytes >= MEGABYTE).map(Self);
        size.ok_or_else(|| "give a size of 1MB or more with its unit, such as 500MB or 8GB".to_owned())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 / MEGABYTE {
            megabytes @ ..1_000 => write!(f, "{megabytes}MB"),
            megabytes => write!(f, "{}GB", (megabytes / 100) as f64 / 10.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for (text, shown) in [("500MB", "500MB"), (" 1.5 g ", "1.5GB"), ("2GiB", "2.1GB"), ("1GB", "1GB")] {
            assert_eq!(Size::parse(text).unwrap().to_string(), shown);
        }
        for text in ["", "500", "0GB", "-1GB", "GB", "1kB", "nanGB", "1é"] {
            assert!(Size::parse(text).is_err(), "{text}");
        }
    }
}
