#!/bin/sh
# Prints the table of solved boards in docs/exact.md, in about a quarter of an hour.
# Usage: distance_from_optimal.sh STRATEGY...
set -eu

gunnery=${GUNNERY:-gunnery}
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

printf '| Board | Fleet | Fleets | Least total | Least worst case | Optimal mean |'
printf ' `%s` |' "$@"
printf '\n|---|---|---|---|---|---|'
printf '%.0s---|' "$@"
echo
for rules in 3x3:2 4x4:2 4x4:3 3x4:3,2 4x4:2,2 4x4:3,2 5x5:4,3 4x5:3,2 6x6:5,4 5x5:3,2 5x6:3,2 4x4:3,2,2 4x5:4,3,2; do
    board=${rules%:*} fleet=${rules#*:}
    "$gunnery" solve --board "$board" --fleet "$fleet" --memory 6GB --format csv >"$out/solved"
    "$gunnery" run "$@" --board "$board" --fleet "$fleet" --games 200k --format csv --force --out "$out/run" >"$out/played"
    awk -F, -v rules="$board | $fleet" '
        FNR == 1 { next }
        NR == FNR { best = $3; printf "| %s | %d | %d | %d | %.3f |", rules, $1, $2, $4, best; next }
        { printf " %+.2f |", $6 - best }
        END { print "" }' "$out/solved" "$out/played"
done
