name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The checks install Debian's packages, and Ubuntu has Chromium only as a snap.
    container: rust:1.95-bookworm
    strategy:
      fail-fast: false
      matrix:
        steps: ["", windows]
    steps:
      - name: Install what .ci/run expects
        run: |
          apt-get update -qq
          apt-get install -qq python3-venv python3-dev python-is-python3
          rustup component add clippy rustfmt
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run ${{ matrix.steps }}
