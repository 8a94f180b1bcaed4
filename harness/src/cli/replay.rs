use gunnery_strategies::Registry;

use crate::Error;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn execute(_: Args, _: Registry) -> Result<(), Error> {
    Err(Error::failed("replay is not built yet"))
}
