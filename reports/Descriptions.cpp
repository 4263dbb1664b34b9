#include "reports/Descriptions.h"

#include "reports/Diagnostics.h"
#include "reports/Markup.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace bufsmith {

bool exceedsBaseline(const Verdict &verdict) {
  return verdict.countReference == CountReference::Baseline;
}

bool differsFromTwin(const Verdict &verdict) {
  return verdict.countReference == CountReference::Twin;
}

std::string explainFinding(const Finding &finding, StringRef name,
                           StringRef program) {
  std::string text;
  raw_string_ostream os(text);
  printDiagnostics(os, finding.verdict, name, program);
  return makePrintable(text);
}

json::Value describeFlakiness(const Finding &finding) {
  if (!finding.isFlaky())
    return nullptr;
  return formatv("{0:P0}", finding.repeatRate);
}

json::Object describeFinding(const Finding &finding,
                             const CampaignDirectory &campaign) {
  const Verdict &verdict = finding.verdict;
  std::string file = campaign.getFindingPath(finding.id) + "/reduced.mlir";
  if (file.starts_with('-'))
    file.insert(0, "./");
  return json::Object{
      {"id", finding.id},
      {"kind", getName(verdict.kind)},
      {"pass", makePrintable(verdict.pass)},
      {"message", makePrintable(verdict.message)},
      {"title", makePrintable(finding.title)},
      {"pipeline", makePrintable(finding.pipeline)},
      {"hits", std::to_string(finding.hits)},
      {"flaky", describeFlakiness(finding)},
      {"file", makePrintable(file)},
      {"program", makePrintable(finding.reduced)},
      {"explanation", explainFinding(finding, "reduced.mlir", finding.reduced)},
      {"command", "bufsmith check " + quoteShellWord(file)}};
}

std::string describeVerdicts(const VerdictCounts &verdicts) {
  std::vector<std::string> counts;
  for (auto [index, count] : enumerate(verdicts))
    if (auto kind = static_cast<VerdictKind>(index); count > 0)
      counts.push_back(
          formatv("{0:N} {1}", count,
                  kind == VerdictKind::Finding ? "failing" : getName(kind)));
  return join(counts, ", ");
}

std::string describeTotals(const Summary &summary) {
  std::string counts = describeVerdicts(summary.verdicts);
  std::string text = counts.empty() ? "Nothing has been checked."
                                    : "Verdicts: " + counts + ".";
  if (summary.pending > 0)
    text += formatv(" Failures that await reduction, and are not listed: {0}.",
                    summary.pending);
  return text;
}

} // namespace bufsmith
