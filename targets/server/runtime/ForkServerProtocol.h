// What the fork server and its client agree on, beyond Protocol.h.

#ifndef BUFSMITH_TARGETS_SERVER_RUNTIME_FORKSERVERPROTOCOL_H
#define BUFSMITH_TARGETS_SERVER_RUNTIME_FORKSERVERPROTOCOL_H

#include <cstddef>
#include <string_view>

namespace bufsmith::server {

// LLVM maps a file of 16 KiB or more, unless it ends at a page boundary.

/// The size of the blank input file, and so the limit for an input.
inline constexpr size_t kInputFileSize = (128 << 10) - 1;
inline constexpr size_t kWarmUpFileSize = (16 << 10) + 1237;

inline constexpr const char *kInputFileName = "bufsmith-input";

/// Follows the module in the output, repeated until the stream is flushed.
inline constexpr std::string_view kEndMarker = "bufsmith_end_of_output";

} // namespace bufsmith::server

#endif // BUFSMITH_TARGETS_SERVER_RUNTIME_FORKSERVERPROTOCOL_H
