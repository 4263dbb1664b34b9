// Splits a shell command line into simple commands. It executes nothing.

#ifndef BUFSMITH_IR_SHELLPARSER_H
#define BUFSMITH_IR_SHELLPARSER_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace bufsmith {

struct ShellCommand {
  /// The program and its arguments, unquoted and without redirections.
  std::vector<std::string> words;
  /// The targets of `<` and `>`, or empty.
  std::string inputPath;
  std::string outputPath;
  /// Set if standard input is the output of the previous command.
  bool readsPipe = false;
  /// Set if a word has a `$` or a backquote that a shell would expand.
  bool hasExpansion = false;
};

llvm::Expected<std::vector<ShellCommand>>
parseShellCommands(llvm::StringRef text);

} // namespace bufsmith

#endif // BUFSMITH_IR_SHELLPARSER_H
