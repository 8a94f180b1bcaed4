//! Drains a bot's standard error on a thread, so that writing to it never blocks the bot.

use std::{
    collections::VecDeque,
    io::{self, PipeWriter, Write},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

const KEPT_BYTES: usize = 64 << 10;

/// The last bytes written to a pipe.
pub(super) struct Tail {
    kept: StderrBuffer,
    /// Hangs up when the pipe is at its end.
    draining: mpsc::Receiver<()>,
}

#[derive(Clone, Default)]
struct StderrBuffer(Arc<Mutex<VecDeque<u8>>>);

impl Tail {
    pub(super) fn start() -> io::Result<(Self, PipeWriter)> {
        let (mut reader, writer) = io::pipe()?;
        let (sender, draining) = mpsc::channel();
        let kept = StderrBuffer::default();
        let mut sink = kept.clone();
        thread::Builder::new().name("bot stderr".to_owned()).spawn(move || {
            let _until_drained = sender;
            io::copy(&mut reader, &mut sink)
        })?;
        Ok((Self { kept, draining }, writer))
    }

    /// Call it once the writer is dead. The wait is bounded, since a stray child may hold the pipe open.
    pub(super) fn text(&self) -> String {
        let _ = self.draining.recv_timeout(Duration::from_millis(200));
        let mut kept = self.kept.0.lock().expect("draining does not panic");
        String::from_utf8_lossy(kept.make_contiguous()).into_owned()
    }
}

impl Write for StderrBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.0.lock().expect("draining does not panic");
        kept.extend(bytes);
        let excess = kept.len().saturating_sub(KEPT_BYTES);
        kept.drain(..excess);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
