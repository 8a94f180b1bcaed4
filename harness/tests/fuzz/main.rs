//! Feeds the readers of rules, shots, fleets and checkpoints with damaged copies of good input.
//!
//! Each may refuse it, but must not panic or hang, and must read back what is written of it. By default each test
//! tries a fixed few inputs. `FUZZ_SECONDS=600 cargo test --workspace --test fuzz` goes on for that long instead, and
//! `FUZZ_SEED` gives other inputs.

mod checkpoints;
mod fleets;
mod fuzzer;
mod rules;
mod shots;
