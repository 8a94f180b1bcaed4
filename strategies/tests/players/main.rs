//! Strategies and placements in their plain forms, over whole matches.

mod admiral;
mod admiral2;
#[path = "../textbook/cases.rs"]
mod cases;
mod hiding;
mod house_rules;
mod matches;
mod priors;
mod robust;
mod signatures;
mod teacher;
