//! What was said: the last lines, for a fault's message, and all of them, for `--log-protocol`.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use gunnery_engine::Fault;

use crate::text::printable;

const STANDARD_ERROR: &str = "end of its standard error";
/// The lines of each kind that a fault shows.
const SHOWN_LINES: usize = 10;
/// The characters that it shows of each.
const SHOWN_WIDTH: usize = 200;
/// Enough for the lines shown.
const KEPT_BYTES: usize = 4096;

/// One file that all bots' conversations go to.
#[derive(Debug)]
pub struct ProtocolLog {
    /// `None` once a write has failed.
    file: Mutex<Option<File>>,
    processes: AtomicU64,
    is_paused: AtomicBool,
    warn: fn(&str),
}

impl ProtocolLog {
    /// Starts the file. `warn` is told if a write fails.
    pub fn create(path: &Path, warn: fn(&str)) -> io::Result<Self> {
        Ok(Self {
            file: Mutex::new(Some(File::create(path)?)),
            processes: AtomicU64::new(0),
            is_paused: false.into(),
            warn,
        })
    }

    /// Does some work, and leaves out the processes that it starts.
    pub(crate) fn leaving_out<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_paused.store(true, Ordering::Relaxed);
        let result = work();
        self.is_paused.store(false, Ordering::Relaxed);
        result
    }

    /// Unbuffered, so that the file is complete while a bot hangs.
    fn write(&self, speaker: &str, mark: char, text: &str) {
        let lines: String =
            text.lines().map(|line| format!("{speaker} {mark} {}\n", printable(line))).collect();
        let mut file = self.file.lock().expect("writing does not panic");
        if let Some(Err(error)) = file.as_mut().map(|file| file.write_all(lines.as_bytes())) {
            // A full disk is no fault of the bot's, and no reason to lose a run.
            (self.warn)(&format!("warning: the protocol log stops here: {error}"));
            *file = None;
        }
    }
}

/// The conversation with one process.
pub(super) struct Conversation {
    recent: String,
    /// The log, and this process's label in it.
    log: Option<(Arc<ProtocolLog>, String)>,
}

impl Conversation {
    pub(super) fn new(name: &str, log: Option<Arc<ProtocolLog>>) -> Self {
        let log = log.filter(|log| !log.is_paused.load(Ordering::Relaxed));
        let label =
            |log: &ProtocolLog| format!("{name}#{}", log.processes.fetch_add(1, Ordering::Relaxed) + 1);
        Self { recent: String::new(), log: log.map(|log| (Arc::clone(&log), label(&log))) }
    }

    pub(super) fn sent(&mut self, text: &str) {
        self.note('>', text);
    }

    pub(super) fn received(&mut self, line: &str) {
        self.note('<', line);
    }

    fn note(&mut self, mark: char, text: &str) {
        if self.recent.len() > 2 * KEPT_BYTES {
            let old =
                self.recent[..self.recent.floor_char_boundary(self.recent.len() - KEPT_BYTES)].rfind('\n');
            self.recent.drain(..old.map_or(0, |end| end + 1));
        }
        for line in text.lines() {
            self.recent.extend([mark, ' ']);
            self.recent.push_str(line);
            self.recent.push('\n');
        }
        if let Some((log, label)) = &self.log {
            log.write(label, mark, text);
        }
    }

    /// Logs the end of the process's standard error, and returns the lines to show below a fault.
    pub(super) fn close(&self, errors: &str) -> String {
        if let Some((log, label)) = &self.log {
            log.write(label, '!', errors);
        }
        last_lines("last lines exchanged (> to the bot, < from it)", &self.recent) + &below_a_fault(errors)
    }
}

/// The end of a bot's standard error, as the lines that close a fault's message.
pub(crate) fn below_a_fault(standard_error: &str) -> String {
    last_lines(STANDARD_ERROR, standard_error.trim_end())
}

/// The end of a bot's standard error, which its fault's message closes with. It is empty if there was none.
pub(crate) fn standard_error(fault: &Fault) -> String {
    let message = fault.to_string();
    let lines = message.split_once(&format!("\n  {STANDARD_ERROR}:\n")).map_or("", |(_, lines)| lines);
    lines.lines().map(|line| line.strip_prefix("    ").unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

fn last_lines(title: &str, text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let last = &lines[lines.len().saturating_sub(SHOWN_LINES)..];
    let body: String =
        last.iter().map(|line| format!("\n    {}", printable(&shortened(line, SHOWN_WIDTH)))).collect();
    if body.is_empty() { body } else { format!("\n  {title}:{body}") }
}

/// The start of a reply, in quotes and with its escapes spelt out.
pub(super) fn quoted(reply: &str) -> String {
    format!("{:?}", shortened(reply, 60))
}

pub(super) fn shortened(line: &str, width: usize) -> String {
    line.char_indices().nth(width).map_or_else(|| line.to_owned(), |(end, _)| format!("{}...", &line[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_conversation_keeps_its_end_in_little_memory() {
        let mut transcript = Conversation::new("bot", None);
        (0..10_000).for_each(|line| transcript.received(&format!("é{line}")));
        assert!(transcript.recent.len() < 3 * KEPT_BYTES);
        let shown = transcript.close("");
        assert!(
            shown.ends_with("< é9999") && shown.contains("< é9990") && !shown.contains("é9989"),
            "{shown}"
        );
    }

    #[test]
    fn escapes_from_a_bot_are_spelt_out() {
        let shown = Conversation::new("bot", None).close("\x1b[2J\u{202e} \"naïve\"\n");
        assert_eq!(shown, "\n  end of its standard error:\n    \\u{1b}[2J\\u{202e} \"naïve\"");
    }
}
