// Describes the crash of another program as the sandbox describes one of ours.

#ifndef BUFSMITH_TARGETS_SERVER_CRASHREPORT_H
#define BUFSMITH_TARGETS_SERVER_CRASHREPORT_H

#include "support/Backtrace.h"

namespace bufsmith {

/// The functions of `frames` between the signal handler and the tool's driver.
std::vector<std::string> symbolizeCrash(llvm::ArrayRef<ObjectAddress> frames);

/// The end of `log`, or the kind of error if it has a sanitizer's report.
std::string getCrashMessage(llvm::StringRef log);

/// The value of `ASAN_OPTIONS` with which a report ends in SIGABRT.
std::string getSanitizerOptions();

/// A stand-in for llvm-symbolizer that knows no symbol, so that a stack dump
/// gives each frame as `(OBJECT+OFFSET)`. The real one takes 0.3 s and more.
const std::string &getNullSymbolizerPath();

/// The frames of such a stack dump in `log`.
std::vector<ObjectAddress> parseObjectAddresses(llvm::StringRef log);

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_SERVER_CRASHREPORT_H
