//! Puts each kernel together from the files in `shaders/`, and compiles it.

use gunnery_strategies::Textbook;
use wgpu::ComputePipeline;

use super::{Job, constants::Constants, job::Hiding};
use crate::Error;

/// The text of some of those files.
macro_rules! wgsl {
    ($($path:literal),+) => { concat!($(include_str!(concat!("shaders/", $path, ".wgsl"))),+) };
}

/// The kernels of a job: their sources, or their compiled pipelines.
pub(super) struct Kernels<T = ComputePipeline> {
    /// Unless the fleets are drawn on the CPU.
    pub(super) hide: Option<T>,
    /// One for each strategy.
    pub(super) play: Vec<T>,
    pub(super) tally: T,
}

impl Kernels {
    pub(super) fn compile(job: &Job) -> Result<Self, Error> {
        let (Kernels { hide, play, tally }, compile) = (sources(job), |source| job.gpu.kernel(source));
        Ok(Self {
            hide: hide.map(compile).transpose()?,
            play: play.into_iter().map(compile).collect::<Result<_, _>>()?,
            tally: compile(tally)?,
        })
    }
}

pub(super) fn sources(Job { layout, strategies, hiding, .. }: &Job) -> Kernels<String> {
    let words = if layout.word_bits() == 64 { wgsl!("engine/wide") } else { wgsl!("engine/narrow") };
    let shared = wgsl!("engine/bitboard", "engine/keys", "engine/stream", "kernels/buffers");
    let source = |constants: Constants, own: &[&str]| constants.before(&[&[words, shared], own].concat());
    let constants = Constants::new(layout);

    let hide = match hiding {
        Hiding::OnDevice { groups, in_sequence } => {
            let constants = constants.clone().hiding(layout, groups, *in_sequence);
            Some(source(constants, &[wgsl!("engine/sample", "kernels/hide")]))
        }
        Hiding::OnCpu(_) => None,
    };
    let play = strategies.iter().enumerate().map(|(position, &strategy)| {
        let (shooter, smart) = shooter(strategy);
        let constants = constants.clone().number("STRATEGY", position).with("SMART", smart);
        source(constants, &[wgsl!("engine/referee", "engine/view", "kernels/play"), shooter])
    });
    Kernels { hide, play: play.collect(), tally: source(constants, &[wgsl!("kernels/tally")]) }
}

/// The source of a strategy's `shoot`, and whether it is the smart form.
fn shooter(strategy: Textbook) -> (&'static str, bool) {
    match strategy {
        Textbook::Random => (wgsl!("shooters/random"), false),
        Textbook::HuntTarget { smart } => (wgsl!("shooters/targets", "shooters/hunt_target"), smart),
        Textbook::Parity { smart } => (wgsl!("shooters/targets", "shooters/parity"), smart),
        // Its option matters only in Salvo.
        Textbook::Density { .. } => (wgsl!("engine/counts", "engine/place_set", "shooters/density"), false),
    }
}
