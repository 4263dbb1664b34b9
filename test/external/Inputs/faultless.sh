#!/usr/bin/env bash
# An mlir-opt in which the planted faults have been fixed.
shopt -s extglob
exec mlir-opt "${@//fault=+([a-z-])/fault=none}"
