// The cost function that orders test cases by simplicity. It prefers the same
// few ops everywhere, so that test cases of one bug reduce to one program.

#include "generators/twins/Twins.h"
#include "ir/Queries.h"
#include "reducers/Boilerplate.h"
#include "reducers/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace bufsmith {

static int64_t computeCost(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return type.isF32() || type.isInteger(32) || type.isIndex() ? 0 : 2;
  int64_t cost = 4 + computeCost(shaped.getElementType());
  if (!shaped.hasRank())
    return cost + 40;
  for (int64_t size : shaped.getShape())
    cost += ShapedType::isDynamic(size)
                ? 24
                : 2 + (size == 0 ? 6 : std::min<int64_t>(size, 12));
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    cost += tensor.getEncoding() ? 4 : 0;
  if (auto buffer = dyn_cast<MemRefType>(type))
    cost += (buffer.getLayout().isIdentity() ? 0 : 4) +
            (buffer.getMemorySpace() ? 4 : 0);
  return cost;
}

static int64_t computeCost(Operation *op) {
  int64_t cost = 10 * (op->getNumOperands() + op->getNumSuccessors() +
                       op->getAttrDictionary().size());
  for (Type type : op->getResultTypes())
    cost += 10 + computeCost(type);
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      cost += block.isEntryBlock() ? 0 : 300;
      for (Type type : block.getArgumentTypes())
        cost += 80 + computeCost(type);
    }
  if (auto attributes = op->getAttrOfType<ArrayAttr>("arg_attrs"))
    for (auto entry : attributes.getAsRange<DictionaryAttr>())
      cost += static_cast<int64_t>(entry.size());
  cost += op->hasAttr(kTwinAttr) ? 20'000 : 0;
  // MLIR documents recursion as unsupported, so a longer program without it is
  // the better report.
  cost += isRecursiveCall(op) ? 90'000 : 0;
  APInt number;
  if (matchPattern(op, m_ConstantInt(&number)) &&
      op->getResult(0).getType().isIndex())
    cost += static_cast<int64_t>(number.getLimitedValue(8));
  if (!countsTowardsSize(op))
    return cost;
  if (isBoilerplateOp(op))
    return cost + 300;
  bool isControl = op->getNumRegions() > 0 || isa<CallOpInterface>(op);
  // Any linalg op can be written as a generic, so that is the canonical form.
  if (isa<linalg::GenericOp>(op))
    return cost + 3000;
  return cost + (isControl ? 5000 : 2000);
}

int64_t computeCost(const TestCase &program) {
  int64_t cost = 100 * std::ssize(program.invocations);
  for (const PassCall &pass : program.pipeline)
    cost += 100'000 + (100 * std::ssize(pass.options));
  program.module.get().walk([&](Operation *op) { cost += computeCost(op); });
  return cost;
}

} // namespace bufsmith
