use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use crate::Cancel;

/// Does some work in the scope of a token, which is requested if the work is still going on after some time.
pub fn within_time<T>(time: Option<Duration>, cancel: &Cancel, work: impl FnOnce() -> T) -> T {
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        if let Some(time) = time {
            scope.spawn(move || {
                (done.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then(|| cancel.request())
            });
        }
        let _until_done = working;
        cancel.scope(work)
    })
}
