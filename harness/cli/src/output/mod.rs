//! What the program prints: tables in three formats, drawn boards and small histograms.
//!
//! Text may carry colour freely: [`print`] drops it unless it writes to a terminal that wants it.

mod bars;
mod chart;
mod table;
mod waiting;

use std::{
    fmt::Display,
    io::{self, Write},
};

pub(crate) use bars::histograms;
pub(crate) use chart::{Chart, side_by_side};
use gunnery_experiments::Error;
pub(crate) use gunnery_experiments::{Table, Value, counted, grouped, printable, row};
pub(crate) use table::Printable;
pub(crate) use waiting::{SettingUp, TICK, shows_progress};

/// How a command's result is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people to read
    #[default]
    Table,
    /// Comma-separated, with a header
    Csv,
    /// For programs to read
    Json,
}

/// Writes text to standard output at once, adding nothing.
pub(crate) fn print(text: impl Display) -> Result<(), Error> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()).map_err(|error| {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Error::CannotWrite { path: "standard output".into(), source: error },
            _ => Error::failed(format!("cannot write to standard output: {error}")),
        }
    })
}

/// Writes a line to standard output.
pub(crate) fn print_line(text: impl Display) -> Result<(), Error> {
    print(format_args!("{text}\n"))
}

/// Writes a line to standard error, with any control characters in it made visible.
pub(crate) fn note(text: impl Display) {
    let lines: Vec<_> = text.to_string().lines().map(|line| printable(line).into_owned()).collect();
    // A note that nobody reads is no reason to stop.
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}
