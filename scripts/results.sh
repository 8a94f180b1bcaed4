#!/usr/bin/env bash
# Plays the studies in results/ again and draws their plots, in about three hours of CPU time.
# Usage: scripts/results.sh [STUDY...]
set -euo pipefail
cd "$(dirname "$0")/.."

STUDIES=(classic-textbook classic paper hasbro planes wrecks admiral admiral-effort admiral2 house-rules board-sizes exploits placements
    equilibria people training
    tournament-classic tournament-salvo tournament-salvo-hidden)
EVERY=(random hunt-target hunt-target:smart=true parity parity:smart=true density exact admiral admiral2)
PLACEMENTS=(uniform sequential edges spread clustered elusive)

cargo build --quiet --release
gunnery() { "${CARGO_TARGET_DIR:-target}/release/gunnery" "$@"; }

# Plays a study into the folder $out.
play() {
    case $1 in
    classic-textbook) gunnery run --games 100M --out "$out" ;;
    classic | paper | hasbro) gunnery run "${EVERY[@]}" --rules "$1" --games 200k --out "$out" ;;
    planes) gunnery run "${EVERY[@]}" --rules planes --games 100k --out "$out" ;;
    wrecks)
        gunnery sweep density hunt-target parity parity:smart=true exact admiral2 --vary wrecks=hidden,shown \
            --luck-adjusted --games 10k --out "$out"
        ;;
    house-rules)
        mkdir "$out"
        # The sets of seeds 1 to 3 helped to choose the method.
        scripts/random_rules.py --house --sets 100 --seed 4 --gunnery "${CARGO_TARGET_DIR:-target}/release/gunnery" >"$out/random-rules.csv" ||
            [[ $(wc -l <"$out/random-rules.csv") == 101 ]]
        ;;
    admiral)
        gunnery compare admiral:effort=0 admiral:effort=0,stage={odds,small,patient,cover} admiral admiral:effort=2 \
            --games 200k --out "$out"
        ;;
    training)
        gunnery train --board 10x11 --out "$out/10x11"
        gunnery train --board 12x12 --fleet 6,5,4,3,3,2 --games 200k --out "$out/12x12"
        gunnery train --fleet X./X./XX,XXX/.X.,2x2,3,2 --games 300k --out "$out/shapes"
        gunnery train --start scratch --out "$out/scratch"
        ;;
    admiral-effort) gunnery compare admiral:effort=0 admiral admiral:effort=2 --luck-adjusted --games 40k --out "$out" ;;
    admiral2)
        # A line is a folder's name, and then what it plays.
        while read -r name players; do
            # shellcheck disable=SC2086
            gunnery compare $players --luck-adjusted --out "$out/$name" </dev/null
        done <<END
classic admiral2 admiral admiral2:effort=2 --games 16k
apart admiral2 admiral --touching none --games 10k
paper admiral2 admiral --rules paper --games 16k
russian admiral2 admiral --rules russian --games 6k
german admiral2 admiral admiral2:effort=2 --rules german --games 16k
salvo admiral2 admiral --rules salvo --games 4k
salvo-hidden admiral2 admiral --rules salvo-hidden --games 4k
END
        gunnery compare admiral2 admiral --placement elusive --match-length 100 --games 12k --out "$out/elusive"
        for rules in salvo salvo-hidden; do
            gunnery tournament admiral2 admiral --rules $rules --games 20k --out "$out/duels-$rules"
        done
        # The sets of seeds 1 to 3 helped to choose the weights and the method.
        scripts/random_rules.py --seed 4 --gunnery "${CARGO_TARGET_DIR:-target}/release/gunnery" >"$out/random-rules.csv" ||
            [[ $(wc -l <"$out/random-rules.csv") == 201 ]] # A set on which it is worse is a result too.
        ;;
    board-sizes)
        gunnery sweep density hunt-target parity parity:smart=true admiral:effort=0 admiral2 --vary board=6..16:2 \
            --luck-adjusted --games 2000 --out "$out"
        ;;
    exploits)
        # A search's log is large, so only one folder is kept, beside the hardest fleet of each search.
        mkdir "$out"
        echo strategy,fleet,games,mean,ci95_low,ci95_high >"$out/exploits.csv"
        for strategy in "${EVERY[@]}" admiral:effort=0 robust; do
            games=2M
            [[ $strategy != exact && $strategy != admiral* && $strategy != robust ]] || games=500k
            gunnery exploit "$strategy" --games "$games" --out "$out/$strategy"
            sed -n 2p "$out/$strategy/exploits.csv" >>"$out/exploits.csv"
            [[ $strategy == density ]] || rm -r "${out:?}/$strategy"
        done
        ;;
    equilibria)
        mkdir "$out"
        echo board,fleet,value,lower,upper,proven >"$out/small.csv"
        for game in 3x3:2 3x4:2 4x4:2 4x4:3 2x4:3,2 3x4:3,2 4x4:2,2 4x4:3,2; do
            echo "${game%:*},\"${game#*:}\",$(gunnery equilibrium --board "${game%:*}" --fleet "${game#*:}" --format csv | tail -n 1)"
        done >>"$out/small.csv"
        # Each preset's file records the command that made it.
        for preset in strategies/src/hiding/presets/*.txt; do
            $(sed -n 's/^command: //p' "$preset") --out "$out/$(basename "$preset" .txt)"
            cmp "$preset" "$out/$(basename "$preset" .txt)/equilibrium.txt"
        done
        rm "$out"/*/{equilibrium.txt,mixture.csv}
        ;;
    people) gunnery compare admiral2 admiral2:prior=people robust --placement people --games 40k --out "$out" ;;
    placements)
        for placement in "${PLACEMENTS[@]}"; do
            gunnery run parity:smart=true density admiral:learn=false admiral admiral2 --placement "$placement" \
                --match-length 100 --games 10k --out "$out/$placement"
        done
        ;;
    tournament-*)
        gunnery tournament "${EVERY[@]}" {density,admiral,admiral2}@{edges,elusive} --rules "${1#*-}" --games 2k --out "$out"
        ;;
    esac
}

(($#)) || set -- "${STUDIES[@]}"
for study; do
    [[ " ${STUDIES[*]} " == *" $study "* ]] || { echo "unknown study $study: choose from ${STUDIES[*]}" >&2 && exit 2; }
    out=results/$study
    rm -rf "$out"
    play "$study"
    # These have many rule sets, and so no plot.
    [[ $study != admiral2 && $study != house-rules && $study != equilibria && $study != training ]] || continue
    folders=("$out")
    [[ $study != placements ]] || folders=("${PLACEMENTS[@]/#/$out/}")
    [[ $study != exploits ]] || folders=("$out/density")
    gunnery report "${folders[@]}" --out "$out"
    # The page holds the plots a second time, and `gunnery report` makes it again in a moment.
    rm "$out/report.html"
done
