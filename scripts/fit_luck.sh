#!/bin/sh
# Fits the models behind --luck-adjusted again, from nothing, in a quarter of an hour of CPU time or less.
# Usage: scripts/fit_luck.sh [FOLDER]
#
# The same strategies give the same files on any machine. Other models give other adjusted figures for the
# same seed. A run resumed across the change stays unbiased, since the terms of any model have mean zero.
set -eu
cd "$(dirname "$0")/.."
folder=${1:-harness/luck/src/models}
fit() {
    cargo run --quiet --release -p gunnery-luck --example fit_luck -- "$@" "$folder"
}
fit general 600 20000
fit classic 40000 40000
for preset in paper hasbro salvo salvo-hidden russian german; do
    fit "$preset" 15000 10000
done
fit shapes 200 5000
fit heads 200 8000
fit planes 30000 20000
