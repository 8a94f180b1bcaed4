//! Exact answers, against published values and a plain listing of all fleets.

mod known;
mod limits;
mod listing;
mod positions;
mod posterior;
mod prior;
mod sampler;
mod solve;
