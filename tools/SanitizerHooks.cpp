// Distinguishes bufsmith's errors from MLIR's in a build with sanitizers, which
// detect some of MLIR's too, through the C library and inline functions.

#include "support/Sandbox.h"

#include <csignal>

/// An error inside a pass is a crash of that pass, and needs no report.
static void crashIfInPass() {
  if (bufsmith::CompilerScope::isInPass())
    raise(SIGSEGV);
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

/// The linker's `-u` option names this symbol to pull in this file, because the
/// sanitizer runtimes already define the other symbols.
int bufsmithSanitizerHooks = 0;

void __asan_on_error() { crashIfInPass(); }
void __ubsan_on_report() { crashIfInPass(); }

/// LLVM's allocators poison memory in their headers, and the libraries, which
/// are not instrumented, would not unpoison it. MLIR's verifier may request any
/// amount of memory, which must fail as it does without sanitizers.
const char *__asan_default_options() {
  return "allow_user_poisoning=0:abort_on_error=1:quarantine_size_mb=16:"
         "allocator_may_return_null=1";
}

const char *__ubsan_default_options() {
  return "print_stacktrace=1:abort_on_error=1";
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
