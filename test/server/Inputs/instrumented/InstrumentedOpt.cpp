// A tool with assertions and AddressSanitizer, and a pass that trips each.

// MLIR's libraries have no assertions, and its classes must keep their layout.
#define NDEBUG
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#undef NDEBUG

#include <cassert>
#include <unistd.h>

namespace planted {

void failAssertion() { assert(false && "planted assertion"); }

void useAfterFree() {
  int *volatile pointer = new int;
  delete pointer;
  *pointer = 0;
}

/// Writes to every descriptor that the tool inherited, as a stray write would.
void corruptReply() {
  constexpr llvm::StringLiteral kGarbage = "this is not a reply";
  for (int file = STDERR_FILENO + 1; file < 64; ++file)
    if (lseek(file, 0, SEEK_CUR) < 0)
      (void)!write(file, kGarbage.data(), kGarbage.size());
}

struct FaultPass : mlir::PassWrapper<FaultPass, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultPass)

  FaultPass(llvm::StringRef name, void (*fault)()) : name(name), fault(fault) {}
  llvm::StringRef getArgument() const override { return name; }
  void runOnOperation() override {
    if (!getOperation()->getRegion(0).front().empty())
      fault();
  }

  llvm::StringRef name;
  void (*fault)();
};

} // namespace planted

int main(int argc, char **argv) {
  using namespace planted;
  for (auto entry : {std::pair{"fail-assertion", &failAssertion},
                     std::pair{"use-after-free", &useAfterFree},
                     std::pair{"corrupt-reply", &corruptReply}})
    mlir::registerPass([entry] {
      return std::make_unique<FaultPass>(entry.first, entry.second);
    });
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "", registry));
}
