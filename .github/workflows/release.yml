# A tag such as v0.2.0 makes a draft release. Nothing is public until someone publishes that.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  programs:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install -r scripts/requirements-release.txt
      - name: Build, and play the pinned games
        run: python scripts/build_release.py dist
        env:
          # The program then needs no Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist

  page-and-source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - name: Check that the tag is the version
        run: test "v$(cargo pkgid -p gunnery | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: python -m pip install -r scripts/requirements-release.txt
      - run: maturin sdist --manifest-path python/Cargo.toml --out dist
      - name: Play the pinned games from the sdist
        run: python -m pip install dist/*.tar.gz && scripts/check_signatures.py gunnery
      - run: scripts/build_page.sh
      - name: Play the pinned games in the page
        run: CHROMIUM=$(command -v google-chrome) npm --prefix web test -- --grep pinned
      - run: cp web/dist/gunnery.html dist
      - uses: actions/upload-artifact@v4
        with:
          name: page-and-source
          path: dist

  draft:
    needs: [programs, page-and-source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum -- * >../SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." dist/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
