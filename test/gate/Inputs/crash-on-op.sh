#!/usr/bin/env bash
# An mlir-opt whose one-shot-bufferize crashes on the op that $CRASH_OP names.
# It otherwise runs $OPT, or mlir-opt.
input=$(cat)
if [[ $* == *one-shot-bufferize* && $input == *"\"$CRASH_OP\""* ]]; then
  printf 'Pass Manager with 1 passes:\nbuiltin.module(one-shot-bufferize)\n\n' >&2
  kill -SEGV $$
fi
"${OPT:-mlir-opt}" "$@" <<<"$input"
