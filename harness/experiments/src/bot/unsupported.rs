//! Stands in for `process` where there are no process groups or `poll`: no bot starts.

use std::{io, path::Path, time::Duration};

pub fn adopt_strays() {}

pub fn leave_strays() {}

/// It has no values.
pub(super) enum Process {}

impl Process {
    pub(super) fn spawn(_: &[String], _: Option<&Path>) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "bots need a Unix system, such as WSL on Windows"))
    }

    pub(super) fn write(&mut self, _: &[u8], _: Duration) -> io::Result<usize> {
        match *self {}
    }

    pub(super) fn read(&mut self, _: &mut Vec<u8>, _: Duration) -> io::Result<usize> {
        match *self {}
    }

    pub(super) fn has_unread_input(&self) -> bool {
        match *self {}
    }

    pub(super) fn close_input(&mut self) {
        match *self {}
    }

    pub(super) fn ending(&self) -> Option<String> {
        match *self {}
    }

    pub(super) fn kill(&mut self) -> String {
        match *self {}
    }
}
