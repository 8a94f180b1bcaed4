//! Groups of flags that several commands share.

pub(super) mod bots;
pub(super) mod dealing;
pub(super) mod entrants;
pub(super) mod experiment;
pub(super) mod games;
pub(super) mod limits;
pub(super) mod luck;
pub(super) mod position;
pub(super) mod rules;
pub(super) mod solos;
pub(super) mod speed;
pub(super) mod stopping;
