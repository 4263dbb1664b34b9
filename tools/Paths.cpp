#include "tools/Paths.h"

#include "llvm/Support/FileSystem.h"

#include <deque>
#include <set>

using namespace llvm;

namespace bufsmith {

/// Appends the files below `root` to `files`, and returns an error for each
/// entry that may contain programs and cannot be read.
static Error collectFiles(const std::string &root, bool everyFile,
                          StringList &files) {
  Error errors = Error::success();
  auto addError = [&](const Twine &path, const Twine &cause) {
    errors =
        joinErrors(std::move(errors), createStringError(path + ": " + cause));
  };
  std::set<sys::fs::UniqueID> visited;
  // Symbolic links come last, so that a directory is listed by its own path.
  std::deque<std::string> directories{root};
  while (!directories.empty()) {
    std::string directory = std::move(directories.front());
    directories.pop_front();
    sys::fs::UniqueID id;
    if (!sys::fs::getUniqueID(directory, id) && !visited.insert(id).second)
      continue;
    StringList paths;
    std::error_code error;
    for (sys::fs::directory_iterator entry(directory, error), end;
         entry != end && !error; entry.increment(error))
      paths.push_back(entry->path());
    if (error)
      addError(directory, error.message());
    llvm::sort(paths);
    for (const std::string &path : paths) {
      sys::fs::file_status status;
      // A dangling link may refer to a directory, so report it whatever its
      // name.
      if (std::error_code cause = sys::fs::status(path, status))
        addError(path, cause.message());
      else if (sys::fs::is_directory(status))
        directories.insert(sys::fs::is_symlink_file(path) ? directories.end()
                                                          : directories.begin(),
                           path);
      else if (!everyFile && !path.ends_with(".mlir") &&
               !path.ends_with(".mlirbc"))
        continue;
      else if (sys::fs::is_regular_file(status))
        files.push_back(path);
      else
        addError(path, "not a regular file");
    }
  }
  return errors;
}

/// Appends the readable files at or below `path` to `files`, even if it returns
/// errors.
static Error expandPath(const std::string &path, bool everyFile,
                        StringList &files) {
  if (!sys::fs::is_directory(path)) {
    files.push_back(path);
    return Error::success();
  }
  StringList directoryFiles;
  Error errors = collectFiles(path, everyFile, directoryFiles);
  if (!errors && directoryFiles.empty())
    return createStringError(path + ": the directory holds no programs");
  llvm::sort(directoryFiles);
  append_range(files, directoryFiles);
  return errors;
}

Expected<StringList> findPrograms(const std::string &path) {
  if (!sys::fs::is_directory(path))
    return StringList{path};
  StringList files;
  if (Error error = collectFiles(path, /*everyFile=*/false, files))
    return error;
  llvm::sort(files);
  return files;
}

Expected<StringList> expandDirectories(const StringList &paths,
                                       bool everyFile) {
  StringList files;
  for (const std::string &path : paths)
    if (Error error = expandPath(path, everyFile, files))
      return error;
  return files;
}

StringList expandDirectories(const StringList &paths, ExitStatus &status,
                             bool everyFile) {
  StringList files;
  for (const std::string &path : paths)
    handleAllErrors(
        expandPath(path, everyFile, files), [&](const ErrorInfoBase &error) {
          status = combineExitStatuses(status, reportError(error.message()));
        });
  return files;
}

} // namespace bufsmith
