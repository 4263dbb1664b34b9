// Builds the compile server's plugin for a tool, once.

#ifndef BUFSMITH_TARGETS_SERVER_PLUGINCACHE_H
#define BUFSMITH_TARGETS_SERVER_PLUGINCACHE_H

#include "targets/server/ToolFiles.h"

#include "llvm/Support/Error.h"

namespace bufsmith {

/// Returns the plugin's path under `$XDG_CACHE_HOME/bufsmith`. `mlirDirectory`
/// holds the tool's `MLIRConfig.cmake`. Concurrent callers share one build.
llvm::Expected<std::string> getOrBuildPlugin(const ToolFiles &tool,
                                             llvm::StringRef mlirDirectory);

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_SERVER_PLUGINCACHE_H
