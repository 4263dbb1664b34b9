// The rewrites that the reducer applies, and the candidate that they modify.
// Each file of rewrites/ defines one kind.

#ifndef BUFSMITH_REDUCERS_REWRITE_H
#define BUFSMITH_REDUCERS_REWRITE_H

#include "oracles/Check.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"

namespace bufsmith {

/// The first runtime value of each SSA value when a test case is interpreted.
using FirstValueMap = llvm::DenseMap<mlir::Value, Data>;

/// A clone of the best test case so far, which one rewrite modifies. A rewrite
/// need not keep it valid or defined: the reducer checks that.
class Candidate {
public:
  Candidate(CheckContext &checkContext, const TestCase &best,
            const FirstValueMap &firstValues);

  mlir::ModuleOp getModule() { return *program.module; }
  /// Returns the clone of `op`, an op of the best test case.
  mlir::Operation *lookupClone(mlir::Operation *op) const {
    return mapping.lookup(op);
  }
  /// Returns the recorded data of `value`, or null if it was never computed.
  const Data *lookupData(mlir::Value value) const {
    return recordedData.lookup(value);
  }
  /// Returns the recorded sizes of `value`, or else sizes that match its type.
  Dims getSizes(mlir::Value value) const;
  /// Returns the recorded data of `value` with unspecified elements filled in,
  /// or arbitrary data if none was recorded.
  Data makeSpecifiedData(mlir::Value value);

  /// These return a substitute for `original` that is usable at `before`, or
  /// null if they cannot create one.
  mlir::Value makeConstant(mlir::Value original, mlir::Operation *before);
  mlir::Value makeArgument(mlir::Value original, mlir::Operation *before);
  /// Tries `makeConstant` unless `original` is a tensor, then `makeArgument`.
  mlir::Value makeReplacement(mlir::Value original, mlir::Operation *before);
  /// Returns a scalar of `type` with a value that the program does not contain
  /// yet, or 0 for an index.
  mlir::Value makeFreshScalar(mlir::Type type, mlir::Operation *before);
  /// Returns `value`, cast to `type` if necessary, or null if there is no such
  /// cast.
  static mlir::Value convertValue(mlir::Value value, mlir::Type type,
                                  mlir::Operation *before);

  /// Replaces the results of `op` by `replacements`, and erases `op`. Returns
  /// false if a used result has no replacement.
  static bool replaceOp(mlir::Operation *op,
                        llvm::ArrayRef<mlir::Value> replacements);
  /// Replaces `op` by a clone without result `index`, whose uses get
  /// `replacement`.
  static bool dropResult(mlir::Operation *op, unsigned index,
                         mlir::Value replacement);
  /// Erases the ops that the rewrite has left without a use.
  void eraseDeadOps();
  void keepUnused(mlir::Operation *op) { unusedBefore.insert(op->getLoc()); }

  CheckContext &checkContext;
  TestCase program;

private:
  mlir::IRMapping mapping;
  llvm::DenseMap<mlir::Value, const Data *> recordedData;
  /// The locations of ops that were unused before the rewrite. The failure may
  /// depend on them, so `eraseDeadOps` keeps them.
  llvm::DenseSet<mlir::Location> unusedBefore;
  int64_t lastNumber = 0;
};

struct Rewrite {
  llvm::StringLiteral name;
  /// Returns the number of alternatives to try at `op`, which may be the
  /// module.
  int (*countAlternatives)(const TestCase &best, mlir::Operation *op);
  /// Applies `alternative` at `op`, an op of `candidate`. Returns false if it
  /// does not apply.
  bool (*apply)(Candidate &candidate, mlir::Operation *op, int alternative);
  bool changesPipeline = false;
};

/// Returns `count` if `op` is the module, or else 0. For rewrites of the whole
/// test case.
inline int countIfModule(mlir::Operation *op, size_t count) {
  return op->getParentOp() ? 0 : static_cast<int>(count);
}

extern const Rewrite kDropPasses, kDropOption, kApplyFirstPass, kKeepOneInput,
    kBecomeTwin;
extern const Rewrite kStartAtCallee, kDropResults, kDropArguments, kInlineCall,
    kEraseSymbols, kReturnOperand, kUnrollRecursion;
extern const Rewrite kInlineRegion, kUnrollLoop, kDropCarriedValue, kTakeBranch,
    kDropBlockArgument, kEraseDeadBlocks;
extern const Rewrite kEraseRange, kEraseOp, kForwardOperand, kReplaceByConstant,
    kReplaceOperand;
extern const Rewrite kCanonicalizeOp, kMakeSimpleWrite, kDropLinalgOperand,
    kGeneralize, kDropAttribute;
extern const Rewrite kBypassView, kMakeSimpleUse;
extern const Rewrite kMakeStatic, kSimplifyElements, kShrinkSize;

/// Returns the cost of `program`; lower is simpler. Every step must lower it,
/// so a reduction terminates.
int64_t computeCost(const TestCase &program);

} // namespace bufsmith

#endif // BUFSMITH_REDUCERS_REWRITE_H
