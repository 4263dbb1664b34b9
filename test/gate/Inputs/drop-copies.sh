#!/usr/bin/env bash
# An mlir-opt that loses each memref.copy on a line that matches $DROP.
set -o pipefail
mlir-opt "$@" | sed "/memref.copy.*${DROP:-}/d"
