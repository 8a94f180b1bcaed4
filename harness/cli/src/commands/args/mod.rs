//! Groups of flags that several commands share.

pub(super) mod bots;
pub(super) mod games;
pub(super) mod limits;
pub(super) mod position;
pub(super) mod prior;
pub(super) mod rules;
pub(super) mod speed;
pub(super) mod study;
