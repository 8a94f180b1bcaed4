use gunnery_experiments::{BotOptions, Device, Resources};
use gunnery_strategies::Simd;

// The flags that change speed, and never a result.
#[derive(clap::Args)]
#[command(next_help_heading = "Speed")]
pub(crate) struct SpeedArgs {
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The instruction set: auto, off, avx2, avx512 or neon
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    simd: Simd,
    /// What plays: cpu, or gpu for the textbook strategies in run, compare, sweep, bench and verify; gpu:1 is the second GPU
    #[arg(long, value_name = "DEVICE", default_value = "cpu")]
    pub(crate) device: Device,
}

impl SpeedArgs {
    pub(crate) fn resources(&self, bots: BotOptions) -> Resources {
        Resources { threads: self.threads, simd: self.simd, device: self.device.clone(), bots }
    }
}
