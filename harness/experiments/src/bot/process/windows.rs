//! A child process on Windows. Its pipes cannot be polled, so a thread waits on each.

use std::{
    cell::RefCell,
    io::{self, ErrorKind, Read, Write},
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::stderr::Tail;
use crate::bot::source_files::program_in;

/// The flag of `CreateProcess` that keeps Ctrl-C away.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// The most bytes that a thread holds for its pipe.
const CHUNK: usize = 4096;

/// A running program in a job of its own, which the system ends when this process ends, however that comes.
/// The console's Ctrl-C does not reach it.
pub(in crate::bot) struct Process {
    child: RefCell<Box<dyn ChildWrapper>>,
    input: Option<Sender<Vec<u8>>>,
    /// Gets a message each time that the writing thread is ready for a chunk, and hangs up if the pipe breaks.
    writable: Receiver<()>,
    /// Whether the last wait for that was in vain.
    is_backed_up: bool,
    output: Receiver<Vec<u8>>,
    errors: Tail,
}

impl Process {
    pub(in crate::bot) fn spawn(words: &[String], folder: Option<&Path>) -> io::Result<Self> {
        let (folder, (errors, error_pipe)) = (folder.unwrap_or(Path::new(".")), Tail::start()?);
        let mut command = Command::new(program(&words[0], folder)?);
        command
            .args(&words[1..])
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(error_pipe);
        let mut child = CommandWrap::from(command)
            .wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP))
            .wrap(KillOnDrop)
            .wrap(JobObject)
            .spawn()?;
        let (mut to_bot, mut from_bot) =
            child.stdin().take().zip(child.stdout().take()).expect("both are piped");

        let ((input, chunks), (ready, writable)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::Builder::new().name("bot stdin".to_owned()).spawn(move || {
            while ready.send(()).is_ok() && chunks.recv().is_ok_and(|chunk| to_bot.write_all(&chunk).is_ok())
            {
            }
        })?;
        let (heard, output) = mpsc::sync_channel(1);
        thread::Builder::new().name("bot stdout".to_owned()).spawn(move || {
            let mut chunk = [0; CHUNK];
            while from_bot
                .read(&mut chunk)
                .is_ok_and(|count| count > 0 && heard.send(chunk[..count].to_vec()).is_ok())
            {}
        })?;
        Ok(Self { child: child.into(), input: Some(input), writable, is_backed_up: false, output, errors })
    }

    /// Hands on a chunk. If the last is still unwritten after a while, it fails with `WouldBlock`.
    pub(in crate::bot) fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        let input = self.input.as_ref().ok_or(ErrorKind::BrokenPipe)?;
        let ready = self.writable.recv_timeout(timeout);
        self.is_backed_up = ready == Err(RecvTimeoutError::Timeout);
        ready.map_err(|_| if self.is_backed_up { ErrorKind::WouldBlock } else { ErrorKind::BrokenPipe })?;
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        input.send(chunk.to_vec()).map(|()| chunk.len()).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    /// Appends what has come, and says how much: 0 at the end. It fails with `WouldBlock` if nothing comes in time.
    pub(in crate::bot) fn read(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<usize> {
        match self.output.recv_timeout(timeout) {
            Ok(chunk) => bytes.write(&chunk),
            Err(RecvTimeoutError::Disconnected) => Ok(0),
            Err(RecvTimeoutError::Timeout) => Err(ErrorKind::WouldBlock.into()),
        }
    }

    /// Only a full pipe shows it.
    pub(in crate::bot) fn has_unread_input(&self) -> bool {
        self.is_backed_up
    }

    pub(in crate::bot) fn close_input(&mut self) {
        self.input = None;
    }

    /// How it ended, if it has, whatever its children do.
    pub(in crate::bot) fn ending(&self) -> Option<String> {
        let code = self.child.borrow_mut().inner_mut().try_wait().ok()??.code()?;
        // The system's own codes for a crash have their top bit set.
        Some(if code < -0xffff {
            format!("crashed with code {code:#x}")
        } else {
            format!("exited with status {code}")
        })
    }

    /// Kills it and its job, and returns the end of its standard error.
    pub(in crate::bot) fn kill(&mut self) -> String {
        let child = self.child.get_mut();
        // Either fails only if the job is gone.
        let _ = child.start_kill().and_then(|()| child.inner_mut().wait());
        self.errors.text()
    }
}

/// Windows would take a relative path from this process's folder, and not from the bot's.
fn program(word: &str, folder: &Path) -> io::Result<PathBuf> {
    program_in(folder, word).map_or_else(|| Ok(word.into()), path::absolute)
}
