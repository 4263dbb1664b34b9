#!/usr/bin/env bash
# Builds the libFuzzer target into $OUT, with $CXX, $CXXFLAGS and
# $LIB_FUZZING_ENGINE. Run it from the top of the checkout. BUFSMITH_SERVER is
# what bundle.sh has made; without it, bufsmith is built and bundled here.
set -euo pipefail

# The base image has its own clang, and glibc 2.31, where dladdr1 is in libdl.
read -ra flags <<<"${CXXFLAGS:-}"
read -ra engine <<<"$LIB_FUZZING_ENGINE"
"$CXX" "${flags[@]}" -std=c++20 -I. fuzz/engines/{Client,LibFuzzer}.cpp \
  "${engine[@]}" -ldl -o "$OUT/bufsmith-libfuzzer"

if [[ -n ${BUFSMITH_SERVER:-} ]]; then
  cp -rT "$BUFSMITH_SERVER" "$OUT/server"
else
  [[ -n ${BUFSMITH:-} ]] || scripts/run --version
  .clusterfuzzlite/bundle.sh "$OUT/server"
fi

# The target starts the `bufsmith` in its own directory.
cat >"$OUT/bufsmith" <<'SCRIPT'
#!/bin/sh
cd "$(dirname "$0")/server" &&
  LD_LIBRARY_PATH=$PWD/lib exec ./bufsmith "$@" --known known
SCRIPT
chmod +x "$OUT/bufsmith"
