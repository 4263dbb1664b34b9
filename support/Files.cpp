#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace bufsmith {

Expected<std::string> readFile(const Twine &path) {
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

Error flushStream(raw_fd_ostream &os) {
  os.flush();
  std::error_code errorCode = os.error();
  os.clear_error();
  return errorCodeToError(errorCode);
}

static Error writeInPlace(StringRef path, StringRef contents) {
  std::error_code errorCode;
  raw_fd_ostream os(path, errorCode);
  if (errorCode)
    return errorCodeToError(errorCode);
  os << contents;
  return flushStream(os);
}

static Error writeAtomically(StringRef path, StringRef contents) {
  // LLVM's TempFile is not used, because it treats a `%` in the path as a
  // placeholder.
  std::string temporaryPath =
      formatv("{0}.temp-stream-{1}", path, sys::Process::getProcessId());
  Error error = writeInPlace(temporaryPath, contents);
  if (!error)
    error = errorCodeToError(sys::fs::rename(temporaryPath, path));
  if (error)
    std::ignore = sys::fs::remove(temporaryPath);
  return error;
}

Error writeFile(const Twine &path, StringRef contents) {
  std::string name = path.str();
  // Renaming would destroy a link, pipe or device, and ignore permissions.
  sys::fs::file_status status;
  bool isReplaceable =
      name != "-" && (sys::fs::status(name, status, /*follow=*/false) ||
                      (is_regular_file(status) && sys::fs::can_write(name)));
  if (Error error = isReplaceable ? writeAtomically(name, contents)
                                  : writeInPlace(name, contents))
    return createFileError(name, std::move(error));
  return Error::success();
}

Error writeJSON(const Twine &path, const json::Value &value) {
  return writeFile(path, formatv("{0:2}\n", value).str());
}

Error createDirectory(const Twine &path) {
  std::error_code error = sys::fs::create_directories(
      path, /*IgnoreExisting=*/true, sys::fs::all_all);
  if (!error && !sys::fs::is_directory(path))
    error = std::make_error_code(std::errc::not_a_directory);
  return error ? createFileError(path, error) : Error::success();
}

Expected<std::vector<std::string>> listDirectory(const Twine &path) {
  std::vector<std::string> names;
  std::error_code error;
  for (sys::fs::directory_iterator entry(path, error), end;
       entry != end && !error; entry.increment(error))
    names.push_back(sys::path::filename(entry->path()).str());
  if (error && error != std::errc::no_such_file_or_directory)
    return createFileError(path, error);
  llvm::sort(names);
  return names;
}

} // namespace bufsmith
