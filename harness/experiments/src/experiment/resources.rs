use gunnery_strategies::Simd;

use crate::{BotOptions, Device};

/// What plays an experiment's games. No folder stores it, and only a bot that runs out of time is affected by it.
#[derive(Clone, Debug)]
pub struct Resources {
    /// By default, one for each core.
    pub threads: Option<usize>,
    /// The instruction set.
    pub simd: Simd,
    /// The processor, or a GPU.
    pub device: Device,
    /// The bots' time limits and log.
    pub bots: BotOptions,
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: None, simd: Simd::best(), device: Device::CPU, bots: BotOptions::default() }
    }
}
