//! One file for each placement, and one line here to register it.

mod clustered;
mod edges;
mod elusive;
mod sequential;
mod spread;
mod uniform;
mod yard;

use crate::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_placement("uniform", uniform::ABOUT, uniform::build)
        .with_placement("sequential", sequential::ABOUT, sequential::build)
        .with_placement("edges", edges::ABOUT, yard::build::<edges::Edges>)
        .with_placement("spread", spread::ABOUT, yard::build::<spread::Spread>)
        .with_placement("clustered", clustered::ABOUT, yard::build::<clustered::Clustered>)
        .with_placement("elusive", elusive::ABOUT, elusive::build)
}
