//! Requests and replies with one running bot, in bounded time and memory whatever it does.

use std::{
    io::ErrorKind,
    thread,
    time::{Duration, Instant},
};

use gunnery_engine::{Fault, Rules};

use super::{
    Bot,
    conversation::{Conversation, quoted},
    offer::Offer,
    process::Process,
    protocol::{self, Outbox, Request, UNKNOWN_LINE},
};
use crate::cancel;

const MAX_LINE: usize = 64 << 10;
/// The most bytes of blank lines and comments before one reply.
const MAX_ASIDES: usize = 1 << 20;
/// How often a wait looks for an interruption, or for a crash that left the pipe open.
const TICK: Duration = Duration::from_millis(50);
/// How long a bot has to exit once its input is closed.
const GRACE: Duration = Duration::from_secs(1);

/// A bot that has greeted. Dropping it ends the process and all its children.
pub struct Connection {
    bot: Bot,
    process: Process,
    offer: Offer,
    pub(super) outbox: Outbox,
    /// Bytes read, of which the first `taken` are dealt with.
    inbox: Vec<u8>,
    taken: usize,
    reply: String,
    transcript: Conversation,
    ended: bool,
}

impl Connection {
    /// Starts the bot and takes it through the greeting.
    pub fn open(bot: &Bot, rules: &Rules) -> Result<Self, Fault> {
        let process = Process::spawn(&bot.words, bot.folder.as_deref()).map_err(|error| {
            let advice = match error.kind() {
                ErrorKind::NotFound => {
                    "; give its path, as in ./my_bot, or its interpreter, as in \"python3 my_bot.py\""
                }
                ErrorKind::PermissionDenied => "; make it executable, or name its interpreter first",
                _ => "",
            };
            Fault::Failed(format!("could not be started: {:?}: {error}{advice}", bot.words[0]))
        })?;
        let transcript = Conversation::new(&bot.name, bot.options.log.clone());
        let (offer, outbox, inbox, reply) = Default::default();
        let mut connection = Self {
            bot: bot.clone(),
            process,
            offer,
            outbox,
            inbox,
            taken: 0,
            reply,
            transcript,
            ended: false,
        };
        connection.outbox.introduce(rules);
        connection.offer =
            connection.ask(Request::Ready).and_then(Offer::read).map_err(|fault| connection.fail(fault))?;
        Ok(connection)
    }

    /// What the bot offered to do.
    pub(super) fn offer(&self) -> &Offer {
        &self.offer
    }

    /// Sends the waiting lines and a request in one write, and returns the reply, trimmed.
    pub(super) fn ask(&mut self, request: Request) -> Result<&str, Fault> {
        let options = &self.bot.options;
        let limit = if request == Request::Ready { options.greeting_timeout } else { options.move_timeout };
        let began = Instant::now();
        let replied = self.exchange(request, began + limit, limit);
        if request != Request::Ready && replied != Err(Fault::Interrupted) {
            self.bot.reply_times.add(began.elapsed());
        }
        replied.map(|()| self.reply.as_str())
    }

    fn exchange(&mut self, request: Request, deadline: Instant, limit: Duration) -> Result<(), Fault> {
        if self.take_line()? {
            let line = quoted(&self.reply);
            return Err(Fault::Failed(format!("flooded its output: it wrote {line} without being asked")));
        }
        if self.bot.sends_unknown_lines {
            self.outbox.0.push_str(UNKNOWN_LINE);
        }
        self.outbox.request(request);
        self.send(deadline)?;
        let (mut received, mut late) = (0, false);
        loop {
            received += self.receive(if late { Duration::ZERO } else { TICK.min(limit) })?;
            if self.take_line()? {
                return Ok(());
            } else if received > MAX_ASIDES {
                return Err(Fault::Failed("flooded its output: over 1 MB came, and no reply".to_owned()));
            } else if late {
                return Err(self.silence(request, limit));
            }
            // The pipe gets one more look after the deadline, so that a pause in this process blames no bot.
            late = Instant::now() >= deadline;
        }
    }

    /// Sends the waiting lines if there are many, as when game after game ends before the bot's first shot.
    pub(super) fn send_backlog(&mut self) -> Result<(), Fault> {
        if self.outbox.0.len() > MAX_LINE {
            self.send(Instant::now() + self.bot.options.move_timeout)
        } else {
            Ok(())
        }
    }

    fn send(&mut self, deadline: Instant) -> Result<(), Fault> {
        self.transcript.sent(&self.outbox.0);
        let mut sent = 0;
        while sent < self.outbox.0.len() {
            match self.process.write(&self.outbox.0.as_bytes()[sent..], TICK) {
                Ok(count) => sent += count,
                Err(error) if error.kind() == ErrorKind::WouldBlock && Instant::now() < deadline => {
                    self.watch()?
                }
                Err(_) => return Err(self.loss("stopped reading its input")),
            }
        }
        self.outbox.0.clear();
        Ok(())
    }

