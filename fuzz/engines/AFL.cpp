// The fuzz target for AFL++, which its libFuzzer driver calls.

#include "fuzz/engines/Client.h"

#include <csignal>
#include <sys/prctl.h>

using namespace bufsmith::engine;

// NOLINTBEGIN(misc-use-internal-linkage,readability-identifier-naming)
extern "C" uint8_t *__afl_area_ptr;

/// Runs before the fork server starts, so all children share one bufsmith
/// process.
extern "C" int LLVMFuzzerInitialize(int * /*argc*/, char *** /*argv*/) {
  connectToServer();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // Between inputs a child is stopped, and would outlive a killed afl-fuzz.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  checkInput({data, size}, __afl_area_ptr);
  return 0;
}
// NOLINTEND(misc-use-internal-linkage,readability-identifier-naming)
