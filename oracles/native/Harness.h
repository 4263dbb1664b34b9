// Adds functions to a module that call its entry points on given inputs, and
// print the observations. The module may be on tensors or on buffers.

#ifndef BUFSMITH_ORACLES_NATIVE_HARNESS_H
#define BUFSMITH_ORACLES_NATIVE_HARNESS_H

#include "interpreter/Interpreter.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace bufsmith {

class Harness {
public:
  /// For an unranked value whose rank exceeds this, only the rank is printed.
  static constexpr int64_t kMaxRank = 5;

  /// With `sharesPrinting`, the callers of one entry point share the printing
  /// code, which compiles faster but is harder to read.
  explicit Harness(mlir::ModuleOp module, bool sharesPrinting = false);

  /// Adds a function `name` without arguments that runs
  /// `invocations[invocationIndex]`.
  llvm::Error addCaller(llvm::StringRef name,
                        llvm::ArrayRef<Invocation> invocations,
                        size_t invocationIndex);

  /// Returns the observations, given the `bits` of each number that a caller of
  /// `function` printed, or `std::nullopt` if `bits` does not match the printed
  /// types.
  std::optional<std::vector<Observation>>
  decodeObservations(llvm::StringRef function, llvm::ArrayRef<uint64_t> bits);

  /// Gives each declared `printMemref` function a body that prints the elements
  /// with `vector.print`, and each clock a body that returns 0.
  void defineRuntimeFunctions();

private:
  struct Printed {
    Observation observation;
    mlir::Type type;
  };

  mlir::Value makeArgument(const Data &data, mlir::Type type, bool writable,
                           int64_t layoutGap);
  mlir::Value makeTensor(const Data &data, const TypeInfo &type, bool writable);
  mlir::Value makeBuffer(const Data &data, const TypeInfo &type, bool writable,
                         int64_t layoutGap);
  mlir::Value makeElement(mlir::Type type, const ScalarFormat &format,
                          llvm::ArrayRef<Cell> cells);

  void callAndPrint(llvm::StringRef function, mlir::ValueRange arguments);
  void emitPrint(mlir::Value value);
  void printUnranked(mlir::Value value);
  void printElements(mlir::Value value, mlir::ValueRange sizes,
                     llvm::SmallVector<mlir::Value> index = {});

  mlir::ModuleOp module;
  const bool sharesPrinting;
  mlir::SymbolTable symbols;
  mlir::ImplicitLocOpBuilder builder;
  TypeCache types;
  /// Whether `emitPrint` prints a dynamic rank or size before the elements.
  bool printsShapes = true;
  /// The globals that the program may change.
  llvm::SmallVector<mlir::Operation *> globals;
  /// The printed values and the shared printing function, by entry point name.
  llvm::StringMap<std::vector<Printed>> printed;
  llvm::StringMap<mlir::Operation *> printers;
};

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_NATIVE_HARNESS_H
