//! One file for each shooter, and one entry here to register it.

pub(crate) mod admiral;
mod density;
mod exact;
mod hunt_target;
mod optimal;
mod parity;
mod random;
mod robust;
pub(crate) mod weakness;

use crate::{Strategy, built_in::BuiltIn};

pub(crate) const ALL: &[BuiltIn<Strategy>] = &[
    random::ENTRY,
    hunt_target::ENTRY,
    parity::ENTRY,
    density::ENTRY,
    exact::ENTRY,
    admiral::ENTRY,
    admiral::second::ENTRY,
    optimal::ENTRY,
    robust::ENTRY,
];
