#!/usr/bin/env bash
# An mlir-opt whose output adds where its input multiplies.
set -o pipefail
mlir-opt "$@" | sed 's/arith\.muli/arith.addi/'
