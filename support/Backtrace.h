// Turns the addresses of a crash into the names of the compiler's functions.

#ifndef BUFSMITH_SUPPORT_BACKTRACE_H
#define BUFSMITH_SUPPORT_BACKTRACE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace bufsmith {

/// An executable or shared library that is mapped into this process.
struct LoadedObject {
  /// Empty for the executable.
  llvm::StringRef path;
  uintptr_t loadBias;
};

/// Returns the object that has a segment containing `address`.
std::optional<LoadedObject> findLoadedObject(const void *address);

/// The demangled function of each frame, which is empty if it has no symbol.
std::vector<std::string> symbolizeFrames(llvm::ArrayRef<void *> frames);

struct ObjectAddress {
  std::string objectPath;
  /// A return address, relative to the load address of the object.
  uint64_t address;
};

/// Like `symbolizeFrames`, for the frames of any program.
std::vector<std::string>
symbolizeObjectAddresses(llvm::ArrayRef<ObjectAddress> frames);

/// The functions in the stack dump that an LLVM tool prints when it crashes, as
/// far out as the pass manager.
std::vector<std::string> readStackDump(llvm::StringRef log);

/// The functions that say where a crash is, innermost first and in short form:
/// no signal handling, libraries, containers or interface dispatch.
std::vector<std::string>
selectRelevantFrames(llvm::ArrayRef<std::string> functions);

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_BACKTRACE_H
