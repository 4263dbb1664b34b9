// Expands the RUN lines of a lit test to shell commands.

#ifndef BUFSMITH_IR_LITSCRIPT_H
#define BUFSMITH_IR_LITSCRIPT_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace bufsmith {

/// Replaces `%%`, so that `%` always starts a substitution. A source file
/// contains no null character.
inline constexpr char kEscapedPercent = '\0';

struct ScriptLine {
  /// The line number of the command's first RUN line.
  unsigned lineNumber = 0;
  /// The command, with `DEFINE` and `%if` expanded. Paths remain as `%s`, `%S`
  /// and `%t`, and the substitutions of a lit configuration are not expanded.
  std::string text;
};

/// Returns the commands of the RUN lines in `source`. Every feature that an
/// `%if` tests is available if `hasFeatures`, and none otherwise. Errors start
/// with `path` and the line number.
llvm::Expected<std::vector<ScriptLine>>
parseLitScript(llvm::StringRef path, llvm::StringRef source, bool hasFeatures);

llvm::Error createRunLineError(llvm::StringRef path, unsigned lineNumber,
                               const llvm::Twine &cause);

} // namespace bufsmith

#endif // BUFSMITH_IR_LITSCRIPT_H
