#!/usr/bin/env bash
# Measures speed. Run it with nothing else running.
#
#   scripts/speed.sh [PART...]                  the tables of docs/performance.md
#   scripts/speed.sh wide [FLAG...]             only the wide benchmark, whose flags benches/wide/main.py lists
#   scripts/speed.sh against COMMIT [FLAG...]   the same, beside a commit, or a built program given by its path
#   scripts/speed.sh build COMMIT               the CPU time of a clean release build, here and at a commit
#
# Times are the CPU time of a whole process on one thread, unless a row says otherwise. The two sides of a ratio
# are timed one straight after the other, and the median of ROUNDS such ratios is shown.
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")/.."

PARTS=(ratios threads overheads wide)
ROUNDS=${ROUNDS:-3}
target=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "$_" && pwd)
release=$target/release
program=$release/gunnery
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Both are built at once, with a job each, so that they meet the same load on the machine.
compare_builds() {
    local TIMEFORMAT='%U %S'
    git rev-parse --quiet --verify "$1^{commit}" >/dev/null || { echo "$1 is not a commit" >&2 && return 2; }
    mkdir "$scratch/tree" && git archive "$1" | tar -x -C "$scratch/tree"
    cargo fetch --quiet && (cd "$scratch/tree" && cargo fetch --quiet)
    build() { (cd "$1" && { time cargo build --quiet --release --jobs 1 --target-dir "$scratch/$2" 2>&3; } 3>&2 2>"$scratch/$2.time"); }
    build . ours &
    build "$scratch/tree" theirs
    wait $!
    paste "$scratch/ours.time" "$scratch/theirs.time" |
        awk '{ printf "%.0f CPU seconds against %.0f: %.0f%%\n", $1 + $2, $3 + $4, 100 * ($1 + $2) / ($3 + $4) }'
}

