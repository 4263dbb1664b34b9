#include "targets/server/EmbeddedFiles.h"

namespace bufsmith {

constexpr unsigned char kCMakeLists[] = {
#embed "runtime/CMakeLists.txt"
};
constexpr unsigned char kPassSource[] = {
#embed "runtime/CompileServerPass.cpp"
};
constexpr unsigned char kHeapShuffleHeader[] = {
#embed "runtime/HeapShuffle.h"
};
constexpr unsigned char kProtocolHeader[] = {
#embed "runtime/Protocol.h"
};
constexpr unsigned char kTracerHeader[] = {
#embed "runtime/RewriteTracer.h"
};
constexpr unsigned char kSupervisorHeader[] = {
#embed "runtime/Supervisor.h"
};
constexpr unsigned char kForkServerLibrary[] = {
#embed BUFSMITH_FORK_SERVER_PATH
};

template <size_t Size>
static std::string_view getContents(const unsigned char (&bytes)[Size]) {
  return {reinterpret_cast<const char *>(bytes), Size};
}

std::vector<EmbeddedFile> getPluginSources() {
  return {{"CMakeLists.txt", getContents(kCMakeLists)},
          {"CompileServerPass.cpp", getContents(kPassSource)},
          {"HeapShuffle.h", getContents(kHeapShuffleHeader)},
          {"Protocol.h", getContents(kProtocolHeader)},
          {"RewriteTracer.h", getContents(kTracerHeader)},
          {"Supervisor.h", getContents(kSupervisorHeader)}};
}

std::string_view getForkServerLibrary() {
  return getContents(kForkServerLibrary);
}

} // namespace bufsmith
