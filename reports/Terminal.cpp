#include "reports/Terminal.h"

#include "reports/Descriptions.h"
#include "support/Files.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace bufsmith {

constexpr StringLiteral kClearLine = "\r\033[K";

StatusLine::~StatusLine() {
  if (os.is_displayed())
    os << kClearLine;
}

void StatusLine::update(const CampaignDirectory &directory) {
  const Summary &summary = directory.summary;
  if (!lastUpdateSeconds)
    lastUpdateSeconds = summary.seconds;
  // Without a terminal the interval grows, so that a long job's log stays
  // short.
  double interval =
      os.is_displayed() ? 0.2 : std::clamp(summary.seconds / 4, 10.0, 600.0);
  if (summary.seconds - *lastUpdateSeconds < interval)
    return;
  lastUpdateSeconds = summary.seconds;
  auto seconds = static_cast<int64_t>(summary.seconds);
  std::string line = formatv(
      "{0}:{1:d2}:{2:d2}  {3:n} checks  {4:f0}/s  {5} findings  {6} pending",
      seconds / 3600, seconds / 60 % 60, seconds % 60, summary.checks,
      static_cast<double>(summary.checks) / summary.seconds,
      directory.findings.size(), summary.pending);
  os << (os.is_displayed() ? kClearLine.str() + line : line + "\n");
}

void printFindings(raw_ostream &os, const CampaignDirectory &directory) {
  constexpr const char *kRowFormat = "{0,-24}{1,8}{2,5}  {3}\n";
  std::vector<Finding> findings = directory.findings;
  sortBySeverity(findings);
  if (!findings.empty())
    os << formatv(kRowFormat, "finding", "hits", "ops", "cause");
  for (const Finding &finding : findings) {
    // The finding's ID already has the failure kind.
    std::string cause = finding.verdict.pass + ": " + finding.title;
    if (finding.isFlaky())
      cause += formatv(" (flaky: {0:f0}%)", 100 * finding.repeatRate).str();
    os << formatv(kRowFormat, finding.id, finding.hits, finding.reducedOps,
                  cause);
  }
  os << formatv("{0}{1} finding{2} in {3}\n", findings.empty() ? "" : "\n",
                findings.size(), findings.size() == 1 ? "" : "s",
                directory.getFindingPath(""));
}

void printSummary(raw_ostream &os, const Summary &summary) {
  os << formatv("{0:n} checks in {1:f0} s", summary.checks, summary.seconds);
  if (summary.checks > 0)
    os << ": " << describeVerdicts(summary.verdicts);
  os << '\n';
  if (summary.cpuSeconds > 0)
    os << formatv(
        "{0:f0} CPU-seconds: {1:f0}% in the passes, {2:f0}% in triage\n",
        summary.cpuSeconds, 100 * summary.passCpuSeconds / summary.cpuSeconds,
        100 * summary.triageCpuSeconds / summary.cpuSeconds);
  if (summary.blocksTotal > 0)
    os << formatv("{0:n} of {1:n} blocks of bufferization code reached\n",
                  summary.blocksHit, summary.blocksTotal);
  if (!summary.known.empty())
    os << formatv("{0:f0} hits of {1} known issue{2}\n",
                  sum_of(make_second_range(summary.known), 0.0),
                  summary.known.size(), summary.known.size() == 1 ? "" : "s");
  if (summary.pending > 0)
    os << summary.pending
       << " failures await reduction; run the same command again to go on\n";
}

void printBaselineComparison(raw_ostream &os,
                             const CampaignDirectory &directory) {
  const Summary &summary = directory.summary;
  NamedCounts counts = summary.baseline;
  if (counts.empty() || summary.checks == 0)
    return;
  os << formatv(
      "Against the baseline: {0:f0} outputs differed, {1:f0} worse and "
      "{2:f0} better; {3:f0} failures are in both builds\n",
      counts["differed"], counts["worse"], counts["better"], counts["shared"]);
  if (counts["differed"] == 0 && summary.pending == 0 &&
      directory.findings.empty())
    os << "No output differed from the baseline's, so the change was not "
          "exercised\n";
  for (const std::string &name :
       expectedToOptional(listDirectory(directory.getImprovementsPath()))
           .value_or(std::vector<std::string>()))
    os << formatv("Better: {0}/{1}\n", directory.getImprovementsPath(), name);
}

} // namespace bufsmith
