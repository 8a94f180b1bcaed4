//! Stands in for the adapter in a build without the feature `gpu`. No GPU opens, so its type has no values.

use crate::{Error, message::set};

#[derive(Clone, Debug)]
pub(crate) enum Gpu {}

impl Gpu {
    pub(crate) fn open(_: usize) -> Result<Self, Error> {
        Err(bad_input!(
            "this build of gunnery has no GPU support: use ",
            set("device", "cpu"),
            ", or build it with the feature gpu\n\
             the program: cargo install --locked --path harness --features gpu\n\
             the Python package: pip install ./python -C build-args=--features=bindings,gpu",
        ))
    }

    pub(crate) fn name(&self) -> &str {
        match *self {}
    }
}
