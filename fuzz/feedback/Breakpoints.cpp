#include "fuzz/feedback/Breakpoints.h"

#include "support/Sandbox.h"

#include "llvm/Support/Process.h"

#include <csignal>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

constexpr uint8_t kTrap = 0xCC;
/// Breakpoints that are closer than this many bytes share a mapping.
constexpr ptrdiff_t kMaxGap = 256 << 10;

static const Breakpoints *activeBreakpoints = nullptr;

/// Moves the program counter in `context` back onto the trap, and returns it.
static const uint8_t *rewindProgramCounter([[maybe_unused]] void *context) {
#ifdef __x86_64__
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const uint8_t *>(
      --static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP]);
#else
  return nullptr;
#endif
}

static const uint8_t *getPage(const uint8_t *address) {
  return address - (reinterpret_cast<uintptr_t>(address) %
                    sys::Process::getPageSizeEstimate());
}

void Breakpoints::removeBreakpoint(size_t index) const {
  std::ignore = pwrite(file, &originalBytes[index], 1, addresses[index] - base);
}

std::unique_ptr<Breakpoints>
Breakpoints::install(std::vector<const uint8_t *> addresses, OnHit onHit) {
  std::unique_ptr<Breakpoints> breakpoints(new Breakpoints);
  breakpoints->addresses = std::move(addresses);
  breakpoints->onHit = onHit;
  breakpoints->file = memfd_create("code", MFD_CLOEXEC);
  for (const uint8_t *address : breakpoints->addresses)
    breakpoints->originalBytes.push_back(*address);
  activeBreakpoints = breakpoints.get();

  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = [](int, siginfo_t *, void *context) {
    const uint8_t *address = rewindProgramCounter(context);
    if (!activeBreakpoints ||
        !std::ranges::binary_search(activeBreakpoints->addresses, address))
      std::abort();
    size_t index = lower_bound(activeBreakpoints->addresses, address) -
                   activeBreakpoints->addresses.begin();
    activeBreakpoints->removeBreakpoint(index);
    activeBreakpoints->onHit(index);
  };
  Sandbox::handleTraps(action);

  for (ArrayRef remaining(breakpoints->addresses); !remaining.empty();) {
    size_t count = 1;
    while (count < remaining.size() &&
           remaining[count] - remaining[count - 1] < kMaxGap)
      ++count;
    const uint8_t *start = getPage(remaining.front());
    if (!breakpoints->base)
      breakpoints->base = start;
    std::vector<uint8_t> pages(start, getPage(remaining[count - 1]) +
                                          sys::Process::getPageSizeEstimate());
    for (const uint8_t *address : remaining.take_front(count))
      pages[address - start] = kTrap;
    remaining = remaining.drop_front(count);

    // Map at a temporary address first, since a fixed mapping that fails leaves
    // a hole.
    off_t offset = start - breakpoints->base;
    if (pwrite(breakpoints->file, pages.data(), pages.size(), offset) !=
        std::ssize(pages))
      return nullptr;
    void *copy = mmap(nullptr, pages.size(), PROT_READ | PROT_EXEC, MAP_SHARED,
                      breakpoints->file, offset);
    if (copy == MAP_FAILED ||
        mremap(copy, pages.size(), pages.size(), MREMAP_MAYMOVE | MREMAP_FIXED,
               start) == MAP_FAILED)
      return nullptr;
  }
  return breakpoints;
}

Breakpoints::~Breakpoints() {
  for (size_t index = 0; index < addresses.size(); ++index)
    if (*addresses[index] != originalBytes[index])
      removeBreakpoint(index);
  close(file);
  activeBreakpoints = nullptr;
}

} // namespace bufsmith
