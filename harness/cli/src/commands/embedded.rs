//! The command line inside another program, such as Python.

use std::ffi::OsString;

use clap::Parser;
use gunnery_experiments::{Cancel, leave_strays};
use gunnery_strategies::Registry;

use super::{Caller, Command, Exit, program::set_call};
use crate::interrupt;

/// Runs the whole command line on these arguments, for this caller, until it ends or `cancel` is requested.
/// It catches no signal and never ends the process.
pub fn embedded(caller: Caller, arguments: Vec<OsString>, registry: Registry, cancel: Cancel) -> Exit {
    set_call(caller, &arguments);
    interrupt::leave_signals_to_host(cancel);
    match Command::try_parse_from(["gunnery".into()].into_iter().chain(arguments)) {
        Ok(command) => {
            let exit = super::execute(command, registry);
            // The host's own children are none of a later bot's business.
            leave_strays();
            exit
        }
        Err(help_or_mistake) => {
            // Help that nobody reads is no failure.
            let _ = help_or_mistake.print();
            Exit { status: help_or_mistake.exit_code() as u8, error: None }
        }
    }
}
