use gunnery_engine::{Rules, Sampler};

use crate::{BuildError, Options, Placement};

pub(super) const ABOUT: &str = "Every legal fleet is equally likely";

pub(super) fn build(_: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    Ok(Placement::sampled(Sampler::new(rules).map_err(BuildError::new)?))
}
