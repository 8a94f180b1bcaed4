//! Takes the luck out of the mean length of a game, with control variates.
//!
//! [`Luck`] turns a finished game into [`Terms`], whose mean is zero for any shooter **if the fleets are
//! drawn uniformly** and no game is left out. A [`LuckTally`] regresses the shots on the terms and subtracts
//! what they explain. A [`PairTally`] does so for the difference of two strategies. A [`Reviewer`] grades the shots
//! of a game by playouts whose luck is taken out in the same way.
//!
//! All arithmetic is on integers, or is `+ - * /` and square roots in a fixed order, so every machine gives
//! the same bits. The crate does no I/O and starts no threads.
//!
//! ```
//! use gunnery_engine::{Attack, Cell, Keys, Purpose, Rules, Sampler, Stream};
//! use gunnery_luck::{Luck, LuckTally, Terms};
//!
//! let rules = Rules::classic();
//! let density = gunnery_strategies::Registry::new().strategy("density", &rules)?;
//! let (sampler, mut attack) = (Sampler::new(&rules)?, Attack::new(&rules, density.gunner(&rules)?));
//! let (mut luck, mut tally) = (Luck::new(&rules), LuckTally::default());
//! let keys = Keys::new(1, Purpose::Fleet(0), 0).zip(Keys::new(1, Purpose::Shots(0), 0));
//! for (game, (fleet_key, shots_key)) in (0..200).zip(keys) {
//!     let fleet = sampler.sample(game, &mut Stream::new(fleet_key));
//!     attack.begin(&fleet, shots_key)?;
//!     attack.finish()?;
//!     let shots: Vec<Cell> = attack.history().shots().iter().map(|shot| shot.cell()).collect();
//!     let mut terms = Terms::default();
//!     luck.add_game(fleet.places(), &shots, &mut terms);
//!     tally.add(game, shots.len() as i64, 1, &terms);
//! }
//! // The plain mean's standard error is 0.6.
//! assert!(tally.estimate().unwrap().std_err < 0.1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod features;
mod linear;
mod luck;
mod model;
mod moments;
mod places;
mod regression;
mod replay;
mod review;
mod tally;
mod terms;
mod trail;

pub use linear::Equations;
pub use luck::Luck;
pub use review::{Figure, GameReview, Grade, ReviewError, Reviewer};
pub use tally::{Estimate, LuckTally, PairTally};
pub use terms::Terms;

/// What the program that fits the models needs.
#[doc(hidden)]
pub mod fitting {
    pub use crate::features::{FEATURES, Features};
    pub use crate::model::{Model, NEURONS, Neurons, PHASES, SHOOTERS};
    pub use crate::replay::{Replay, Surprise};
}
