#!/usr/bin/env bash
# Kills the process REDUCER, once the file BEST has changed for the first time.
[[ -e $BEST && ! -e $BEST.first ]] && cp "$BEST" "$BEST.first"
if [[ -e $BEST ]] && ! cmp -s "$BEST" "$BEST.first"; then
  kill -KILL "$REDUCER"
fi
grep -q arith.mulf "$1"
