use gunnery_engine::Rules;

use crate::{BuildError, Options, Strategy};

pub(super) const ABOUT: &str = "Not built yet";

pub(super) fn build(_: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    Err(BuildError::new("exact is not built yet"))
}
