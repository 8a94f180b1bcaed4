#!/bin/sh
# Builds harness/examples/own_strategy.rs as a crate outside this repository, which depends on
# the last commit through a git URL, and plays its shooter and placement.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
crate=$(mktemp -d)
trap 'rm -rf "$crate"' EXIT

# The repository's build folder and lock file save compiling and resolving the libraries again.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"
cp "$root/Cargo.lock" "$crate"
mkdir "$crate/src"
cp "$root/harness/examples/own_strategy.rs" "$crate/src/main.rs"
cat >"$crate/Cargo.toml" <<TOML
[package]
name = "my-gunnery"
edition = "2024"

[dependencies]
gunnery = { git = "file://$root", rev = "$(git -C "$root" rev-parse HEAD)" }

[profile.dev]
debug = false
TOML

cd "$crate"
cargo build --quiet
mine="$CARGO_TARGET_DIR/debug/my-gunnery"

"$mine" run mine --placement northern --games 20 --format csv | grep '^classic,northern,mine,1,20,'
"$mine" compare random mine --games 50 --format csv | grep '^random,mine,50,.*,better'
"$mine" tournament mine@northern random --games 20 --format csv | grep '^1,mine@northern,20,'
"$mine" replay mine --game 3 --format json | grep -c '"volleys"'
echo "pass  an outside crate gets the whole command line"
