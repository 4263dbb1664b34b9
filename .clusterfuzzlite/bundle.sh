#!/usr/bin/env bash
# bundle.sh DIR: gathers the built bufsmith, every library that it loads, and the
# corpus's known failures, so that it runs on a machine that has none of them.
# It needs patchelf.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
program=${BUFSMITH:-$root/build/bin/bufsmith}
out=$1

mkdir -p "$out/lib"
cp "$program" "$out/bufsmith"
ldd "$program" | grep -o '/[^ ]*' | xargs cp -L -t "$out/lib"
# That machine's own loader may be too old. This path is relative to the working directory.
patchelf --set-interpreter lib/ld-linux-x86-64.so.2 "$out/bufsmith"
# Reduced once here, they are only replayed when a target starts.
rm -rf "$out/known"
"$program" triage "$root"/corpus/{behaviours,bugs,found} --out "$out/known" >&2
