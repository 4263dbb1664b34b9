// The client that the fuzz targets of all engines use to reach bufsmith.

#ifndef BUFSMITH_FUZZ_ENGINES_CLIENT_H
#define BUFSMITH_FUZZ_ENGINES_CLIENT_H

#include "fuzz/engines/Protocol.h"

#include <span>

namespace bufsmith::engine {

using Bytes = std::span<const uint8_t>;

/// Connects to the campaign that started this process, or else starts `bufsmith
/// serve` with the options in `BUFSMITH_OPTIONS`.
void connectToServer();

/// Checks `input` and sets the entries that it covers in `counters`, which has
/// `kNumCounters` entries. Outside a campaign, prints a finding and aborts.
void checkInput(Bytes input, uint8_t *counters);

/// Returns a mutant of `input` of at most `maxSize` bytes, which is valid until
/// the next call; or else `input`, truncated to `maxSize`.
Bytes mutateInput(Bytes input, Bytes other, uint64_t seed, size_t maxSize);

} // namespace bufsmith::engine

#endif // BUFSMITH_FUZZ_ENGINES_CLIENT_H
