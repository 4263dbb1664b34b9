#!/usr/bin/env bash
# An mlir-opt that, given a function, waits for a child that never ends. The
# child holds a lock on the file that the first argument names.
lock=$1
shift
input=$(cat)
if [[ $* == *cse* && $input == *func.func* ]]; then
  flock "$lock" sh -c "echo >'$lock'; sleep 600"
fi
mlir-opt "$@" <<<"$input"
