//! One file for each placement, and one entry here to register it.

mod clustered;
mod edges;
mod elusive;
mod like;
mod preference;
mod robust;
mod sequential;
mod spread;
mod uniform;

use crate::{Placement, built_in::BuiltIn};

pub(crate) const ALL: &[BuiltIn<Placement>] = &[
    uniform::ENTRY,
    sequential::ENTRY,
    edges::ENTRY,
    spread::ENTRY,
    clustered::ENTRY,
    elusive::ENTRY,
    like::LIKE,
    like::PEOPLE,
    robust::ENTRY,
];
