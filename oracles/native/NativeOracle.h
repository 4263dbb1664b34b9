// The native oracle: runs a pipeline's output as machine code, to test the
// interpreter and to confirm wrong code.

#ifndef BUFSMITH_ORACLES_NATIVE_NATIVEORACLE_H
#define BUFSMITH_ORACLES_NATIVE_NATIVEORACLE_H

#include "oracles/Check.h"
#include "targets/native/Lowering.h"

namespace bufsmith {

struct NativeStatus {
  /// The result of several invocations is the one that comes last in this
  /// order.
  enum Result : uint8_t {
    /// Native code agrees with the interpreter, before and after the pipeline.
    Agrees,
    /// The checker found wrong code, but native code gives the expected
    /// results.
    NotReproduced,
    /// There was no native run. This says nothing about the program.
    Unavailable,
    /// The checker found wrong code, and native code is wrong or crashes too.
    Confirmed,
    /// The interpreter or the lowering has a bug.
    Disagrees,
  };

  Result result = Agrees;
  /// The cause of `Unavailable`, or the difference behind `Disagrees`.
  std::string reason;

  /// Returns `agrees`, `not reproduced`, `confirmed`, `unavailable: REASON` or
  /// `disagrees: REASON`.
  std::string str() const;

  static void visitFields(auto &self, auto &visit) {
    visit("result", self.result);
    visit("reason", self.reason);
  }
};

/// One instance checks many test cases. It loads the LLVM dialect and its
/// passes into this process, so that each sandbox need not.
class NativeOracle {
public:
  explicit NativeOracle(CheckContext &checkContext);

  /// `verdict` is the checker's verdict on `testCase`.
  NativeStatus checkNatively(const TestCase &testCase, const Verdict &verdict);

private:
  CheckContext &checkContext;
  Lowering lowering;
};

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_NATIVE_NATIVEORACLE_H
