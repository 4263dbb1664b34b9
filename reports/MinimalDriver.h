// Builds the smallest caller that shows a miscompilation: it passes the inputs,
// and prints only the scalars that it is asked for.

#ifndef BUFSMITH_REPORTS_MINIMALDRIVER_H
#define BUFSMITH_REPORTS_MINIMALDRIVER_H

#include "ir/TestCase.h"

namespace bufsmith {

/// One line of a driver's output.
struct PrintedScalar {
  enum Kind : uint8_t { Rank, Size, Element };

  Kind kind = Element;
  /// The result, argument or global that the scalar belongs to.
  const Observation *observation = nullptr;
  /// The index of an element, or the dimension of a size.
  Dims index;

  /// Returns a phrase such as "result #0 at [1, 2]".
  std::string describe() const;
  /// Returns the line that `vector.print` writes if the program is compiled
  /// correctly.
  std::string formatExpectedLine() const;
};

class MinimalDriver {
public:
  /// Fails if the invocation at `invocationIndex` is undefined, or has a value
  /// that cannot be built or printed.
  static llvm::Expected<MinimalDriver> create(const TestCase &testCase,
                                              size_t invocationIndex,
                                              Semantics &semantics);

  /// Returns the element or the sizes that `message`, the message of a finding,
  /// calls wrong. If it names none, returns the first specified elements of
  /// each observation. The scalars point into this object.
  std::vector<PrintedScalar> selectScalars(llvm::StringRef message) const;

  /// Returns the program with `kDriverFunction`, which prints `scalars`.
  mlir::OwningOpRef<mlir::ModuleOp>
  buildModule(llvm::ArrayRef<PrintedScalar> scalars) const;

private:
  /// The program with a `kDriverFunction` that ends after its call.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The observations of the uncompiled program.
  std::vector<Observation> observations;
};

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_MINIMALDRIVER_H
