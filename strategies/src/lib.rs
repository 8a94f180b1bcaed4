//! Gunnery's built-in shooters and placements, and the registry that finds them by name.
//!
//! The crate does no I/O and starts no threads.
//!
//! ```
//! use gunnery_engine::{Attack, Fleet, Key, Rules};
//! use gunnery_strategies::Registry;
//!
//! let rules = Rules::classic();
//! let strategy = Registry::new().strategy("parity:smart=true", &rules)?;
//! let mut attack = Attack::new(&rules, strategy.gunner(&rules)?);
//! attack.begin(&Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules)?, Key::new([1, 2, 3, 4]))?;
//! assert!(attack.finish()?.shots < 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod built_in;
mod catalogue;
mod context;
mod hiding;
mod identity;
mod lockstep;
mod option_spec;
mod options;
mod order;
mod placement;
mod placements;
mod priors;
mod prompted;
mod registry;
mod sheet;
mod shooters;
mod simd;
mod strategy;
mod teacher;
mod textbook;

pub use context::FileKind;
pub use hiding::Equilibrium;
#[doc(hidden)]
pub use hiding::{DoubleOracle, SelfPlayFit};
#[doc(hidden)]
pub use lockstep::{LockstepPlayer, LockstepResult, PackedGames, ShotLog};
pub use option_spec::{OptionKind, OptionSpec};
pub use options::{BuildError, Options};
pub use order::Order;
pub use placement::Placement;
pub use priors::NamedPrior;
pub use prompted::Prompted;
pub use registry::Registry;
#[doc(hidden)]
pub use sheet::solo_rules;
#[doc(hidden)]
pub use shooters::admiral::second::training;
pub use shooters::weakness::weakness;
pub use simd::{ParseSimdError, Simd};
pub use strategy::Strategy;
pub use teacher::Teacher;
#[doc(hidden)]
pub use textbook::{Textbook, on_lattice};
