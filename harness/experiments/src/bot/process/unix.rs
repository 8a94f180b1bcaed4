//! A child process on Unix: pipes that never block for long, and an end that takes its children too.

use std::{
    io::{self, ErrorKind, Write},
    os::{fd::AsFd, unix::process::CommandExt},
    path::Path,
    process::{ChildStdin, ChildStdout, Command, Stdio},
    time::Duration,
};

use process_wrap::std::CommandWrap;
use rustix::{
    buffer::spare_capacity,
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, ioctl_fionbio, ioctl_fionread},
    process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid, waitpgid,
    },
};

use super::{
    stderr::Tail,
    strays::{self, RunningBot},
};

/// A running program, at the head of a process group of its own. The terminal's Ctrl-C does not reach it.
pub(in crate::bot) struct Process {
    id: Pid,
    input: Option<ChildStdin>,
    output: ChildStdout,
    errors: Tail,
    /// `None` once it is killed, when its id may come to mean another process.
    presence: Option<RunningBot>,
}

impl Process {
    pub(in crate::bot) fn spawn(words: &[String], folder: Option<&Path>) -> io::Result<Self> {
        let presence = RunningBot::new();
        let (errors, error_pipe) = Tail::start()?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(error_pipe);
        // On Unix the folder is entered first, so a relative path to the program is taken from there.
        command.process_group(0).current_dir(folder.unwrap_or(Path::new(".")));
        let mut command = CommandWrap::from(command);
        // The last resort, for when this process is killed outright. A player stays on the thread that started it.
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(Signal::KILL.as_raw())?);
        let mut child = command.spawn()?;
        let id = Pid::from_raw(child.id().cast_signed()).expect("a child's id is not 0");
        let (input, output) = child.stdin().take().zip(child.stdout().take()).expect("both are piped");
        let unblocked = ioctl_fionbio(&input, true);
        let process = Self { id, input: Some(input), output, errors, presence: Some(presence) };
        Ok(unblocked.map(|()| process)?)
    }

    /// Writes what the pipe has room for. If that is nothing, it waits a while and fails with `WouldBlock`.
    pub(in crate::bot) fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        let input = self.input.as_mut().ok_or(ErrorKind::BrokenPipe)?;
        match input.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                wait_for(&*input, PollFlags::OUT, timeout).and_then(|()| input.write(bytes))
            }
            result => result,
        }
    }

    /// Appends what has come, and says how much: 0 at the end. It fails with `WouldBlock` if nothing comes in time.
    pub(in crate::bot) fn read(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<usize> {
        wait_for(&self.output, PollFlags::IN, timeout)?;
        bytes.reserve(4096);
        Ok(rustix::io::read(&self.output, spare_capacity(bytes))?)
    }

    pub(in crate::bot) fn has_unread_input(&self) -> bool {
        self.input.as_ref().is_some_and(|input| ioctl_fionread(input).is_ok_and(|bytes| bytes > 0))
    }

    pub(in crate::bot) fn close_input(&mut self) {
        self.input = None;
    }

    /// How it ended, if it has. It is left unreaped, so that its id stays safe to signal.
    pub(in crate::bot) fn ending(&self) -> Option<String> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(self.id), peek).ok()??;
        let exit = status.exit_status().map(|code| format!("exited with status {code}"));
        exit.or_else(|| status.terminating_signal().map(|signal| format!("crashed with signal {signal}")))
    }

    /// Kills it and its group, and returns the end of its standard error.
    pub(in crate::bot) fn kill(&mut self) -> String {
        if let Some(_until_reaped) = self.presence.take() {
            // Either fails only if its target is gone. The second is for a bot that has changed group.
            let _ = kill_process_group(self.id, Signal::KILL);
            let _ = kill_process(self.id, Signal::KILL);
            strays::reap(self.id);
            while matches!(waitpgid(self.id, WaitOptions::empty()), Ok(_) | Err(Errno::INTR)) {}
        }
        self.errors.text()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.presence.is_some() {
            self.kill();
        }
    }
}

fn wait_for(pipe: &impl AsFd, event: PollFlags, timeout: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(timeout).expect("a wait is short");
    match poll(&mut [PollFd::new(pipe, event)], Some(&timeout)) {
        Ok(0) | Err(Errno::INTR) => Err(ErrorKind::WouldBlock.into()),
        result => Ok(result.map(drop)?),
    }
}
