// Faults that can be planted in the linked MLIR, to measure how soon a campaign
// finds them. Each affects one narrow class of programs.

#ifndef BUFSMITH_BENCH_PLANTED_PLANTEDFAULT_H
#define BUFSMITH_BENCH_PLANTED_PLANTEDFAULT_H

#include "mlir/IR/Operation.h"

#include <functional>
#include <vector>

namespace bufsmith {

enum class PlantedFaultKind : uint8_t {
  // Wrong results of a `BufferizableOpInterface` query about an operand.
  Unread,
  Unwritten,
  NoConflict,
  NoAlias,
  Equivalent,
  // Wrong results of a query about an op.
  Elementwise,
  NotElementwise,
  RunsOnce,
  Writable,
  ReadOnly,
  // Edits of an op: as it is bufferized, or around another pass.
  InBufferize,
  BeforePass,
  AfterPass,
};

struct PlantedFault {
  /// `injector` takes an op of some class or interface, and one of its operands
  /// if `kind` concerns an operand. It returns whether the fault applies, and
  /// makes the edit if there is one.
  template <typename Injector>
  PlantedFault(llvm::StringRef name, PlantedFaultKind kind, Injector injector)
      : PlantedFault(name, kind, "", injector) {}

  template <typename Injector>
  PlantedFault(llvm::StringRef name, PlantedFaultKind kind,
               llvm::StringRef pass, Injector injector)
      : name(name), kind(kind), pass(pass),
        tryInject([injector](mlir::Operation *op,
                             mlir::OpOperand *use) -> bool {
          using Traits = llvm::function_traits<Injector>;
          auto typedOp = llvm::dyn_cast<typename Traits::template arg_t<0>>(op);
          if constexpr (Traits::num_args == 2)
            return typedOp && injector(typedOp, *use);
          else
            return typedOp && injector(typedOp);
        }) {}

  /// Returns whether the fault only adds copies, and so leaves the results
  /// correct.
  bool onlyAddsCopies() const {
    return kind == PlantedFaultKind::ReadOnly ||
           kind == PlantedFaultKind::NotElementwise;
  }

  llvm::StringRef name;
  PlantedFaultKind kind;
  llvm::StringRef pass;
  std::function<bool(mlir::Operation *, mlir::OpOperand *)> tryInject;
};

std::vector<PlantedFault> getAnalysisFaults();
std::vector<PlantedFault> getRewriteFaults();
std::vector<PlantedFault> getHeldOutFaults();

/// Returns the faults of all three groups.
llvm::ArrayRef<PlantedFault> getPlantedFaults();

} // namespace bufsmith

#endif // BUFSMITH_BENCH_PLANTED_PLANTEDFAULT_H
