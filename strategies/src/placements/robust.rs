//! The hider's side of an equilibrium.

use std::sync::Arc;

use gunnery_engine::{Fault, Fleet, Placer, Rules, SampleError, Sampler, Stream};

use super::like::drawing_from;
use crate::{
    BuildError, Equilibrium, Placement,
    built_in::BuiltIn,
    hiding::{self, Mixtures, Sides},
};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "robust",
    about: "Lasts longest against a shooter who knows how it hides",
    options: hiding::options,
    build: |options, rules| hiding::equilibrium(options, rules)?.placement().map_err(BuildError::new),
};

impl Equilibrium {
    /// Its hider, as the placement `robust` plays it.
    ///
    /// # Errors
    /// If no fleet can be drawn.
    pub fn placement(&self) -> Result<Placement, SampleError> {
        match &self.sides {
            Sides::Solved(mixtures) => {
                let mixtures = Arc::clone(mixtures);
                Ok(Placement::from_fn(move |_| Ok(Box::new(Mixed(Arc::clone(&mixtures))))).memoryless())
            }
            Sides::Fitted { hider, .. } => drawing_from(hider).or_else(|error| match error {
                // Ships that hardly fit have little choice of place anyway.
                SampleError::TooCrowded => Sampler::fallback(self.rules()).map(Placement::sampled),
                error => Err(error),
            }),
        }
    }
}

struct Mixed(Arc<Mixtures>);

impl Placer for Mixed {
    fn place(&mut self, _: &Rules, _: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        Ok(self.0.fleets[hiding::draw(&self.0.fleets, stream)].1.clone())
    }
}
