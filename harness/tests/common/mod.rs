//! A scratch folder in which to run the real program.

use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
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
        command.current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts `gunnery` with the words of a line, split as a shell would.
    pub fn spawn(&self, line: &str) -> Child {
        self.command(PROGRAM).args(shlex::split(line).unwrap()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.spawn(line).wait_with_output().unwrap().into()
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

    /// Waits for a running command to write a file.
    #[track_caller]
    pub fn wait_for(&self, name: &str) {
        let began = Instant::now();
        while !self.path(name).exists() {
            assert!(began.elapsed() < Duration::from_secs(120), "{name} never appeared");
            thread::sleep(Duration::from_millis(2));
        }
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
