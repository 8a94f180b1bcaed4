//! One file for each shooter, and one line here to register it.

mod admiral;
pub(crate) mod density;
mod exact;
pub(crate) mod hunt_target;
mod optimal;
pub(crate) mod parity;
mod random;

use gunnery_engine::{Gunner, Rules};

use crate::{Registry, Strategy};

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_strategy("random", random::ABOUT, random::build)
        .with_strategy("hunt-target", hunt_target::ABOUT, hunt_target::build)
        .with_strategy("parity", parity::ABOUT, parity::build)
        .with_strategy("density", density::ABOUT, density::build)
        .with_strategy("exact", exact::ABOUT, exact::build)
        .with_strategy("admiral", admiral::ABOUT, admiral::build)
        .with_strategy("optimal", optimal::ABOUT, optimal::build)
}

/// The strategies that also have a lockstep form.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Textbook {
    Random,
    HuntTarget { smart: bool },
    Parity { smart: bool },
    Density { volley: density::VolleyPlan },
}

impl Textbook {
    /// Pairs this lockstep form with the plain form whose games it plays.
    fn with_plain_form(self, make: impl Fn(&Rules) -> Box<dyn Gunner> + Send + Sync + 'static) -> Strategy {
        let mut strategy = Strategy::from_fn(move |rules| Ok(make(rules))).memoryless();
        strategy.textbook = Some(self);
        strategy
    }
}
