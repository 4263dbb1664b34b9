#include "triage/Triage.h"
#include "reports/Terminal.h"
#include "tools/Commands.h"
#include "tools/Session.h"
#include "triage/KnownIssues.h"

#include <utility>

using namespace llvm;

namespace bufsmith {

/// Checks `program` and stores its finding in `directory`. Returns the
/// finding's ID, or a description of the verdict if `program` does not fail.
static Expected<std::string> triageTestCase(Session &session,
                                            const TestCase &program,
                                            CampaignDirectory &directory) {
  Verdict verdict = confirmFailure(session.getCheckContext(), program);
  Summary &summary = directory.summary;
  ++summary.programs;
  ++summary.checks;
  ++summary.verdicts[std::to_underlying(verdict.verdictKind)];
  summary.ops += countOps(*program.module);
  if (!verdict.isFinding())
    return (getName(verdict.verdictKind) +
            (verdict.message.empty() ? "" : ": ") + verdict.message)
        .str();
  CauseMatcher causes;
  for (const Finding &stored : directory.findings)
    causes.addFinding(stored);
  // Each file is reduced, because its symptom alone may have several causes.
  Finding finding =
      triageFailure(session.getCheckContext(), program, verdict, causes,
                    session.getCheckCommand(), /*skipsAttribution=*/true);
  std::string id = finding.id;
  if (Finding *stored = directory.findFinding(id))
    ++stored->hits;
  else if (Error error = directory.addFinding(std::move(finding)).takeError())
    return error;
  return id;
}

ExitStatus runTriageCommand(const StringList &arguments) {
  CommandLine commandLine(
      "triage FILE|DIR... --out DIR [OPTIONS]",
      "Checks, reduces, groups and stores failing programs. Every "
      "file in a directory is read, whatever its name.",
      "triage crashes/ --out findings");
  StringList paths;
  std::optional<std::string> outputDirectory;
  Session session;
  commandLine.addOperands(paths, 1);
  commandLine.addOption("out", "DIR", outputDirectory,
                        "The campaign directory to store findings in");
  session.addSeedOption(commandLine, "Make up missing arguments from this");
  session.addTargetOptions(commandLine);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, arguments))
    return *status;
  if (!outputDirectory)
    return reportError("option '--out' is required");
  ExitStatus status = kDone;
  StringList files = expandDirectories(paths, status, /*everyFile=*/true);
  if (files.empty())
    return status;
  Expected<CampaignDirectory> directory =
      CampaignDirectory::acquire(*outputDirectory);
  if (!directory)
    return reportError(directory.takeError());
  if (Error error = directory->recordConfiguration(
          session.describeConfiguration(arguments)))
    return reportError(std::move(error));
  if (Error error = replayFindingsWithoutCause(session.getCheckContext(),
                                               directory->findings, 1))
    return reportError(std::move(error));

  for (const std::string &name : files)
    for (const Chunk &chunk : session.readTestCases(name).chunks) {
      if (!chunk.program) {
        status = reportError(chunk.error);
        continue;
      }
      Expected<std::string> outcome =
          triageTestCase(session, *chunk.program, *directory);
      if (Error error = outcome ? directory->save() : outcome.takeError())
        return reportError(std::move(error));
      errs() << name << ':' << chunk.line << ": " << *outcome << '\n';
    }
  printFindings(outs(), *directory);
  return status;
}

} // namespace bufsmith
