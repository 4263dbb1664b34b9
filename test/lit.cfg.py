"""Run with `lit build/test`, or `lit build/test/DIRECTORY/FILE` for one test."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import lit.formats

config: Any  # lit defines it.

source = Path(__file__).parent
build = Path(config.bufsmith_build_dir)
libraries = Path(config.llvm_library_dir)

config.name = "bufsmith"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "test")

tools = [str(build / "bin"), config.llvm_tools_dir, config.test_tools_dir]
tools.append(str(Path(config.lit).parent))
path = os.pathsep.join([*tools, os.environ["PATH"]])
config.environment["PATH"] = path
# Compile servers are built here, and not in the user's cache.
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")

runner_libraries = [
    libraries / f"libmlir_{name}_utils.so" for name in ("runner", "c_runner")
]
toolchain = [
    f"-DCMAKE_C_COMPILER={config.c_compiler}",
    f"-DCMAKE_CXX_COMPILER={config.cxx_compiler}",
    f"-DCMAKE_EXE_LINKER_FLAGS={config.linker_flags}",
]
config.substitutions += [
    # `%status N COMMAND...` fails unless the command exits with status N.
    ("%status", shlex.join(["bash", str(source / "expect-status.sh")])),
    # For --load-pass-plugin; plugin/Faults.cpp lists the faults.
    ("%faults", shlex.quote(str(build / "lib" / "libbufsmith-faults.so"))),
    # Bufferizes, as the start of a pipeline.
    ("%bufferize", "one-shot-bufferize{bufferize-function-boundaries}"),
    # For mlir-runner --shared-libs.
    ("%mlir_runner_libs", shlex.quote(",".join(map(str, runner_libraries)))),
    ("%mlir_dir", shlex.quote(str(libraries / "cmake" / "mlir"))),
    ("%root", shlex.quote(str(source.parent))),
    ("%build", shlex.quote(str(build))),
    ("%cmake", shlex.quote(config.cmake)),
    # Options for CMake that pick the compiler and linker of this build.
    ("%toolchain", shlex.join(toolchain)),
    ("%python", shlex.quote(sys.executable)),
]

# A test that needs one of these says `REQUIRES: NAME`.
for tool in ["afl-fuzz", "chromium", "git", "mlir-opt-19"]:
    if shutil.which(tool, path=path):
        config.available_features.add(tool)
if config.sanitizes:
    config.available_features.add("sanitizers")

if not subprocess.call("unshare --map-root-user --mount true 2>/dev/null", shell=True):
    config.available_features.add("mount-namespace")
if (build / "lib" / "libbufsmith-faults-counted.so").exists():
    config.available_features.add("compiler-coverage")

# Debian has neither release, so other installation prefixes are searched too.
for release in (20, 21):
    candidates = [
        f"mlir-opt-{release}",
        f"/usr/lib/llvm-{release}/bin/mlir-opt",
        f"/opt/mlir-{release}/bin/mlir-opt",
    ]
    installed = next(filter(None, map(shutil.which, candidates)), None)
    if program := os.environ.get(f"MLIR_OPT_{release}") or installed:
        config.available_features.add(f"mlir-opt-{release}")
        config.substitutions.append((f"%mlir_opt_{release}", shlex.quote(program)))
