//! Plays solo games of the textbook strategies on a GPU, through wgpu. They are the games of the CPU.
//!
//! A [`Job`] is an experiment that a GPU can play. Each worker's [`GpuSolos`] cuts its ranges into dispatches,
//! and holds a sample of each against the CPU. A dispatch runs the kernels in `shaders/kernels/`:
//!
//! ```text
//!   hide --> play, once for each strategy --> tally --> the counts, and a few games, are read back
//! ```

mod constants;
mod dispatch;
mod job;
mod records;
mod sample_check;
mod shader;
mod solos;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod translation_tests;
mod unroll;

pub(crate) use job::Job;
pub(crate) use solos::GpuSolos;
