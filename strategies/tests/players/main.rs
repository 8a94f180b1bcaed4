//! Strategies and placements in their plain forms, over whole matches.

mod admiral;
mod admiral2;
mod hiding;
mod matches;
mod signatures;
