#include "fuzz/feedback/Counters.h"

using namespace llvm;

namespace bufsmith {

namespace {

struct TableEntry {
  const uint8_t *address;
  uintptr_t flags;
};
constexpr uintptr_t kStartsFunction = 1;

/// The counters of the module that is being loaded.
const uint8_t *moduleCounters = nullptr;

/// A function-local static, because modules register before bufsmith's globals
/// are constructed.
std::map<const uint8_t *, ArrayRef<uint8_t>> &getCounterRegistry() {
  static std::map<const uint8_t *, ArrayRef<uint8_t>> functions;
  return functions;
}

} // namespace

const std::map<const uint8_t *, ArrayRef<uint8_t>> &getInstrumentedFunctions() {
  return getCounterRegistry();
}

// Each instrumented module calls these two, in this order, with an entry of the
// table for each counter.
// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
extern "C" void __sanitizer_cov_8bit_counters_init(const uint8_t *begin,
                                                   const uint8_t * /*end*/) {
  moduleCounters = begin;
}

extern "C" void __sanitizer_cov_pcs_init(const TableEntry *begin,
                                         const TableEntry *end) {
  for (const TableEntry *first = begin; moduleCounters && first != end;) {
    const TableEntry *next =
        std::find_if(first + 1, end, [](const TableEntry &entry) {
          return entry.flags & kStartsFunction;
        });
    getCounterRegistry()[first->address] = {moduleCounters + (first - begin),
                                            moduleCounters + (next - begin)};
    first = next;
  }
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)

} // namespace bufsmith
