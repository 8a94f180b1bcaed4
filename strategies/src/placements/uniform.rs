use std::sync::Arc;

use gunnery_engine::{Fault, Fleet, Placer, Rules, Sampler, Stream};

use crate::{BuildError, Options, Placement};

pub(super) const ABOUT: &str = "Every legal fleet is equally likely";

pub(super) fn build(_: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    let sampler = Arc::new(Sampler::new(rules).map_err(BuildError::new)?);
    let uniform = Uniform(Arc::clone(&sampler));
    // `Placement::new` would clone for each match, and all threads would contend for the one reference count.
    let mut placement = Placement::from_fn(move |_| Ok(Box::new(uniform.clone()))).memoryless();
    placement.sampler = Some(sampler);
    Ok(placement)
}

#[derive(Clone)]
struct Uniform(Arc<Sampler>);

impl Placer for Uniform {
    fn place(&mut self, _: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        Ok(self.0.sample(game, stream))
    }
}
