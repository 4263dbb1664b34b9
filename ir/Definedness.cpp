#include "ir/Definedness.h"

#include "ir/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

static StringRef getIllFormedReason(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op);
      loop && getConstantIntValue(loop.getStep()).value_or(1) <= 0)
    return "the loop's step is not positive";
  if (auto mask = dyn_cast<vector::MaskOp>(op);
      mask && !llvm::equal(mask.getMaskBlock()->back().getOperandTypes(),
                           mask.getResultTypes()))
    return "it yields a value of the wrong type";
  if (auto constant = dyn_cast<arith::ConstantOp>(op);
      constant && hasStringElements(constant.getValue()))
    return kStringsForNumbers;
  return "";
}

std::optional<Fault> findIllFormedOp(ModuleOp module) {
  std::optional<Fault> fault;
  module.walk([&](Operation *op) {
    if (StringRef reason = getIllFormedReason(op); !reason.empty())
      fault = Fault{Fault::Undefined, reason.str(), op};
  });
  return fault;
}

/// Returns true if `op` exposes a buffer's layout to computation. A pass may
/// replace the buffer by a copy with another layout.
static bool computesWithLayout(Operation *op) {
  return isa<memref::ExtractStridedMetadataOp>(op) &&
         !llvm::all_of(op->getUsers(),
                       llvm::IsaPred<memref::ReinterpretCastOp>);
}

Definedness computeDefinedness(Semantics &semantics, const TestCase &testCase,
                               const RunOptions &options, int64_t &work) {
  Program program(semantics, *testCase.module);
  Definedness definedness = testCase.invocations.empty()
                                ? Definedness::Unsupported
                                : Definedness::Defined;
  if (containsOp(*testCase.module, computesWithLayout))
    definedness = std::min(definedness, Definedness::InputDependent);
  if (findIllFormedOp(*testCase.module))
    definedness = Definedness::Undefined;
  for (const Invocation &invocation : testCase.invocations) {
    RunResult runResult = runProgram(program, invocation, options);
    work = std::max(work, runResult.work);
    if (runResult.fault)
      definedness = std::min(definedness, runResult.fault->isInconclusive()
                                              ? Definedness::Unsupported
                                              : Definedness::Undefined);
    if (runResult.wentOutOfBounds)
      definedness = std::min(definedness, Definedness::InputDependent);
    for (const Observation &observation : runResult.observations)
      if (observation.kind == Observation::Result &&
          !llvm::all_of(observation.data.cells,
                        std::mem_fn(&Cell::isSpecified)))
        definedness = std::min(definedness, Definedness::PartlyUnspecified);
  }
  return definedness;
}

} // namespace bufsmith
