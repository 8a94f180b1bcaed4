//! Runs long exact work under a memory limit, behind a progress bar, until Ctrl-C.

use std::{fmt, fs, path::Path, time::Duration};

use gunnery_engine::{ExactError, Limits, Progress};
use gunnery_experiments::Error;
use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt;

const MEGABYTE: u64 = 1_000_000;
/// The steps of the progress bar.
const STEPS: u64 = 1_000;
/// Work that ends sooner shows no bar.
const QUIET: Duration = Duration::from_millis(200);
/// Work of some ten milliseconds, in memory that any machine can spare.
const SLIGHT_WORK: u64 = 10_000_000;
const SLIGHT_MEMORY: Size = Size(8 * MEGABYTE);

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// The most memory for tables, such as 500MB or 8GB
    #[arg(long, value_name = "SIZE", default_value = "1GB", value_parser = Size::parse, allow_hyphen_values = true)]
    memory: Size,
}

impl LimitArgs {
    /// Limits for a first try, so low that it needs no progress bar and no look at the machine's memory.
    pub(crate) fn slight(&self) -> Limits<'static> {
        Limits::default().memory(self.memory.min(SLIGHT_MEMORY).0 as usize).work(SLIGHT_WORK)
    }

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
        free_memory(Path::new("/")).map_or(self.memory, |free| self.memory.min(Size(free / 4 * 3)))
    }
}

/// The bytes that Linux could give this process, within the limit of every cgroup around it.
fn free_memory(root: &Path) -> Option<u64> {
    let read = |path: &str| fs::read_to_string(root.join(path)).unwrap_or_default();
    let machine = figure(&read("proc/meminfo"), "MemAvailable:").map(|kibibytes| 1024 * kibibytes);
    let membership = read("proc/self/cgroup");
    let groups = membership.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let has_memory = controllers.split(',').any(|name| name == "memory");
        let files = if controllers.is_empty() { &CGROUP_V2 } else { has_memory.then_some(&CGROUP_V1)? };
        // Slurm limits a job, and runs the process in a group below it. A container sees only the top.
        let around = Path::new(group.trim_start_matches('/')).ancestors();
        around.filter_map(|group| files.free(&root.join(files.mount).join(group))).min()
    });
    groups.chain(machine).min()
}

/// Where one version of cgroups reports on memory.
struct CgroupFiles {
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` that count cached files, which are in use but can be had back.
    cache: [&'static str; 2],
}

const CGROUP_V1: CgroupFiles = CgroupFiles {
    mount: "sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const CGROUP_V2: CgroupFiles = CgroupFiles {
    mount: "sys/fs/cgroup",
    limit: "memory.max",
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

impl CgroupFiles {
    /// What is left of a group's limit, if it has one.
    fn free(&self, group: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(group.join(name)).unwrap_or_default();
        let number = |name: &str| read(name).trim().parse::<u64>().ok();
        // The first version spells "no limit" as a huge number. The other files are slow to read.
        let limit = number(self.limit).filter(|&limit| limit < 1 << 62)?;
        let stat = read("memory.stat");
        let cache = self.cache.iter().filter_map(|name| figure(&stat, name)).sum();
        Some(limit.saturating_sub(number(self.usage)?.saturating_sub(cache)))
    }
}

/// The number after a name, in one of the kernel's reports.
fn figure(report: &str, name: &str) -> Option<u64> {
    report.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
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
    fn free_memory_is_the_least_that_the_machine_and_any_cgroup_have_left() {
        let root = tempfile::tempdir().unwrap();
        let free_after = |files: &[(&str, &str)]| {
            for (path, text) in files {
                let path = root.path().join(path);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            free_memory(root.path())
        };
        assert_eq!(free_after(&[]), None);
        assert_eq!(free_after(&[("proc/meminfo", "MemFree: 1 kB\nMemAvailable:  8 kB\n")]), Some(8192));
        let second_version = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.current", "3000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon 2700\ninactive_file 200\nactive_file 100\n"),
        ];
        assert_eq!(free_after(&second_version), Some(2300));
        let first_version = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n0::/\n"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "4000\n"),
            ("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "2500\n"),
        ];
        assert_eq!(free_after(&first_version), Some(1500));
    }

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
