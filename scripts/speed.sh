#!/usr/bin/env bash
# Measures speed. Run it with nothing else running.
#
#   scripts/speed.sh [PART...]         the tables of docs/performance.md
#   scripts/speed.sh against COMMIT    this tree's speed over that of a commit, or of a built program given by its path
#   scripts/speed.sh build COMMIT      the CPU time of a clean release build, here and at a commit
#
# Times are the CPU time of a whole process on one thread, unless a row says otherwise. The two sides of a ratio
# are timed one straight after the other, and the median of ROUNDS such ratios is shown.
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")/.."

PARTS=(ratios cliffs house duels others threads sizes overheads)
ROUNDS=${ROUNDS:-5}
CROWDED="--rules russian --board 14x14 --fleet 4,4,3,3,3,3,2,2,2,2,2,2,1,1,1,1,1,1,1,1"
release=${CARGO_TARGET_DIR:-target}/release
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
shot() { divide "$(game "$@")" "$(awk -F, 'NR == 2 { print $6 }' "$scratch/printed")"; }
wall() { timed %3R play "$@"; }
whole() { timed '%3U %3S' "$program" "$@"; }

# The mean of many runs, for a command too short to time alone.
brief() { divide "$(timed '%3U %3S' repeat 100 "$@")" 100; }
repeat() { for ((run = 0; run < $1; run++)); do "$program" "${@:2}" || return; done; }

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

cliffs() {
    local flags name
    printf '\n| Cost of a shot against `classic` | `parity` | `parity:smart=true` | `density` |\n|---|---|---|---|\n'
    for flags in "--rules paper" "--rules hasbro" "--rules salvo" "--touching corners" "--touching none" \
        "--answers hit" "--answers sunk" "--board 9x11" "--board 7x7 --fleet 4,3,2" "--board 15x15" "--board 26x26"; do
        printf '| `%s` |' "$flags"
        local games=500000
        [[ $flags != *15x15 ]] || games=100000
        [[ $flags != *26x26 ]] || games=50000
        for name in parity parity:smart=true density; do
            printf ' %s |' "$(ratio "shot run $games $name $flags" "shot run 500000 $name")"
        done
        echo
    done
}

house() {
    local flags shapes=X./X./XX,XXX/.X.,2x2,3,2
    heading "House rules" Ratio
    for flags in "" "--wrecks shown"; do
        row "\`density --fleet $shapes $flags\`, times the yardstick" \
            "yardstick density 5000" "game run 100000 density --fleet $shapes $flags"
    done
    for flags in "--blocked A1,C3-C5,F7,H2" "--wrecks shown"; do
        row "\`density $flags\`, times its speed without" "game run 500000 density" "game run 500000 density $flags"
    done
    row "\`density --rules salvo --salvo-size 3\`, likewise" \
        "game run 300000 density --rules salvo" "game run 300000 density --rules salvo --salvo-size 3"
    row "A game of \`admiral2\` on \`planes\`, in yardstick \`density\` games" \
        "game run 66816 admiral2 --rules planes" "yardstick density 5000"
    row "A game of \`admiral2\` with those shapes, likewise" "game run 1000 admiral2 --fleet $shapes" "yardstick density 5000"
    for flags in "--rules planes" "--board 5x9 --fleet 3x2,3,3,3,2,2,2,2,2"; do
        row "\`count $flags\`, likewise" "brief count $flags" "yardstick density 5000"
    done
}

duels() {
    heading Duels Ratio
    row "A \`parity\` and \`density\` duel against their two solo games" \
        "game tournament 1000000 parity density" "game run 1000000 parity density"
    row "\`density\` duels under \`salvo\`, times the yardstick's solo rate" \
        "yardstick density 5000" "game tournament 100000 density density --rules salvo"
}

