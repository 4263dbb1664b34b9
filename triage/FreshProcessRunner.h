// Checks in a new process. Forks share their parent's heap and addresses, on
// which a use of freed or uninitialised memory in the compiler depends.

#ifndef BUFSMITH_TRIAGE_FRESHPROCESSRUNNER_H
#define BUFSMITH_TRIAGE_FRESHPROCESSRUNNER_H

#include "oracles/Verdict.h"
#include "support/Sandbox.h"

namespace bufsmith {

/// The words that start `bufsmith check` on this target.
using CheckCommand = std::vector<std::string>;

/// Runs `words` with the path of a file that holds `text` as one more word.
/// The length of that path, which shapes the heap, differs with `variant`.
ProcessResult runOnText(llvm::ArrayRef<std::string> words, llvm::StringRef text,
                        int variant = 0);

/// The verdict of `check` on the text of one case.
Verdict checkInNewProcess(CheckCommand check, llvm::StringRef text,
                          int variant = 0);

/// Whether new processes confirm that the target is worse than the baseline on
/// the test case in `text`. A pass that reads uninitialized memory may fail in
/// one process and never in another, so repeats within one prove nothing.
/// Returns nothing if the runs neither confirm it nor pass.
std::optional<bool> confirmRegression(const CheckCommand &check,
                                      llvm::StringRef text);

/// The same command with `timeout`, by default one that shows a known hang
/// again cheaply.
CheckCommand withShortTimeout(CheckCommand check,
                              Seconds timeout = Seconds(0.03));

/// The same command with an allocator that overwrites freed and new memory.
CheckCommand withPoisonedHeap(CheckCommand check);

/// A pass that uses freed memory crashes on one heap and makes wrong code on
/// another. Given a crash on the one program in `text`, this tries a
/// heap that reuses memory otherwise, and returns the worse verdict.
Verdict recheckCrashOnOtherHeap(CheckCommand check, llvm::StringRef text,
                                Verdict crash);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_FRESHPROCESSRUNNER_H
