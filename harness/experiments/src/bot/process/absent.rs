//! Where there are no processes, as in a browser, no bot starts.

use std::{io, path::Path, time::Duration};

/// It has no values.
pub(in crate::bot) enum Process {}

impl Process {
    pub(in crate::bot) fn spawn(_: &[String], _: Option<&Path>) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::bot) fn write(&mut self, _: &[u8], _: Duration) -> io::Result<usize> {
        match *self {}
    }

    pub(in crate::bot) fn read(&mut self, _: &mut Vec<u8>, _: Duration) -> io::Result<usize> {
        match *self {}
    }

    pub(in crate::bot) fn has_unread_input(&self) -> bool {
        match *self {}
    }

    pub(in crate::bot) fn close_input(&mut self) {
        match *self {}
    }

    pub(in crate::bot) fn ending(&self) -> Option<String> {
        match *self {}
    }

    pub(in crate::bot) fn kill(&mut self) -> String {
        match *self {}
    }
}