others() {
    heading Others Ratio
    row "\`density\` on 15x15, times the yardstick there" \
        "yardstick density 1000 15 5,4,3,3,2" "game run 100000 density --board 15x15"
    row "Millions of \`--per-game\` rows a second" "echo 1e-6" "game run 2000000 random --per-game"
    row "Milliseconds for a run of one game" "game run 1" "echo 1e-3"
    row "Thousands of yardstick \`density\` games a second" "echo 1e-3" "yardstick density 5000"
    row "Millions of \`density\` games a second" "echo 1e-6" "game run 1000000 density"
    row "The empty \`classic\` heatmap, in yardstick \`density\` games" "brief heatmap" "yardstick density 5000"
    row "Starting the program, likewise" "brief --version" "yardstick density 5000"
    local rules
    for rules in "--rules paper" "--board 12x10" "--rules russian" "--rules german"; do
        row "Milliseconds for \`count $rules\`" "whole count $rules" "echo 1e-3"
    done
    row "A game of \`density\` with \`--luck-adjusted\`, in yardstick \`density\` games" \
        "game run 20000 density --luck-adjusted" "yardstick density 5000"
    # Fifty orders of the classic ships, and an option that only Salvo heeds, make 100 points that cost alike.
    local entry orders
    orders=$(printf '%s\n' {2..5},{2..5},{2..5},{2..5},{2..5} | awk '/5/ && /4/ && /2/ && /3.*3/ && n++ < 50' | paste -sd';')
    row "A sweep of 100 points of 10,000 \`density\` games, against a run of a million" \
        "whole sweep density --vary fleet=$orders --vary volley=spread,top --games 10k --threads 1 --out $scratch/out" \
        "whole run density --games 1M --threads 1 --out $scratch/out"
    for entry in exact=200000 admiral:effort=0=5000 admiral=2000 admiral:effort=2=1000 \
        admiral2:effort=0=2000 admiral2=2000 admiral2:effort=2=500; do
        row "A game of \`${entry%=*}\`, likewise" "game run ${entry##*=} ${entry%=*}" "yardstick density 5000"
    done
}

threads() {
    heading "Two threads against one, wall time" Speed-up
    row "The main job" "wall run 3000000 --threads 1" "wall run 3000000 --threads 2"
    row "For comparison, two separate processes" "wall run 3000000 --threads 1" "timed %3R twice run 1500000 --threads 1"
    row "\`random\` and \`admiral\` together" "wall run 6000 random admiral --threads 1" "wall run 6000 random admiral --threads 2"
}

# size NAME COMMAND GAMES ...: prints a row of CPU seconds and peak memory.
size() {
    /usr/bin/time -f '%U %S %M' -o "$scratch/time" "$program" "$2" --games "${@:3}" --threads 1 --out "$scratch/out" &>/dev/null
    rm -r "$scratch/out"
    awk -v name="$1" '{ printf "| %s | %.2g | %.0f MB |\n", name, $1 + $2, $3 / 1000 }' "$scratch/time"
}

# It needs GNU time.
sizes() {
    printf '\n| Job | CPU seconds | Peak memory |\n|---|---|---|\n'
    size "The main job" run 1M
    size "Ten times its games" run 10M
    size '20,000 games of `density` on 26x26' run 20k density --board 26x26
    size "Ten times those" run 200k density --board 26x26
    size "64 players, 10,000 games a pairing" tournament 10k $(printf "random hunt-target parity density %.0s" {1..16})
    size '500,000 games of `random` on `russian`' run 500k random --rules russian
    size 'The same on `german`' run 500k random --rules german
    size '10 games with twenty `russian` ships on 14x14' run 10 random $CROWDED
    size '10 games with 32 ships of two on 17x17, apart' run 10 random --board 17x17 --touching none --fleet "$(echo 2{,}{,}{,}{,}{,} | tr ' ' ,)"
}

overheads() {
    cargo build --quiet --release -p gunnery -p gunnery-benches --bins --example trivial_bot --example own_strategy
    heading "Strategies from outside" Ratio
    program=$release/examples/own_strategy row "\`own_strategy.rs\`, times the yardstick's \`density\`" \
        "yardstick density 5000" "game run 100000 mine"
    "$release/gunnery-benches" "$program" "$release/examples/trivial_bot"
}

