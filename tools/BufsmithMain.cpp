#include "tools/BufsmithMain.h"

#include "support/Files.h"
#include "tools/Commands.h"
#include "tools/Session.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace bufsmith {

int bufsmithMain(int argc, char **argv, const Extension &extension) {
  SaveAndRestore extensionScope(Session::extension, &extension);
  installAllocationFailureHandlers();
  extendOpTable(extension.generators);
  ExitStatus status = runCommand({argv + 1, argv + argc});
  if (Error error = flushStream(outs()))
    return reportError("standard output: " + toString(std::move(error)));
  return status;
}

} // namespace bufsmith
