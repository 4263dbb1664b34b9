#!/usr/bin/env bash
grep -q arith.mulf "$1"
