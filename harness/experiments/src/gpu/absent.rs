//! Stands in for this folder in a build without the feature `gpu`. No GPU opens, so its types have no values.

use std::ops::Range;

use crate::{
    Error, Experiment, Plan,
    arena::Player,
    observe::{Observed, Observer},
};

#[derive(Clone, Debug)]
pub(crate) enum Gpu {}

impl Gpu {
    pub(crate) fn open() -> Result<Self, Error> {
        Err(Error::input(
            "this build of gunnery has no GPU support: use --device cpu, or build it with the feature gpu\n\
             the program: cargo install --locked --path harness --features gpu\n\
             the Python package: pip install ./python -C build-args=--features=bindings,gpu",
        ))
    }

    pub(crate) fn name(&self) -> &str {
        match *self {}
    }
}

#[derive(Clone)]
pub(crate) enum Job {}

impl Job {
    pub(crate) fn new(gpu: &Gpu, _: &Experiment, _: &[Player]) -> Result<Self, Error> {
        match *gpu {}
    }

    pub(crate) fn note(&self) -> Option<String> {
        match *self {}
    }

    pub(crate) fn most_threads(&self) -> usize {
        match *self {}
    }
}

pub(crate) enum GpuSolos {}

impl GpuSolos {
    pub(crate) fn new(job: &Job, _: &Plan) -> Result<Self, Error> {
        match *job {}
    }

    pub(crate) fn play(
        &mut self,
        _: &Experiment,
        _: Range<u64>,
        _: &mut [Box<dyn Observer>],
        _: &mut Observed,
    ) -> Result<(), Error> {
        match *self {}
    }
}
