#!/usr/bin/env bash
# What needs both systems: `check.sh LINUX-PROGRAM WINDOWS-PROGRAM`. `.ci/run windows` prepares Wine and runs it.
set -euo pipefail
linux=$(realpath "$1") windows=$(realpath "$2") root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$root/scripts/check_signatures.py" wine "$windows"

mkdir "my fleets"
printf 'A1-A5 B1-B4 C1-C3 D1-D3 E1-E2\r\n' >"my fleets/hers.txt"
# play FOLDER FLEETS-FILE PROGRAM...
play() {
    "${@:3}" run random density admiral2 --games 300 --per-game --per-shot --luck-adjusted --out "$1/run"
    "${@:3}" run density --games 50 --placement "file:path=$2" --out "$1/file"
    "${@:3}" tournament parity density@edges exact --rules salvo --games 50 --out "$1/duels"
    "${@:3}" sweep density --vary board=7x7,8x8 --fleet X./XX,3 --games 200 --out "$1/sweep"
    "${@:3}" train --board 7x7 --fleet 3,2 --games 200 --out "$1/train"
} >/dev/null
play linux "my fleets/hers.txt" "$linux"
play windows "$(winepath -w "my fleets/hers.txt")" wine "$windows"
"$linux" verify windows/*
wine "$windows" verify linux/*
diff -r --exclude run.toml --exclude fleets.toml --exclude checkpoint.jsonl --exclude trained.csv linux windows
echo "each system verifies the other's folders, and their tables are the same"

# Wine turns SIGINT into Ctrl-C, and a shell without job control would have its child ignore that.
set -m
long=(run admiral2 --games 1M --out stopped)
wine "$windows" "${long[@]}" --checkpoint-every 1000 >printed 2>&1 &
for _ in {1..600}; do [[ -e stopped/run.toml ]] && break || sleep 0.1; done
sleep 3
kill -INT $!
wait $! && status=0 || status=$?
((status == 130)) && grep -q partial printed || { cat printed && echo "Ctrl-C gave status $status" >&2 && exit 1; }
"$linux" "${long[@]}" --max-time 1s >printed 2>&1
grep -E 'resuming stopped after [1-9]' printed
echo "Ctrl-C saves, and Linux goes on from there"
