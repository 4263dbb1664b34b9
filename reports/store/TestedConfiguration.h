// The record of what a campaign tested: the compilers, options and date of a
// run.

#ifndef BUFSMITH_REPORTS_STORE_TESTEDCONFIGURATION_H
#define BUFSMITH_REPORTS_STORE_TESTEDCONFIGURATION_H

#include "support/JSONFields.h"

namespace bufsmith {

/// One compiler: an external tool, or the linked MLIR.
struct CompilerIdentity {
  /// The program as the user named it; empty for the linked MLIR.
  std::string program;
  /// The absolute path of `program`. Symbolic links are not resolved, so that a
  /// link to the latest build keeps its identity.
  std::string path;
  /// The arguments of `program`, and the `--deallocator` options.
  std::vector<std::string> arguments;
  /// Plugins are not part of the command: if one is missing, its passes are
  /// rejected, so no failure is lost.
  std::vector<std::string> plugins;
  std::string version;
  /// The ELF build ID; empty if there is none, as for a script.
  std::string buildId;

  /// Returns whether `other` is the same command, which may have been rebuilt.
  bool hasSameCommand(const CompilerIdentity &other) const;
  /// Formats the command for messages.
  std::string str() const;
  auto operator<=>(const CompilerIdentity &) const = default;

  static void visitFields(auto &self, auto &visit) {
    visit("program", self.program);
    visit("path", self.path);
    visit("arguments", self.arguments);
    visit("plugins", self.plugins);
    visit("version", self.version);
    visit("build_id", self.buildId);
  }
};

/// Returns the identity of `program`, or of the linked MLIR if `program` is
/// `std::nullopt`.
CompilerIdentity identifyCompiler(const std::optional<std::string> &program,
                                  llvm::ArrayRef<std::string> arguments);

struct TestedConfiguration {
  /// The date of the latest run with this configuration, in UTC and ISO 8601.
  std::string date;
  std::string bufsmithVersion;
  CompilerIdentity target;
  std::optional<CompilerIdentity> baseline;
  /// The arguments of the bufsmith command.
  std::vector<std::string> options;

  auto operator<=>(const TestedConfiguration &) const = default;

  static void visitFields(auto &self, auto &visit) {
    visit("date", self.date);
    visit("bufsmith_version", self.bufsmithVersion);
    visit("target", self.target);
    visit("baseline", self.baseline);
    visit("options", self.options);
  }
};

/// Returns a configuration with the current date, bufsmith's version and
/// `options`.
TestedConfiguration makeConfiguration(std::vector<std::string> options);

/// Adds `configuration` to `history`, which is sorted by date. Entries that
/// differ only in their date are kept once, with the later date.
void addConfiguration(std::vector<TestedConfiguration> &history,
                      TestedConfiguration configuration);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_STORE_TESTEDCONFIGURATION_H
