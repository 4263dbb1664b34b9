// Reads the programs that `--seeds` and `--known` name.

#ifndef BUFSMITH_TOOLS_CAMPAIGNINPUTS_H
#define BUFSMITH_TOOLS_CAMPAIGNINPUTS_H

#include "tools/Session.h"
#include "triage/KnownIssues.h"

namespace bufsmith {

/// Returns the text of each program in `paths` that can be mutated, and prints
/// a warning for each other program.
llvm::Expected<StringList> readSeeds(Session &session,
                                     TestCaseGenerator &generator,
                                     const StringList &paths);

void addKnownOption(CommandLine &commandLine, StringList &paths);
/// Returns the known failures in `paths`. Each path is a campaign, a corpus or
/// one file.
llvm::Expected<std::vector<KnownTestCase>>
readKnownTestCases(Session &session, const StringList &paths);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CAMPAIGNINPUTS_H
