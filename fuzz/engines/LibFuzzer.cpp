// The fuzz target and the mutator for libFuzzer.

#include "fuzz/engines/Client.h"

#include <cstring>
#include <string>
#include <vector>

using namespace bufsmith::engine;

/// libFuzzer clears this section before each input, and reads it afterwards.
alignas(8)
    __attribute__((section("__libfuzzer_extra_counters"),
                   used)) static std::array<uint8_t, kNumCounters> counters;

static size_t copyTo(uint8_t *output, Bytes bytes) {
  std::memmove(output, bytes.data(), bytes.size());
  return bytes.size();
}

// NOLINTBEGIN(misc-use-internal-linkage)
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  // With no corpus, libFuzzer allows 4 KiB, which is less than most programs.
  // If the user also gives this flag, it comes later and takes precedence.
  static std::string maxLengthFlag =
      "-max_len=" + std::to_string(kMaxInputBytes);
  static std::vector<char *> arguments(*argv, *argv + *argc + 1);
  arguments.insert(arguments.begin() + 1, maxLengthFlag.data());
  *argv = arguments.data();
  ++*argc;
  connectToServer();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  checkInput({data, size}, counters.data());
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  return copyTo(data, mutateInput({data, size}, {}, seed, maxSize));
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                            const uint8_t *other,
                                            size_t otherSize, uint8_t *output,
                                            size_t maxSize, unsigned seed) {
  return copyTo(output,
                mutateInput({data, size}, {other, otherSize}, seed, maxSize));
}
// NOLINTEND(misc-use-internal-linkage)