if [[ ${1:-} == build ]]; then
    (($# == 2)) || { echo "usage: scripts/speed.sh build COMMIT" >&2 && exit 2; }
    compare_builds "$2"
    exit
fi

cargo build --quiet --release
rustc --edition 2021 -C opt-level=3 benches/yardstick/yardstick.rs -o "$scratch/yardstick"

# Runs a command, and prints the sum of the times that bash's format $1 names.
timed() {
    local TIMEFORMAT=$1
    { time "${@:2}" >"$scratch/printed" 2>"$scratch/errors"; } 2>"$scratch/time" || { cat "$scratch/errors" >&2 && return 1; }
    rm -rf "$scratch/out"
    awk '{ print $1 + $2 }' "$scratch/time"
}

# Each run has a new folder, since an old one would be resumed.
play() { "$program" "$1" --games "$2" --out "$scratch/out/$BASHPID-$RANDOM$RANDOM" --format csv "${@:3}"; }
twice() { play "$@" & play "$@" && wait $!; }
divide() { awk -v a="$1" -v b="$2" 'BEGIN { print a / b }'; }

# Each of these prints seconds: `yardstick STRATEGY GAMES ...`, and the others `COMMAND GAMES ...`.
yardstick() { divide "$(timed '%3U %3S' "$scratch/yardstick" "$@")" "$2"; }
game() { divide "$(timed '%3U %3S' play "$@" --threads 1)" "$2"; }
wall() { timed %3R play "$@"; }

# The median of one measure over another. Each is a line of words.
ratio() {
    for ((round = 0; round < ROUNDS; round++)); do divide "$($1)" "$($2)"; done |
        sort -g | awk '{ all[NR] = $1 } END { printf "%.3g", all[int((NR + 1) / 2)] }'
}

row() { echo "| $1 | $(ratio "$2" "$3") |"; }
heading() { printf '\n| %s | %s |\n|---|---|\n' "$@"; }

ratios() {
    local levels=() level entry name theirs ours
    for level in off neon avx2 avx512; do
        play run 1 random --simd $level &>/dev/null && levels+=($level) || echo "This CPU lacks $level."
    done
    printf '\n| Times the yardstick |' && printf ' `%s` |' "${levels[@]}"
    printf '\n|---|' && printf '%.0s---|' "${levels[@]}" && echo
    for entry in random:500000:4000000 hunt-target:400000:3000000 parity:300000:3000000 density:5000:1000000; do
        IFS=: read -r name theirs ours <<<"$entry"
        printf '| `%s` |' "$name"
        for level in "${levels[@]}"; do
            local games=$ours
            [[ $level != off ]] || games=$((ours / 4))
            printf ' %s |' "$(ratio "yardstick $name $theirs" "game run $games $name --simd $level")"
        done
        echo
    done
}

threads() {
    heading "Two threads against one, wall time" Speed-up
    row "The main job" "wall run 3000000 --threads 1" "wall run 3000000 --threads 2"
    row "For comparison, two separate processes" "wall run 3000000 --threads 1" "timed %3R twice run 1500000 --threads 1"
    row "\`random\` and \`admiral\` together" "wall run 6000 random admiral --threads 1" "wall run 6000 random admiral --threads 2"
}

overheads() {
    cargo build --quiet --release -p gunnery -p gunnery-benches --bins --example trivial_bot --example own_strategy
    heading "Strategies from outside" Ratio
    program=$release/examples/own_strategy row "\`own_strategy.rs\`, times the yardstick's \`density\`" \
        "yardstick density 5000" "game run 100000 mine"
    "$release/gunnery-benches" "$program" "$release/examples/trivial_bot"
}

need_python() {
    [[ -x $target/speed/venv/bin/python ]] || python3 -m venv "$target/speed/venv"
    "$target/speed/venv/bin/pip" install --quiet --disable-pip-version-check -c scripts/requirements-dev.txt \
        cloudpickle gymnasium maturin numpy pandas
}

# gather TREE TARGET FOLDER: builds a tree's program, Rust jobs and Python package into one folder.
gather() (
    export CARGO_TARGET_DIR=$2 PATH=$target/speed/venv/bin:$PATH
    cd "$1" && mkdir -p "$3"
    cargo build --quiet --release && cp "$2/release/gunnery" "$3"
    cargo build --quiet --release --example library "${@:4}" && cp "$2/release/examples/library" "$3"
    pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --upgrade --target "$3/python" ./python
)

wide() {
    need_python
    gather . "$target" "$target/speed/ours" -p gunnery-benches
    "$target/speed/venv/bin/python" benches/wide/main.py "$scratch/yardstick" "$target/speed/ours" "$@" --rounds "$ROUNDS"
}

# Each commit has a folder, so that a second comparison starts at once. A lone program gives only the commands.
against() {
    local commit folder=$scratch
    if (cd "$caller" && [[ -f $1 ]]); then
        (cd "$caller" && cp "$1" "$scratch/gunnery")
    else
        commit=$(git rev-parse --quiet --verify "$1^{commit}") ||
            { echo "$1 is neither a commit nor a program" >&2 && return 2; }
        folder=$target/speed/$commit
        if [[ ! -d $folder/python ]]; then
            need_python
            mkdir -p "$folder/tree" && git archive "$commit" | tar -x -C "$folder/tree"
            cp benches/wide/library.rs "$folder/tree/harness/examples"
            gather "$folder/tree" "$folder/tree/target" "$folder" -p gunnery
        fi
    fi
    wide "$folder" "${@:2}"
}

case ${1:-} in
against)
    (($# >= 2)) || { echo "usage: scripts/speed.sh against COMMIT-OR-PROGRAM [FLAG...]" >&2 && exit 2; }
    against "${@:2}"
    exit
    ;;
wide)
    wide "${@:2}"
    exit
    ;;
esac
(($#)) || set -- "${PARTS[@]}"
for part; do
    [[ " ${PARTS[*]} " == *" $part "* ]] || { echo "unknown part $part: choose from ${PARTS[*]}" >&2 && exit 2; }
    "$part"
done
