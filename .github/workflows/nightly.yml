# Fuzzes in shards every night, and fails on any bug that corpus/ lacks. To accept
# a night's findings, download the artifact `tonight` and run
# `bufsmith corpus add tonight`.
name: Nightly fuzzing

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly-fuzzing

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container:
      image: mambaorg/micromamba:debian12-slim
      options: --user root
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - name: Install GCC 16 and CMake 4.4
        run: |
          scripts/install-toolchain /opt/toolchain
          echo /opt/toolchain/bin >>"$GITHUB_PATH"
      - name: Fuzz
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          scripts/run fuzz --time 4h --seed "$GITHUB_RUN_ID" \
            --shard "$SHARD/$SHARDS" --out "shards/$SHARD" --known corpus
          scripts/run fuzz --runs 0 --out "shards/$SHARD" --known corpus \
            --fail-on-new
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container:
      image: mambaorg/micromamba:debian12-slim
      options: --user root
    steps:
      - uses: actions/checkout@v4
      - name: Install GCC 16 and CMake 4.4
        run: |
          scripts/install-toolchain /opt/toolchain
          echo /opt/toolchain/bin >>"$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge and report
        run: |
          scripts/run merge shards/* --out tonight
          scripts/run report tonight -o tonight/report.html
          scripts/run report tonight --format markdown --known corpus \
            -o tonight/drafts
      - uses: actions/upload-artifact@v4
        with:
          name: tonight
          path: tonight
