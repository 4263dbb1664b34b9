// The entry point of the generator, whose programs are well defined by
// construction.

#ifndef BUFSMITH_GENERATORS_GENERATOR_H
#define BUFSMITH_GENERATORS_GENERATOR_H

#include "generators/Constraints.h"
#include "generators/OpTable.h"
#include "interpreter/Interpreter.h"
#include "support/Random.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace bufsmith {

/// Forms of an op that a target may lack, named like op table entries.
inline constexpr llvm::StringLiteral kMapReadsInit = "linalg.map/init";
inline constexpr llvm::StringLiteral kAggregateSplat = "tensor.splat/aggregate";
inline constexpr llvm::StringLiteral kNoInlineRegion =
    "scf.execute_region/no_inline";

struct GeneratedProgram {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Several inputs, which take different control-flow paths.
  std::vector<Invocation> invocations;
};

/// Loads the dialects that generated programs use.
void loadGeneratedDialects(mlir::MLIRContext &context);

GeneratedProgram generateProgram(mlir::MLIRContext &context, TypeCache &types,
                                 const Constraints &constraints,
                                 Random &random);

/// Returns the names of the op table entries and of the op forms above.
std::vector<llvm::StringRef> getGeneratorNames();

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_GENERATOR_H
