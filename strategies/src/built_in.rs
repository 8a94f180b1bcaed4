use gunnery_engine::Rules;

use crate::{BuildError, OptionSpec, Options};

/// All that the registry needs to know of a built-in strategy or placement.
pub(crate) struct BuiltIn<T> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) options: fn() -> Vec<OptionSpec>,
    pub(crate) build: fn(&mut Options, &Rules) -> Result<T, BuildError>,
}
