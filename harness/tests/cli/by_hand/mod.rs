//! `play` and `advise`, typed at through a pipe.

mod advise;
mod house_rules;
mod play;
