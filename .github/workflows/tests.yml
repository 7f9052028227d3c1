# On every push and pull request: the tests on Linux, Windows and macOS, and the lint on Linux.
name: tests

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # Without PyTorch the tests of the network's trainer are skipped, so one system has it.
      - if: runner.os == 'Linux'
        run: |
          python -m bootstrap test
          .venv/bin/pip install torch --index-url https://download.pytorch.org/whl/cpu
      - run: python run.py test

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/lint
