use gunnery_strategies::Simd;

use crate::experiment::Experiment;

/// The flags that change speed, and never a result.
#[derive(clap::Args)]
#[command(next_help_heading = "Speed")]
pub(crate) struct SpeedArgs {
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The instruction set: auto, off, avx2, avx512 or neon
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    simd: Simd,
}

impl SpeedArgs {
    pub(crate) fn apply(&self, experiment: Experiment) -> Experiment {
        Experiment { threads: self.threads, simd: self.simd, ..experiment }
    }
}
