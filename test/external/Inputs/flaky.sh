#!/usr/bin/env bash
# An mlir-opt in which the planted faults spare the first ten processes, which
# are counted in the file COUNT.
echo >>"$COUNT"
(($(wc -l <"$COUNT") > 10)) || exec "$(dirname "$0")/faultless.sh" "$@"
exec mlir-opt "$@"
