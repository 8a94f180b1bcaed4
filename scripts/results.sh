#!/usr/bin/env bash
# Plays the studies in results/ again and draws their plots, in about half an hour of CPU time.
# Usage: scripts/results.sh [STUDY...]
set -euo pipefail
cd "$(dirname "$0")/.."

STUDIES=(classic-textbook classic paper hasbro admiral placements tournament-classic tournament-salvo tournament-salvo-hidden)
EVERY=(random hunt-target hunt-target:smart=true parity parity:smart=true density exact admiral)
PLACEMENTS=(uniform sequential edges spread clustered elusive)

cargo build --quiet --release
gunnery() { "${CARGO_TARGET_DIR:-target}/release/gunnery" "$@"; }

# Plays a study into the folder $out.
play() {
    case $1 in
    classic-textbook) gunnery run --games 100M --out "$out" ;;
    classic | paper | hasbro) gunnery run "${EVERY[@]}" --rules "$1" --games 200k --out "$out" ;;
    admiral)
        gunnery compare admiral:effort=0 admiral:effort=0,stage={odds,small,patient,cover} admiral admiral:effort=2 \
            --games 200k --out "$out"
        ;;
    placements)
        for placement in "${PLACEMENTS[@]}"; do
            gunnery run parity:smart=true density admiral:learn=false admiral --placement "$placement" \
                --match-length 100 --games 10k --out "$out/$placement"
        done
        ;;
    tournament-*)
        gunnery tournament "${EVERY[@]}" {density,admiral}@{edges,elusive} --rules "${1#*-}" --games 2k --out "$out"
        ;;
    esac
}

(($#)) || set -- "${STUDIES[@]}"
for study; do
    [[ " ${STUDIES[*]} " == *" $study "* ]] || { echo "unknown study $study: choose from ${STUDIES[*]}" >&2 && exit 2; }
    out=results/$study
    rm -rf "$out"
    play "$study"
    folders=("$out")
    [[ $study != placements ]] || folders=("${PLACEMENTS[@]/#/$out/}")
    gunnery report "${folders[@]}" --out "$out"
    # The page holds the plots a second time, and `gunnery report` makes it again in a moment.
    rm "$out/report.html"
done
