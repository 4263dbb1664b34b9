// The contents of runtime/, so that bufsmith needs no file beside itself.

#ifndef BUFSMITH_TARGETS_SERVER_EMBEDDEDFILES_H
#define BUFSMITH_TARGETS_SERVER_EMBEDDEDFILES_H

#include <string_view>
#include <vector>

namespace bufsmith {

struct EmbeddedFile {
  std::string_view name;
  std::string_view contents;
};

/// The CMake project of the compile server's plugin.
std::vector<EmbeddedFile> getPluginSources();

/// The fork server, as a shared library.
std::string_view getForkServerLibrary();

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_SERVER_EMBEDDEDFILES_H