# Builds a commit, and prints its program's path. Each commit has a folder, so that a second comparison starts at once.
build_commit() {
    local commit folder
    commit=$(git rev-parse --quiet --verify "$1^{commit}") ||
        { echo "$1 is neither a commit nor a program" >&2 && return 2; }
    folder=$(dirname "$release")/against/$commit
    if [[ ! -x $folder/target/release/gunnery ]]; then
        mkdir -p "$folder" && git archive "$commit" | tar -x -C "$folder" || return
        (cd "$folder" && cargo build --quiet --release --target-dir target) >&2 || return
    fi
    echo "$folder/target/release/gunnery"
}

# Takes a measure of the other program.
theirs() { program=$other "$@"; }
compare() { row "$1" "theirs $2" "$2"; }

against() {
    local name
    other=$(cd "$caller" && [[ -f $1 ]] && realpath "$1") || other=$(build_commit "$1")
    heading Work "Times as fast as $1"
    compare '`density`' "game run 1000000 density"
    for name in random hunt-target parity; do compare "\`$name\`" "game run 4000000 $name"; done
    compare '`hunt-target:smart=true`, `hasbro`, `sequential`' \
        "game run 1000000 hunt-target:smart=true --rules hasbro --placement sequential"
    for name in edges spread clustered; do
        compare "\`random\` against \`$name\`" "game run 1000000 random --placement $name"
    done
    compare '`density` duels under `salvo`' "game tournament 100000 density density --rules salvo"
    compare 'Duels of `parity` and `density`' "game tournament 1000000 parity density"
    for name in "--rules paper" "--rules hasbro" "--rules salvo" "--touching none"; do
        compare "\`density $name\`" "game run 300000 density $name"
    done
    compare '`density` on 15x15' "game run 100000 density --board 15x15"
    compare '`density` on 26x26' "game run 20000 density --board 26x26"
    compare '`parity:smart=true`' "game run 1000000 parity:smart=true"
    compare '`random --per-game`' "game run 2000000 random --per-game"
    compare '`random --rules russian`' "game run 200000 random --rules russian"
    compare 'A run of one game' "game run 1"
    compare 'The empty `classic` heatmap' "brief heatmap"
    for name in admiral:effort=0=2000 admiral=1000 admiral:effort=2=300; do
        compare "\`${name%=*}\`" "game run ${name##*=} ${name%=*}"
    done
    for name in density parity; do
        compare "\`$name --luck-adjusted\`" "game run 100000 $name --luck-adjusted"
    done
    compare '`density --per-shot`' "game run 200000 density --per-shot"
    compare '`analyse density`' "game analyse 1000 density"
    compare '`admiral2`' "game run 2000 admiral2"
    compare '`density` on 12x12' "game run 500000 density --board 12x12 --fleet 6,5,4,3,3,2"
    # These take so long that one round is steady enough.
    ROUNDS=1 compare '`exact`, in a run of 200,000' "game run 200000 exact"
    for name in "30 --rules russian" "5000 --touching none" "5000 --rules salvo"; do
        ROUNDS=1 compare "\`exact ${name#* }\`" "game run ${name%% *} exact ${name#* }"
    done
    for name in russian german; do
        ROUNDS=1 compare "\`density --rules $name\`" "game run 1000000 density --rules $name"
    done
    ROUNDS=1 compare '`count` on 16x16, touching at corners' "whole count --board 16x16 --touching corners"
    ROUNDS=1 compare '`admiral2:effort=2` against a lone ship on 26x26' "game run 3 admiral2:effort=2 --board 26x26 --fleet 5"
    ROUNDS=1 compare 'Three games of twenty ships on 14x14' "game run 3 random $CROWDED"
}

if [[ ${1:-} == against ]]; then
    (($# == 2)) || { echo "usage: scripts/speed.sh against COMMIT-OR-PROGRAM" >&2 && exit 2; }
    against "$2"
    exit
fi
(($#)) || set -- "${PARTS[@]}"
for part; do
    [[ " ${PARTS[*]} " == *" $part "* ]] || { echo "unknown part $part: choose from ${PARTS[*]}" >&2 && exit 2; }
    "$part"
done
