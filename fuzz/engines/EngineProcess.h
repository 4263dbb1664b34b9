// One process of libFuzzer or afl-fuzz, which a campaign runs.

#ifndef BUFSMITH_FUZZ_ENGINES_ENGINEPROCESS_H
#define BUFSMITH_FUZZ_ENGINES_ENGINEPROCESS_H

#include "fuzz/engines/EngineConnection.h"
#include "support/ChildProcess.h"

namespace bufsmith {

enum class Engine : uint8_t { Builtin, LibFuzzer, AFL };

class EngineProcess {
public:
  /// Starts `engine` with `seeds`. The engine keeps its files below
  /// `campaignDirectory`, and resumes from them. `index` distinguishes the
  /// processes that share the directory.
  static llvm::Expected<std::unique_ptr<EngineProcess>>
  start(Engine engine, llvm::StringRef campaignDirectory, size_t index,
        uint64_t seed, llvm::ArrayRef<std::string> seeds);
  EngineProcess(const EngineProcess &) = delete;
  EngineProcess &operator=(const EngineProcess &) = delete;
  ~EngineProcess() { stop(); }

  bool hasEnded() const { return !process || process->hasEnded(); }
  /// Stops the process, and returns the CPU time that it used.
  Seconds stop();
  /// Returns the tail of the process's output, and empties the log if it is
  /// long.
  std::string takeLog() const;

  std::optional<EngineConnection> link;
  const std::chrono::steady_clock::time_point startTime =
      std::chrono::steady_clock::now();

private:
  EngineProcess() = default;

  std::unique_ptr<ChildProcess> process;
  std::string logPath;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_ENGINES_ENGINEPROCESS_H
