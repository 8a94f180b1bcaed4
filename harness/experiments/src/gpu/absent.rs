//! Stands in for this folder in a build without the feature `gpu`. No GPU opens, so its types have no values.

use std::ops::Range;

use crate::{
    Error, Experiment,
    arena::Player,
    device::Gpu,
    observe::{Observed, Observer},
};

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
    pub(crate) fn new(job: &Job, _: &Experiment, _: &[Player]) -> Result<Self, Error> {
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