    /// Waits a while for more bytes, and says how many came.
    fn receive(&mut self, timeout: Duration) -> Result<usize, Fault> {
        self.inbox.drain(..std::mem::take(&mut self.taken));
        match self.process.read(&mut self.inbox, timeout) {
            Ok(count) if count > 0 && cancel::requested() => Err(Fault::Interrupted),
            Ok(count) if count > 0 => Ok(count),
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.watch().map(|()| 0),
            _ => Err(self.loss("closed its standard output")),
        }
    }

    /// Moves the next whole line that says something into `reply`, and says whether one had come.
    fn take_line(&mut self) -> Result<bool, Fault> {
        loop {
            let rest = &self.inbox[self.taken..];
            let end = rest.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(rest.len()) > MAX_LINE {
                return Err(Fault::Failed("wrote a line over 64 KB".to_owned()));
            }
            let Some(end) = end else { return Ok(false) };
            self.taken += end + 1;
            // Some runtimes put a byte-order mark before their first line.
            let line = rest[..end].strip_prefix("\u{feff}".as_bytes()).unwrap_or(&rest[..end]);
            let Ok(text) = str::from_utf8(line).map(str::trim) else {
                self.transcript.received(&String::from_utf8_lossy(line));
                return Err(Fault::Failed("wrote bytes that are not UTF-8".to_owned()));
            };
            self.transcript.received(text);
            if !protocol::is_aside(text) {
                text.clone_into(&mut self.reply);
                return Ok(true);
            }
        }
    }

    /// Fails if there is no point in waiting longer.
    fn watch(&self) -> Result<(), Fault> {
        if cancel::requested() {
            return Err(Fault::Interrupted);
        }
        self.process.ending().map_or(Ok(()), |ending| Err(Fault::Failed(ending)))
    }

    /// The fault for a broken pipe. A process closes its pipes just before it can be seen to have exited.
    fn loss(&self, otherwise: &str) -> Fault {
        self.await_exit(GRACE / 2).unwrap_or_else(|| Fault::Failed(otherwise.to_owned()))
    }

    /// Returns the exit or the interruption that ends the wait, if one does.
    fn await_exit(&self, timeout: Duration) -> Option<Fault> {
        let deadline = Instant::now() + timeout;
        while Instant::now() < deadline && self.watch().is_ok() {
            thread::sleep(Duration::from_millis(1));
        }
        self.watch().err()
    }

    /// The fault for a time limit, with its likeliest cause.
    fn silence(&mut self, request: Request, limit: Duration) -> Fault {
        let greeting = request == Request::Ready;
        let (what, flag) = if greeting { ("finish the greeting", "greeting") } else { ("reply", "move") };
        let cause = if self.taken < self.inbox.len() {
            "it left a line unfinished; end each reply with a newline"
        } else if self.process.has_unread_input() {
            if greeting { "it has not read its input" } else { "it stopped reading its input" }
        } else if greeting && self.speaks_when_closed() {
            "it does not flush its output, for the reply came only when its input was closed; flush after each line"
        } else {
            "it hangs, is slow, or does not flush its output"
        };
        Fault::Failed(format!("did not {what} within {} s (--{flag}-timeout): {cause}", limit.as_secs_f64()))
    }

    /// Buffered output comes out when a program exits, and most bots exit at the end of their input.
    fn speaks_when_closed(&mut self) -> bool {
        self.process.close_input();
        self.await_exit(GRACE).is_some() && self.receive(Duration::ZERO).is_ok_and(|count| count > 0)
    }

    /// Kills the bot after its fault, and adds what was last said to the message.
    pub(super) fn fail(&mut self, fault: Fault) -> Fault {
        let last_words = self.kill();
        // A signal to every process can reach the bot first, and that is not its fault.
        if cancel::requested() { Fault::Interrupted } else { Fault::Failed(format!("{fault}{last_words}")) }
    }

    fn kill(&mut self) -> String {
        self.ended = true;
        self.transcript.close(&self.process.kill())
    }

    /// Sends the last lines, closes the bot's input, and says whether it then exited by itself.
    pub fn close(&mut self) -> bool {
        let sent = !cancel::requested() && self.send(Instant::now() + GRACE).is_ok();
        self.process.close_input();
        let exited = sent && self.await_exit(GRACE).is_some();
        self.kill();
        exited
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if !self.ended {
            self.close();
        }
    }
}
