//! Lines typed by a person, or piped in. The terminal stays in its ordinary mode, so no exit can spoil it.

use std::{
    io::{self, BufRead, IsTerminal, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use gunnery_experiments::Error;

use crate::{
    interrupt,
    output::{print, print_line, printable},
};

/// Far more than any fleet or volley takes.
const MAX_LINE: u64 = 4096;

pub(super) struct Console {
    lines: Receiver<String>,
}

impl Console {
    /// Reads on a thread, since a blocked read would not notice Ctrl-C.
    pub(super) fn open() -> Self {
        interrupt::catch();
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || std::iter::from_fn(read_line).try_for_each(|line| sender.send(line)));
        Self { lines }
    }

    /// The next line that is not blank, trimmed, or `None` at `quit` or the end of the input.
    pub(super) fn ask(&self, prompt: &str) -> Result<Option<String>, Error> {
        loop {
            print(format_args!("{prompt}> "))?;
            let Some(line) = self.wait()? else { return print_line("").map(|()| None) };
            if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
                print_line(printable(&line))?;
            }
            match line.to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(None),
                _ => return Ok(Some(line)),
            }
        }
    }

    fn wait(&self) -> Result<Option<String>, Error> {
        while !interrupt::requested() {
            match self.lines.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => {}
                line => return Ok(line.ok()),
            }
        }
        print_line("")?;
        Err(Error::Interrupted)
    }
}

/// Says why a line was not taken.
pub(super) fn object(cause: impl ToString) -> Result<(), Error> {
    print_line(format_args!("Not taken: {}.", printable(&cause.to_string())))
}

fn read_line() -> Option<String> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    // Moves saved as UTF-16 are plain letters between zero bytes, after a mark that is not UTF-8.
    bytes.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())
}
