#!/usr/bin/env bash
# An mlir-opt that takes two seconds to start.
sleep 2
exec mlir-opt "$@"
