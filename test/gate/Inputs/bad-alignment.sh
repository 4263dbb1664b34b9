#!/usr/bin/env bash
# An mlir-opt in which each buffer that One-Shot Bufferize allocates is invalid.
set -o pipefail
mlir-opt "$@" | sed '/memref.alloc/s/alignment = 64/alignment = -64/'
