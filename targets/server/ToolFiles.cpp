#include "targets/server/ToolFiles.h"

#include "support/Subprocess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace bufsmith {

/// Changes when the file is written, replaced or removed.
static std::string getFileVersion(StringRef path) {
  sys::fs::file_status status;
  if (sys::fs::status(path, status))
    return "";
  return formatv("{0} {1} {2}", status.getUniqueID().getFile(),
                 status.getSize(),
                 status.getLastModificationTime().time_since_epoch().count());
}

void ToolFiles::addFile(StringRef path) {
  files.push_back({path.str(), getFileVersion(path)});
}

ToolFiles::ToolFiles(ArrayRef<std::string> command) {
  SmallString<256> executable;
  addFile(sys::fs::real_path(command.front(), executable) ? command.front()
                                                          : executable.str());
  file_magic magic;
  isElf =
      !identify_magic(getExecutablePath(), magic) &&
      is_contained({file_magic::elf_executable, file_magic::elf_shared_object},
                   static_cast<file_magic::Impl>(magic));
  if (!isElf)
    return;
  // As in ldd, the dynamic linker prints "NAME => PATH (ADDRESS)" and exits.
  Subprocess linker{.arguments = {command.front(), "--version"},
                    .environment = {"LD_TRACE_LOADED_OBJECTS=1"}};
  if (std::optional<ProcessResult> exit = expectedToOptional(linker.run()))
    for (StringRef line : split(exit->reply, '\n'))
      if (line.contains(" => "))
        addFile(line.split(" => ").second.rsplit(" (").first);
  for (StringRef argument : command.drop_front())
    if (auto [option, path] = argument.split('='); option.ends_with("-plugin"))
      addFile(path);
}

bool ToolFiles::containsOptDriver() const {
  return any_of(files, [](const File &file) {
    auto buffer = MemoryBuffer::getFile(file.path, /*IsText=*/false,
                                        /*RequiresNullTerminator=*/false);
    return buffer && (*buffer)->getBuffer().contains("run-reproducer");
  });
}

std::string ToolFiles::getBuildIds() const {
  std::string buildIds;
  for (const File &file : files) {
    StringRef name = sys::path::filename(file.path);
    if (&file != &files.front() && !name.contains("MLIR") &&
        !name.contains("LLVM"))
      continue;
    auto object =
        expectedToOptional(object::ObjectFile::createObjectFile(file.path));
    std::string buildId =
        object ? toHex(object::getBuildID(object->getBinary())) : "";
    buildIds += (buildId.empty() ? file.version : buildId) + "\n";
  }
  return buildIds;
}

void ToolFiles::requireUnchanged() const {
  for (const File &file : files)
    if (getFileVersion(file.path) != file.version)
      reportResourceFailure("'" + file.path +
                            "' changed while it was being tested; run the "
                            "command again when the build has finished");
}

} // namespace bufsmith
