#!/usr/bin/env bash
# An mlir-opt that cannot read any function.
set -o pipefail
sed 's/"func\.return"/"func.ret"/' | mlir-opt "$@"
