//! One file for each placement, and one line here to register it.

mod uniform;

use crate::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with_placement("uniform", uniform::ABOUT, uniform::build)
}
