use gunnery_engine::{Rules, Sampler};

use crate::{BuildError, Options, Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> =
    BuiltIn { name: "uniform", about: "Every legal fleet is equally likely", options: Vec::new, build };

fn build(_: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    Ok(Placement::sampled(Sampler::new(rules).map_err(BuildError::new)?))
}
