name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6 # uv takes the Python named in .python-version
      - name: Test, with a virtual microphone
        if: runner.os == 'Linux'
        run: packaging/test
      - name: Resolve the dependencies for each platform
        if: matrix.os == 'ubuntu-24.04'
        run: packaging/check-platforms
      - name: Test, without a microphone
        if: runner.os != 'Linux'
        run: uv run --frozen pytest
        env:
          QT_QPA_PLATFORM: offscreen
      - name: Build the bundle and run its demo
        run: |
          packaging/make-bundle
          dist/sayso/sayso demo --no-window
          tar -czf "sayso-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: sayso-${{ runner.os }}-${{ runner.arch }}
          path: sayso-*.tar.gz
