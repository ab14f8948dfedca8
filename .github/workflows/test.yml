name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup default 1.95.0
      - run: cargo test --locked
      - name: Judge real solutions with this system's compilers
        run: cargo test --locked --test cli -- --ignored the_usual_habits deep_recursion older_cpp

  everything:
    runs-on: ubuntu-latest
    # .ci/run installs what it needs by Debian's names.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: .ci/run
