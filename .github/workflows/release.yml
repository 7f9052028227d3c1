# On a tag such as v1.2.0: the four bundles, the wheels and the source archive, in a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle needs the glibc that it was built with, so the container is an old system.
          - os: ubuntu-latest
            container: ubuntu:22.04
            cli: dist/Plyground/plyground-cli
            archive: linux-x86_64.tar.gz
          - os: windows-latest
            cli: dist/Plyground/plyground-cli.exe
            archive: windows-x86_64.zip
          # The name has the oldest macOS that the bundle runs on. If a newer library raises that,
          # the upload finds no file: change it here and in docs/guide/install.md.
          - os: macos-latest
            cli: dist/Plyground.app/Contents/MacOS/plyground-cli
            archive: macos14.0-arm64.tar.gz
          - os: macos-15-intel
            cli: dist/Plyground.app/Contents/MacOS/plyground-cli
            archive: macos14.0-x86_64.tar.gz
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      # The runner's own cache of Pythons needs the runner's glibc, so setup-python gets an empty one.
      - if: matrix.container
        run: |
          apt-get update
          DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
            ca-certificates gcc libc6-dev libexpat1 libsqlite3-0 lsb-release
          echo AGENT_TOOLSDIRECTORY=/opt/pythons >>"$GITHUB_ENV"
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py build
      # Without onnxruntime the self-test would pass too, but skip the networks.
      - run: |
          ${{ matrix.cli }} selftest | tee selftest.log
          grep -q '^ok  *networks' selftest.log
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-${{ matrix.os }}
          path: dist/Plyground-*-${{ matrix.archive }}
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install "cibuildwheel>=3,<4"
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist/*.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [bundle, wheels, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --draft --generate-notes --verify-tag
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
