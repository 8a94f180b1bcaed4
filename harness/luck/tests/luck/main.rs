//! Tests of the luck adjustment. The slow ones print the manual's figures:
//! `cargo test --release -p gunnery-luck -- --ignored --nocapture`.

mod coverage;
mod gains;
mod games;
mod odd;
mod review;
mod tallies;
mod unbiased;
mod units;
