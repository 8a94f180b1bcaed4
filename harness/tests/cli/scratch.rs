//! A scratch folder in which to run the real program.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{self, Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gunnery");

pub struct Scratch(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// One row of a CSV file, by column.
pub type Row = BTreeMap<String, String>;

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Replaces the first `old` in a file, which must have one.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Asserts that two folders hold the same files with the same bytes.
    #[track_caller]
    pub fn assert_same(&self, one: &str, other: &str) {
        assert_eq!(self.list(one), self.list(other));
        for name in self.list(one) {
            let same = self.read(&format!("{one}/{name}")) == self.read(&format!("{other}/{name}"));
            assert!(same, "{name} differs between {one} and {other}");
        }
    }

    /// Any program, to be run in this folder with its output captured.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // The program is as if installed, so that the commands which it prints name it plainly.
        let (own, inherited) =
            (path::absolute(PROGRAM).unwrap().with_file_name(""), env::var_os("PATH").unwrap());
        let path = env::join_paths([own].into_iter().chain(env::split_paths(&inherited))).unwrap();
        command.env("PATH", path);
        command.current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `gunnery` with the words of a line, split as a shell would.
    fn gunnery(&self, line: &str) -> Command {
        let mut command = self.command(PROGRAM);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn spawn(&self, line: &str) -> Child {
        self.gunnery(line).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.typing(line, "")
    }

    #[track_caller]
    pub fn succeed(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
        ran
    }

    /// Asserts that a command ends with this status and says this on standard error.
    #[track_caller]
    pub fn fail(&self, line: &str, status: i32, message: &str) -> Ran {
        let ran = self.run(line);
        assert!(
            ran.status == Some(status) && ran.err.contains(message),
            "{line}: wanted {message:?} in {ran:?}"
        );
        ran
    }

    /// Runs `gunnery` on some input, and ends it if it hangs.
    pub fn typing(&self, line: &str, input: impl Into<Vec<u8>>) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.gunnery(line));
        command.write_stdin(input).timeout(Duration::from_secs(240)).output().unwrap().into()
    }

    /// Starts `gunnery` with its input held open, and its output in the file `printed`.
    pub fn converse(&self, line: &str) -> Child {
        let printed = fs::File::create(self.path("printed")).unwrap();
        self.gunnery(line).stdin(Stdio::piped()).stdout(printed).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Waits for a running command to write a file that holds some text.
    #[track_caller]
    pub fn wait_for(&self, name: &str, text: &str) {
        wait_until(|| fs::read_to_string(self.path(name)).is_ok_and(|found| found.contains(text)));
    }

    /// Copies the files of a folder of the repository.
    pub fn copy(&self, folder: &str, to: &str) {
        for entry in
            fs::read_dir(source(folder)).unwrap().map(Result::unwrap).filter(|it| it.path().is_file())
        {
            self.write(&format!("{to}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
        }
    }
}

impl Ran {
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

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} is not a number in {row:?}"))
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
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "waited for two minutes");
        thread::sleep(Duration::from_millis(5));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    Interrupt,
    Terminate,
    HangUp,
    Kill,
}

#[cfg(unix)]
pub fn send(child: &mut Child, signal: Signal) {
    use rustix::process::{Pid, Signal, kill_process};
    let signal = [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL][signal as usize];
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[cfg(windows)]
pub fn send(child: &mut Child, signal: Signal) {
    assert_eq!(signal, Signal::Kill, "Windows has no other");
    child.kill().unwrap();
}

/// Signals the program, and returns its exit status.
pub fn stop(mut child: Child, signal: Signal) -> Option<i32> {
    send(&mut child, signal);
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap().code()
}

/// A file of the repository.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
