// Access to the compiler's coverage counters, in code that was built with
// `-fsanitize-coverage=inline-8bit-counters,pc-table`.

#ifndef BUFSMITH_FUZZ_FEEDBACK_COUNTERS_H
#define BUFSMITH_FUZZ_FEEDBACK_COUNTERS_H

#include "llvm/ADT/ArrayRef.h"

#include <map>

namespace bufsmith {

/// Returns the block counters of each instrumented function, by its address, in
/// this program and the libraries that it has loaded.
const std::map<const uint8_t *, llvm::ArrayRef<uint8_t>> &
getInstrumentedFunctions();

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_FEEDBACK_COUNTERS_H
