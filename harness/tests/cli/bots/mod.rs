//! Bots and `check`. The bots here are shell scripts.

mod check;
mod examples;
mod faults;
mod house_rules;
mod lifetime;
mod protocol;
pub mod shell;
