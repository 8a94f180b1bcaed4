//! A scratch folder in which to write a small bot and run the program.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gunnery");
/// Fires along row A, which is all of the board in [`ROW`].
pub const SWEEP: &str = "echo A$shot";
/// Flags for short games on one thread.
pub const ROW: &str = "--board 1x6 --fleet 2 --threads 1";

pub struct Rig(TempDir);

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Rig {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `bot.sh`, which runs `on_shoot` for each request, with `$shot`, `$seed` and `$games` set.
    pub fn with_bot(on_shoot: &str) -> Self {
        Self::with_script(&script("", on_shoot))
    }

    pub fn with_script(script: &str) -> Self {
        let rig = Self::new();
        fs::write(rig.path("bot.sh"), script).unwrap();
        rig
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.typing(line, "")
    }

    /// Runs the program with `bot.sh` as the bot `mine`.
    pub fn with_mine(&self, line: &str) -> Outcome {
        self.run(&format!("{line} --bot 'mine=sh bot.sh'"))
    }

    pub fn typing(&self, line: &str, input: impl Into<Vec<u8>>) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        let output = command.write_stdin(input).timeout(Duration::from_secs(240)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Starts the program with its input held open, and its output in the file `printed`.
    pub fn spawn(&self, line: &str) -> Child {
        let printed = fs::File::create(self.path("printed")).unwrap();
        self.command(line).stdin(Stdio::piped()).stdout(printed).stderr(Stdio::null()).spawn().unwrap()
    }

    pub fn wait_for(&self, name: &str, text: &str) {
        wait_until(|| fs::read_to_string(self.path(name)).is_ok_and(|found| found.contains(text)));
    }
}

impl Outcome {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        assert_says(&self.err, phrases);
    }
}

/// A bot that runs `prelude` once, hides at A1-A2, and runs `on_shoot` for each request.
pub fn script(prelude: &str, on_shoot: &str) -> String {
    format!(
        "{prelude}
        games=0
        while read -r word rest; do
            case $word in
                'ready?') echo ready shoot place ;;
                game) games=$((games + 1)) shot=0 seed=$rest ;;
                place) echo A1-A2 ;;
                shoot) shot=$((shot + 1)); {on_shoot} ;;
            esac
        done\n"
    )
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

/// One column of a table with no quoted fields.
pub fn column(csv: &str, name: &str) -> Vec<String> {
    let index = csv.lines().next().unwrap().split(',').position(|heading| heading == name).unwrap();
    csv.lines().skip(1).map(|row| row.split(',').nth(index).unwrap().to_owned()).collect()
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "waited for a minute");
        thread::sleep(Duration::from_millis(5));
    }
}

/// Signals the program, and returns its exit status.
pub fn stop(mut child: Child, signal: Signal) -> Option<i32> {
    kill_process(Pid::from_child(&child), signal).unwrap();
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap().code()
}

/// A file of the repository.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
