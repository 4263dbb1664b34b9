#include "interpreter/Semantics.h"

#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace bufsmith {

Semantics::Semantics() {
  for (auto *defineDialect :
       {defineAffine, defineArith, defineAtomics, defineBufferization,
        defineBuiltin, defineComplex, defineFunc, defineGPU, defineIndex,
        defineLinalg, defineMath, defineMemRef, defineSCF, defineShape,
        defineTensor, defineTensorIndexing, defineVector, defineVectorAccesses,
        defineVectorArithmetic})
    defineDialect(*this);
}

Meaning Semantics::lookup(Operation *op) {
  auto [entry, isNew] = resolved.try_emplace(op->getName());
  if (isNew && op->isRegistered()) {
    entry->second = byName.lookup(op->getName().getStringRef());
    if (!entry->second && isa<linalg::LinalgOp>(op))
      entry->second = runStructured;
  }
  return entry->second;
}

} // namespace bufsmith
