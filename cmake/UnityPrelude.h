// The presets and clang-tidy join a library's sources into a few translation
// units, because MLIR's templates dominate the cost of each. These declarations
// let the files coexist there.

#ifndef BUFSMITH_CMAKE_UNITYPRELUDE_H
#define BUFSMITH_CMAKE_UNITYPRELUDE_H

// Some libraries do not use LLVM.
#if __has_include("llvm/ADT/DenseSet.h")

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"

#ifdef __clang__
#pragma clang diagnostic ignored "-Winline-namespace-reopened-noninline"
#endif

namespace bufsmith {

// Both `llvm` and `mlir` declare these.
using llvm::DenseMap;
using llvm::DenseSet;
using llvm::function_ref;
using llvm::SetVector;

// The first declaration decides whether a namespace is inline.
// NOLINTNEXTLINE(misc-anonymous-namespace-in-header)
inline namespace {}

} // namespace bufsmith

#endif

#endif // BUFSMITH_CMAKE_UNITYPRELUDE_H
