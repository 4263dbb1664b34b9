#include "reports/store/Merge.h"
#include "reports/Terminal.h"
#include "tools/Commands.h"
#include "tools/ExitStatus.h"

using namespace llvm;

namespace bufsmith {

ExitStatus runMergeCommand(const StringList &arguments) {
  CommandLine commandLine(
      "merge DIR... --out DIR",
      "Joins the findings, counts, kept programs and coverage of "
      "campaigns. Any order gives the same, and so does a repeat.",
      "merge shard-0 shard-1 --out all");
  StringList paths;
  std::optional<std::string> outputDirectory;
  commandLine.addOperands(paths, 1);
  commandLine.addOption("out", "DIR", outputDirectory,
                        "A new campaign directory, or one to add to");
  if (std::optional<ExitStatus> status = commandLine.parse(arguments))
    return *status;
  if (!outputDirectory)
    return reportError("option '--out' is required");

  std::optional<CampaignDirectory> into;
  ExitStatus status = kDone;
  for (const std::string &path : paths) {
    Expected<CampaignDirectory> from = CampaignDirectory::open(path);
    // Create the output directory only when there is a campaign to merge.
    if (from && !into)
      if (Error error =
              CampaignDirectory::acquire(*outputDirectory).moveInto(into))
        return reportError(std::move(error));
    if (Error error = from ? mergeCampaign(*into, *from) : from.takeError())
      status = reportError(std::move(error));
  }
  if (!into)
    return status;
  printFindings(outs(), *into);
  printSummary(outs(), into->summary);
  return status;
}

} // namespace bufsmith
