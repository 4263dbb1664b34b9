// A test case: a program, its inputs and a pipeline.

#ifndef BUFSMITH_IR_TESTCASE_H
#define BUFSMITH_IR_TESTCASE_H

#include "interpreter/Interpreter.h"
#include "ir/PassProperties.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace bufsmith {

/// Module attribute: the pipeline, as a string.
inline constexpr llvm::StringLiteral kPipelineAttr = "bufsmith.pipeline";
/// Entry point attribute: an array of inputs, each an array of arguments.
inline constexpr llvm::StringLiteral kInputsAttr = "bufsmith.inputs";

struct TestCase {
  /// Each op has a unique location, which maps compiled ops back to it. One op
  /// may carry the attribute that selects the rewrite which produces the twin.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::vector<Invocation> invocations;
  Pipeline pipeline;
  /// A twin given by the user.
  mlir::OwningOpRef<mlir::ModuleOp> twin;
  /// Set if bufsmith generated the inputs, so undefined behaviour may be caused
  /// by them and not by the program.
  bool hasGeneratedInputs = false;

  TestCase clone() const;
};

/// Returns the module of `testCase` as parsable text, with the pipeline and
/// inputs recorded as attributes.
std::string printTestCase(const TestCase &testCase);

/// Faster than `printTestCase`, for a caller that discards text which does not
/// parse.
std::string printTestCaseUnchecked(const TestCase &testCase);

std::string printModule(mlir::Operation *module);

/// Returns `module` as text, in generic form if an op's custom printer and
/// parser disagree.
std::string printParsableModule(mlir::Operation *module);

/// Returns true if `op` counts towards a program's size. All ops do except the
/// module, functions, constants, terminators and the implied bodies of named
/// linalg ops.
bool countsTowardsSize(mlir::Operation *op);
int countOps(mlir::Operation *module);

/// Adds inputs to `testCase` for each public function that has none, searching
/// for arguments and dynamic sizes for which the function is defined. If
/// `entryPoint` is not empty, only that function has inputs afterwards.
void generateInputs(TestCase &testCase, Semantics &semantics, uint64_t seed,
                    llvm::StringRef entryPoint = {});

} // namespace bufsmith

#endif // BUFSMITH_IR_TESTCASE_H
