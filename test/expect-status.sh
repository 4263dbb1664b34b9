#!/usr/bin/env bash
# expect-status.sh N COMMAND...: succeeds if the command exits with status N.

expected=$1
shift
"$@"
actual=$?
if ((actual != expected)); then
  echo "expected exit status $expected, got $actual: $*" >&2
  exit 1
fi
