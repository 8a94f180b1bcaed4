#!/bin/sh
# Fits one of admiral's networks again, from nothing, in about an hour of CPU time or less.
# Usage: scripts/fit_admiral.sh classic|paper [FILE]
#
# The matrix products round differently on different processors, so the weights do not come out the
# same. Other weights play other seeded games, and so belong under a new name or option.
set -eu
cd "$(dirname "$0")/.."
preset=${1:?give classic or paper}
steps=6000
[ "$preset" = classic ] || steps=3000
RUSTFLAGS="-C target-cpu=native" cargo run --release --target-dir target/native -p gunnery-strategies \
    --example fit_admiral -- admiral "$preset" "${2:-strategies/src/shooters/admiral/model/weights/$preset.txt}" $steps
