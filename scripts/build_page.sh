#!/usr/bin/env bash
# Builds web/dist/gunnery.html. It needs Node 20 or later, and `rustup target add wasm32-unknown-unknown`.
# WASM_CARGO names another Cargo for that target alone.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}

CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128 \
    ${WASM_CARGO:-cargo} build --locked --release --target-dir "$target/page" --target wasm32-unknown-unknown -p gunnery-web
cargo run --locked -p gunnery-web-glue --features generate -- \
    "$target/page/wasm32-unknown-unknown/release/gunnery_web.wasm" web/generated
gzip --best --no-name --force web/generated/gunnery_web_bg.wasm

cd web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
npx vite build
