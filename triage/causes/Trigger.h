// What a program and its pipeline must contain to show a bug.

#ifndef BUFSMITH_TRIAGE_CAUSES_TRIGGER_H
#define BUFSMITH_TRIAGE_CAUSES_TRIGGER_H

#include "ir/TestCase.h"
#include "triage/causes/RootCause.h"

namespace bufsmith {

/// How much an op says about a bug whose reduced program has it.
enum class Specificity : uint8_t {
  /// Any small program needs such ops, and they are interchangeable.
  Boilerplate,
  View,
  Call,
  Other,
  ControlFlow,
};

Specificity getSpecificity(mlir::Operation *op);

struct Trigger {
  /// The most specific ops of the reduced program.
  Names ops;
  /// The options of the failing pass.
  Names options;

  /// Whether `testCase` has each op, and gives `pass` each option.
  bool isPresentIn(const TestCase &testCase, llvm::StringRef pass) const;

  static void visitFields(auto &self, auto &visit) {
    visit("ops", self.ops);
    visit("options", self.options);
  }
};

/// Returns the trigger of the failure in `pass` of the test case `reduced`.
Trigger findTrigger(const TestCase &reduced, llvm::StringRef pass);

/// Whether a call of `pass` in `passes` has each of `options`.
bool hasOptions(Passes passes, llvm::StringRef pass, const Names &options);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_CAUSES_TRIGGER_H
