#!/usr/bin/env bash
# An mlir-opt with the faults of both crash-on-op.sh and drop-copies.sh.
directory=$(dirname "$0")
OPT=$directory/drop-copies.sh exec "$directory/crash-on-op.sh" "$@"
