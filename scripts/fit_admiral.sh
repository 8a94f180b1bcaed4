#!/bin/sh
# Fits the weights of admiral's network again, from nothing. Usage: scripts/fit_admiral.sh [FILE]
#
# The matrix products round differently on different processors, so the weights come out as strong but not the
# same. Other weights play other seeded games, and so belong under a new name or option.
set -eu
cd "$(dirname "$0")/.."
RUSTFLAGS="-C target-cpu=native" cargo run --release --target-dir target/native -p gunnery-strategies \
    --example fit_admiral -- "${1:-strategies/src/shooters/admiral/weights.txt}" 400
