name: Build

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, pack: "7z a Fivefoot-windows.zip Fivefoot" }
          - { os: macos-latest, pack: "ditto -c -k --keepParent Fivefoot.app Fivefoot-macos.zip" }
          - { os: ubuntu-24.04, pack: "tar czf Fivefoot-linux.tar.gz Fivefoot" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libdbus-1-3 libfontconfig1 fonts-dejavu-core
          libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
          libxcb-render-util0 libxcb-shape0 libxcb-xfixes0 libxcb-xkb1
      - name: Build and smoke-test
        run: python packaging/freeze.py
      # An artifact keeps neither links nor the executable bit, so the folder is packed first.
      - name: Pack
        run: ${{ matrix.pack }}
        working-directory: dist
      - uses: actions/upload-artifact@v4
        with:
          name: Fivefoot-${{ runner.os }}
          path: dist/Fivefoot-*
          if-no-files-found: error
      - name: Test what depends on the system
        run: python packaging/run.py test -q tests/storage tests/session tests/test_cli.py
