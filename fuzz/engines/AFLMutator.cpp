// The mutator for AFL++, which afl-fuzz loads as a library.

#include "fuzz/engines/Client.h"

#include <random>

using namespace bufsmith::engine;

// NOLINTBEGIN(misc-use-internal-linkage)
extern "C" void *afl_custom_init(void * /*state*/, unsigned seed) {
  connectToServer();
  return new std::mt19937_64(seed);
}

extern "C" size_t afl_custom_fuzz(std::mt19937_64 *random, uint8_t *data,
                                  size_t size, const uint8_t **output,
                                  uint8_t *other, size_t otherSize,
                                  size_t maxSize) {
  Bytes mutant = mutateInput({data, size}, {other, other ? otherSize : 0},
                             (*random)(), maxSize);
  *output = mutant.data();
  return mutant.size();
}

/// Requests no trimming steps: removing bytes from a program only breaks it.
extern "C" int32_t afl_custom_init_trim(void *, uint8_t *, size_t) { return 0; }
extern "C" size_t afl_custom_trim(void *, uint8_t **) { return 0; }
extern "C" int32_t afl_custom_post_trim(void *, uint8_t) { return 0; }

extern "C" void afl_custom_deinit(std::mt19937_64 *random) { delete random; }
// NOLINTEND(misc-use-internal-linkage)
