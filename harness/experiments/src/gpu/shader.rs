//! Puts each kernel together from the files in `shaders/`, and compiles it.

use gunnery_strategies::Textbook;
use wgpu::ComputePipeline;

use super::{Job, constants::Constants, job::Hiding};
use crate::Error;

/// The text of some of those files.
macro_rules! wgsl {
    ($($path:literal),+) => { concat!($(include_str!(concat!("shaders/", $path, ".wgsl"))),+) };
}

pub(super) struct Kernels {
    /// Unless the fleets are drawn on the CPU.
    pub(super) hide: Option<ComputePipeline>,
    /// One for each strategy.
    pub(super) play: Vec<ComputePipeline>,
    pub(super) tally: ComputePipeline,
}

impl Kernels {
    pub(super) fn new(Job { gpu, layout, strategies, hiding, .. }: &Job) -> Result<Self, Error> {
        let words = if layout.word_bits() == 64 { wgsl!("engine/wide") } else { wgsl!("engine/narrow") };
        let shared = wgsl!("engine/bitboard", "engine/keys", "engine/stream", "kernels/buffers");
        let compile = |constants: Constants, own: &[&str]| {
            gpu.kernel(constants.before(&[&[words, shared], own].concat()))
        };
        let constants = Constants::new(layout);

        let hide = match hiding {
            Hiding::OnDevice { groups, in_sequence } => {
                let constants = constants.clone().hiding(layout, groups, *in_sequence);
                Some(compile(constants, &[wgsl!("engine/sample", "kernels/hide")])?)
            }
            Hiding::OnCpu(_) => None,
        };
        let play = strategies.iter().enumerate().map(|(position, &strategy)| {
            let (shooter, smart) = shooter(strategy);
            let constants = constants.clone().number("STRATEGY", position).with("SMART", smart);
            compile(constants, &[wgsl!("engine/referee", "engine/view", "kernels/play"), shooter])
        });
        let play = play.collect::<Result<_, _>>()?;
        Ok(Self { hide, play, tally: compile(constants, &[wgsl!("kernels/tally")])? })
    }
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
