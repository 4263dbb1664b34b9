// One-shot breakpoints, which cost nothing once they are hit. The patched pages
// are shared with forks, so a hit in one process removes the breakpoint for
// all, and a fork has no patched page to copy.

#ifndef BUFSMITH_FUZZ_FEEDBACK_BREAKPOINTS_H
#define BUFSMITH_FUZZ_FEEDBACK_BREAKPOINTS_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace bufsmith {

/// A set of breakpoints. A process may have only one set at a time.
class Breakpoints {
public:
  /// Called inside a signal handler, with an index into `addresses`.
  using OnHit = void (*)(size_t);

  /// Sets a breakpoint at each of `addresses`, the sorted starts of x86-64
  /// instructions. Returns null if the system does not let a program modify its
  /// code.
  static std::unique_ptr<Breakpoints>
  install(std::vector<const uint8_t *> addresses, OnHit onHit);
  Breakpoints(const Breakpoints &) = delete;
  Breakpoints &operator=(const Breakpoints &) = delete;
  ~Breakpoints();

private:
  Breakpoints() = default;
  void removeBreakpoint(size_t index) const;

  std::vector<const uint8_t *> addresses;
  std::vector<uint8_t> originalBytes;
  /// The file of the patched pages, each at its offset from `base`. The pages
  /// are modified only through this file, so a stray write by a pass cannot
  /// reach them.
  int file = -1;
  const uint8_t *base = nullptr;
  OnHit onHit = nullptr;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_FEEDBACK_BREAKPOINTS_H
