#!/bin/sh
# Fits one of admiral's networks again, from nothing, in about an hour of CPU time or less.
# Usage: scripts/fit_admiral.sh classic|paper [FILE]
#
# The released weights came from an earlier form of this fit, and a whole run has not been compared with them. A tenth
# of one takes `classic` from 44.1 to 43.74 shots while exploring. Other weights play other seeded games, and so belong
# under a new name or option.
set -eu
cd "$(dirname "$0")/.."
preset=${1:?give classic or paper}
steps=6000
[ "$preset" = classic ] || steps=3000
RUSTFLAGS="-C target-cpu=native" cargo run --release --target-dir target/native -p gunnery-strategies \
    --example fit_admiral -- admiral "$preset" "${2:-strategies/src/shooters/admiral/model/weights/$preset.txt}" $steps
