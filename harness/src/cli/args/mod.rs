//! Groups of flags that several commands share.

pub(super) mod bots;
pub(super) mod rules;
