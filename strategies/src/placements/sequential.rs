use gunnery_engine::{Rules, Sampler};

use crate::{BuildError, Options, Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "sequential",
    about: "One ship after another, each anywhere that is left, as most other programs do",
    options: Vec::new,
    build,
};

fn build(_: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    Ok(Placement::sampled(Sampler::fallback(rules).map_err(BuildError::new)?.in_sequence()))
}
