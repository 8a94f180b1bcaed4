#!/bin/sh
# Fits admiral2's heads again from nothing, and its three networks from admiral's, in about a day of CPU time.
# Usage: scripts/fit_admiral2.sh [FOLDER]
#
# The heads come out nearly as strong: level on `german` and without touching, but about 0.15 shots behind on
# `russian` and 0.07 turns on `salvo`. Each of today's networks took several runs, of about these steps in all, most
# of them with a faster working copy of the trainer, which is not in the repository. This script has not been run
# whole, and may end a little apart. Other weights play other seeded games, and so belong under a new
# name or option.
set -eu
cd "$(dirname "$0")/.."
folder=${1:-strategies/src/shooters/admiral/second/weights}
RUSTFLAGS="-C target-cpu=native" cargo build --release --target-dir target/native -p gunnery-strategies \
    --example fit_admiral --example fit_admiral2
fit=target/native/release/examples/fit_admiral2

# Each regime has its steps of the rough fit and of the fine one. Three keep the blend that they start from.
while read -r regime rough fine; do
    file=$folder/$regime.txt
    "$fit" "$regime" "$file" "$rough"
    "$fit" "$regime" "$file" "$fine" "$file"
done <<END
resized-classic 0 0
touching 35 0
apart 110 100
crowded 75 60
singles 40 0
pairs 0 0
classic-salvo 70 80
salvo 0 0
crowded-salvo 30 0
END

while read -r regime steps; do
    target/native/release/examples/fit_admiral admiral2 "$regime" "$folder/$regime.txt" "$steps"
done <<END
classic 50000
paper 40000
classic-apart 8000
END
