use gunnery_engine::{Rules, Sampler};

use crate::{BuildError, Options, Placement};

pub(super) const ABOUT: &str =
    "One ship after another, each anywhere that is left, as most other programs do";

pub(super) fn build(_: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    Ok(Placement::sampled(Sampler::new(rules).map_err(BuildError::new)?.in_sequence()))
}
