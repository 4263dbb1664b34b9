#include "bench/StockProcedure.h"
#include "reports/Formats.h"
#include "reports/Issue.h"
#include "support/Files.h"
#include "tools/CampaignInputs.h"
#include "tools/Commands.h"
#include "tools/corpus/CauseRelation.h"
#include "tools/corpus/UpstreamLinks.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace bufsmith {

/// Returns the issues among `knownCases` whose cause is that of `finding`, or
/// similar.
static Expected<std::vector<RelatedIssue>>
findRelatedIssues(const Finding &finding, ArrayRef<KnownTestCase> knownCases) {
  std::vector<RelatedIssue> issues;
  for (const KnownTestCase &known : knownCases) {
    CauseRelation relation = compareCauses(finding, known);
    if (relation == CauseRelation::Unrelated)
      continue;
    // A file with several pipelines gives consecutive cases of one name.
    if (issues.empty() || issues.back().name != known.name)
      issues.push_back({known.name});
    issues.back().hasSameCause |= relation == CauseRelation::Same;
    // The name of a campaign's finding is its ID, and it has no links.
    if (!sys::fs::is_regular_file(known.name))
      continue;
    Expected<std::string> text = readFile(known.name);
    if (Error error = text ? readUpstreamLinks(known.name, *text)
                                 .moveInto(issues.back().upstreamLinks)
                           : text.takeError())
      return error;
  }
  return issues;
}

/// Writes an issue draft for each finding to `ID.md` in the directory `output`,
/// or all of them to standard output if `output` is "-".
static Error writeIssues(const CampaignDirectory &campaign, Session &session,
                         const StringList &knownPaths,
                         const std::string &output) {
  Expected<std::vector<KnownTestCase>> knownCases =
      readKnownTestCases(session, knownPaths);
  if (!knownCases)
    return createStringError("--known: " + toString(knownCases.takeError()));
  StockTools tools(session.describeConfiguration({}).target,
                   sys::path::parent_path(getStockToolPath("mlir-opt")));
  bool writesFiles = output != "-";
  if (Error error = writesFiles ? createDirectory(output) : Error::success())
    return error;
  ListSeparator separator("\n---\n\n");
  for (const Finding &finding : campaign.findings) {
    Expected<std::vector<RelatedIssue>> relatedIssues =
        findRelatedIssues(finding, *knownCases);
    if (!relatedIssues)
      return relatedIssues.takeError();
    std::string issue = renderIssue(finding, campaign.summary, *relatedIssues,
                                    session.getCheckContext(), tools);
    if (Error error =
            writesFiles ? writeFile(output + "/" + finding.id + ".md", issue)
                        : writeFile(output, StringRef(separator).str() + issue))
      return error;
  }
  if (campaign.findings.empty())
    errs() << "The campaign has no findings, so there are no drafts.\n";
  return Error::success();
}

ExitStatus runReportCommand(const StringList &arguments) {
  CommandLine commandLine(
      "report DIR [OPTIONS]",
      "Renders a campaign as a web page, as JUnit XML, or as an "
      "issue draft per finding.",
      "report campaign -o report.html");
  StringList paths;
  StringList knownPaths;
  std::optional<std::string> requestedFormat;
  std::string output = "-";
  Session session;
  commandLine.addOperands(paths, 1, 1);
  commandLine.addOption(
      "format", "FORMAT", requestedFormat,
      "html, junit or markdown (default: junit for a .xml file, or else html)");
  commandLine.addOption(
      "output,o", "PATH", output,
      "The file to write, or for markdown the directory (default: "
      "standard output)");
  commandLine.addOption(
      "known", "DIR", knownPaths,
      "A corpus or an earlier campaign, whose related issues each draft lists");
  session.addOptOptions(commandLine);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, arguments))
    return *status;
  std::string format =
      requestedFormat.value_or(output.ends_with(".xml") ? "junit" : "html");
  if (!is_contained({"html", "junit", "markdown"}, format))
    return reportError("--format: '" + format +
                       "' is not html, junit or markdown");
  if (!knownPaths.empty() && format != "markdown")
    return reportError("option '--known' needs '--format markdown'");

  ExitStatus status = kDone;
  Expected<CampaignDirectory> campaign =
      CampaignDirectory::open(paths.front(), [&](Error error) {
        status = reportError(std::move(error));
      });
  if (!campaign)
    return reportError(campaign.takeError());
  // Detect truncation without parsing, which may need a plugin.
  for (const Finding &finding : campaign->findings)
    if (!StringRef(finding.reduced).rtrim().ends_with("}"))
      status = reportError(campaign->getFindingPath(finding.id) +
                           "/reduced.mlir: it is cut short, or is no program");
  sortBySeverity(campaign->findings);
  Error error =
      format == "markdown"
          ? writeIssues(*campaign, session, knownPaths, output)
          : writeFile(output, format == "html" ? renderHTML(*campaign)
                                               : renderJUnit(*campaign));
  return error ? reportError(std::move(error)) : status;
}

} // namespace bufsmith
