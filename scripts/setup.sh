# shellcheck shell=bash
# What scripts/run and scripts/test share: the packages, and the build.

# shellcheck disable=SC2034  # The lists are read by the scripts that source this.
build_packages=(
  afl++
  libboost-program-options-dev
  libfuzzer-22-dev
  libjs-chart.js
  libmlir-22-dev
  llvm-22-dev
  mlir-22-tools # find_package(MLIR) fails without it.
  ninja-build
)
test_packages=(
  chromium
  clang-22
  clang-format-22
  clang-tidy-22
  libgtest-dev
  llvm-22-tools
  mlir-19-tools
  mypy
  shellcheck
)

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$root/build

log_step() { echo "==> $*" >&2; }

# Installs those of the given Debian packages that are missing.
install_packages() {
  [[ -z ${MLIR_DIR:-} ]] || return 0
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  log_step "Installing ${missing[*]} (set MLIR_DIR to use your own MLIR and tools)"
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

# Exits with status 2 unless CMake 4.4 is on PATH. An older CMake would only say
# that it cannot read the presets. cmake/CheckToolchain.cmake checks the compiler.
require_cmake() {
  local version
  version=$(cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }') || true
  printf '%s\n' 4.4 "$version" | sort --check=quiet --version-sort && return
  echo "error: bufsmith requires CMake 4.4 and GCC 16, but the CMake on PATH is" \
    "${version:-missing}. See docs/installing.md." >&2
  exit 2
}

# configure_preset PRESET DIRECTORY [CMAKE_OPTION...]
configure_preset() {
  local options=(-DBUFSMITH_WERROR=ON)
  [[ -z ${MLIR_DIR:-} ]] || options=("-DMLIR_DIR=$(realpath "$MLIR_DIR")")
  cmake -S "$root" --preset "$1" -B "$2" --log-level=WARNING "${options[@]}" "${@:3}"
}

# Configures $build for GCC with the given CMake options. When the compiler
# changes, CMake discards those options, so a cache for clang is removed first.
configure_build() {
  if grep -qs '^CMAKE_CXX_COMPILER:.*clang' "$build/CMakeCache.txt"; then
    set -- --fresh "$@"
  fi
  configure_preset default "$build" "$@"
}

# Builds the given targets, with one job per core to limit memory use. The lock
# prevents concurrent builds from corrupting $build.
build_targets() {
  flock "$build" ninja -C "$build" -j "$(nproc)" "$@"
}
