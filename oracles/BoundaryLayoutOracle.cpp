// Oracle: a pass that maps encodings to layouts gives each function the layouts
// that its encodings ask for.

#include "oracles/Oracle.h"
#include "targets/Registry.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {

std::optional<Verdict> checkBoundaryLayouts(StageOutput &stage) {
  if (!hasTrait(stage.passes.back().name, PassTrait::MapsEncodingsToLayouts))
    return std::nullopt;
  auto getBoundaryTypes = [](func::FuncOp function) {
    return llvm::concat<const Type>(function.getArgumentTypes(),
                                    function.getResultTypes());
  };
  for (auto function : stage.source.getOps<func::FuncOp>()) {
    auto compiled = stage.output.lookupSymbol<func::FuncOp>(function.getName());
    if (!compiled)
      continue;
    for (auto [tensor, type] :
         llvm::zip(getBoundaryTypes(function), getBoundaryTypes(compiled))) {
      Attribute layout = getEncodingLayout(tensor);
      auto buffer = dyn_cast<MemRefType>(type);
      if (layout && (!buffer || buffer.getLayout() != layout))
        return makeFinding(
            FailureKind::Memory, "layout lost at a function boundary",
            formatv("{0} asks for the layout {1}, but became {2}", tensor,
                    layout, type),
            function.getLoc());
    }
  }
  return std::nullopt;
}

} // namespace bufsmith
