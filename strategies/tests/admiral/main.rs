//! Tests of `admiral` and of the placements that it plays against.

mod hiding;
mod matches;
