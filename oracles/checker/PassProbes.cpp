// Finds out what a build's passes do, and which known bugs they have.

#include "ir/Queries.h"
#include "oracles/checker/Probes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace bufsmith {

/// It needs a copy, and has no buffer.
constexpr StringLiteral kTensorProgram = R"(
  func.func @f(%t: tensor<4xf32>, %x: f32, %i: index) -> (f32, f32) {
    %u = tensor.insert %x into %t[%i] : tensor<4xf32>
    %j = arith.addi %i, %i : index
    %new = tensor.extract %u[%j] : tensor<4xf32>
    %old = tensor.extract %t[%j] : tensor<4xf32>
    return %new, %old : f32, f32
  })";

/// It leaks its buffer.
constexpr StringLiteral kLeakingProgram = R"(
  func.func @f(%x: f32, %i: index, %j: index, %n: index) -> f32 {
    %m = memref.alloc(%n) : memref<?xf32>
    memref.store %x, %m[%i] : memref<?xf32>
    %y = memref.load %m[%j] : memref<?xf32>
    return %y : f32
  })";

/// It leaks the result of a call.
constexpr StringLiteral kLeakingCallProgram = R"(
  func.func private @allocate() -> memref<?xf32>
  func.func @f(%i: index) -> f32 {
    %m = call @allocate() : () -> memref<?xf32>
    %y = memref.load %m[%i] : memref<?xf32>
    return %y : f32
  })";

/// It returns a buffer that its caller must not free.
constexpr StringLiteral kAliasingProgram = R"(
  func.func @f(%m: memref<?xf32>) -> memref<?xf32> {
    return %m : memref<?xf32>
  })";

constexpr StringLiteral kCallProgram = R"(
  func.func private @update(%t: tensor<?xf32>, %x: f32, %i: index) -> tensor<?xf32> {
    %u = tensor.insert %x into %t[%i] : tensor<?xf32>
    return %u : tensor<?xf32>
  }
  func.func @f(%n: index, %x: f32, %i: index) -> f32 {
    %t = bufferization.alloc_tensor(%n) {memory_space = 1} : tensor<?xf32>
    %u = call @update(%t, %x, %i) : (tensor<?xf32>, f32, index) -> tensor<?xf32>
    %y = tensor.extract %u[%i] : tensor<?xf32>
    return %y : f32
  })";

/// Compiles `text` with `pass` in a sandbox, and returns what `inspect` says of
/// the result. Returns nothing if the linked MLIR crashes or hangs.
static std::optional<bool> runProbe(CheckContext &checkContext, Target &target,
                                    StringRef text, const PassCall &pass,
                                    function_ref<bool(Compilation &)> inspect) {
  // A pass that hangs must not hold up the start.
  constexpr Seconds kProbeTime{0.2};
  return runIsolated({.time = std::min(checkContext.timeout, kProbeTime)},
                     [&] {
                       Compilation compilation =
                           target.compile(parseSourceString<ModuleOp>(
                                              text, &checkContext.context),
                                          pass);
                       return inspect(compilation);
                     })
      .value;
}

void probePassRoles(CheckContext &checkContext, Passes passes) {
  static llvm::StringSet<> probedPasses;
  for (const PassCall &pass : passes) {
    if (isKnownPass(pass.name) || !probedPasses.insert(pass.str()).second ||
        llvm::errorToBool(verifyNoSideEffects(pass)))
      continue;
    auto addsOp = [&](StringRef text, bool (*matches)(Operation *)) {
      auto inspect = [&](Compilation &result) {
        return result.module && containsOp(*result.module, matches);
      };
      // The target may have lost what the baseline's pass does.
      return llvm::any_of(
          std::array{&checkContext.target, checkContext.baseline},
          [&](Target *build) {
            return build && runProbe(checkContext, *build, text, pass, inspect)
                                .value_or(false);
          });
    };
    bool bufferizes = addsOp(kTensorProgram, [](Operation *op) {
      return llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
    });
    // A pass that frees only temporaries does not promise that nothing leaks. A
    // deallocator also follows the ownership rules at function boundaries.
    auto isDeallocation = [](Operation *op) {
      return isa<memref::DeallocOp, bufferization::DeallocOp>(op);
    };
    bool deallocates = addsOp(kLeakingProgram, isDeallocation) &&
                       addsOp(kLeakingCallProgram, isDeallocation) &&
                       addsOp(kAliasingProgram, [](Operation *op) {
                         return isa<bufferization::CloneOp, memref::CopyOp>(op);
                       });
    if (bufferizes || deallocates)
      addProbedPass(pass.name, bufferizes, deallocates);
  }
}

bool needsWorkaround(CheckContext &checkContext, Workaround workaround) {
  // The other workarounds are for the linked verifier.
  if (workaround != Workaround::CallWithCopyBeforeWrite &&
      workaround != Workaround::CallWithInferredMemorySpace)
    return true;
  PassCall pass{
      kOneShot.str(),
      {kBoundaries.str(), workaround == Workaround::CallWithCopyBeforeWrite
                              ? "copy-before-write"
                              : "must-infer-memory-space"}};
  // With a baseline that is free of the bug, the target's is a regression.
  Target &build =
      checkContext.baseline ? *checkContext.baseline : checkContext.target;
  if (llvm::errorToBool(build.resolvePipeline(pass).takeError()))
    return true;
  // A bug that depends on the heap may spare several compilations in a row.
  constexpr int kCompilationCount = 16;
  auto keepsCompiling = [&](Compilation &first) {
    bool hasCompiled = !!first.module;
    for (int index = 1; hasCompiled && index < kCompilationCount; ++index)
      hasCompiled = !!build
                          .compile(parseSourceString<ModuleOp>(
                                       kCallProgram, &checkContext.context),
                                   pass)
                          .module;
    return hasCompiled;
  };
  return !runProbe(checkContext, build, kCallProgram, pass, keepsCompiling)
              .value_or(false);
}

} // namespace bufsmith
