// Parses the options of one command. Confines Boost, which throws, to one
// source file.

#ifndef BUFSMITH_TOOLS_COMMANDLINE_H
#define BUFSMITH_TOOLS_COMMANDLINE_H

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace bufsmith {

using StringList = std::vector<std::string>;

enum ExitStatus : uint8_t {
  kDone = 0,
  kFinding = 1,
  kBadInput = 2,
  kInconclusive = 3,
};

class CommandLine {
public:
  /// `usage` and `example` follow the word `bufsmith`.
  CommandLine(std::string usage, std::string summary, std::string example);
  ~CommandLine();

  /// `name` is `long` or `long,s`. The initial `value` is the default.
  void addFlag(const char *name, bool &value, const char *help);
  /// `T` is a string, `StringList`, `uint64_t` or a duration, or a
  /// `std::optional` of one of these.
  template <typename T>
  void addOption(const char *name, const char *placeholder, T &value,
                 const char *help);
  /// Stores the positional arguments in `values`. A negative `maxOperands`
  /// means no limit.
  void addOperands(StringList &values, int minOperands, int maxOperands = -1);

  /// Parses `arguments`. Returns the exit status if it printed the help or an
  /// error, or `std::nullopt` if the command should run.
  std::optional<ExitStatus> parse(const StringList &arguments);

private:
  struct Parser;
  std::unique_ptr<Parser> parser;
};

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_COMMANDLINE_H
