#include "reports/Descriptions.h"
#include "reports/Formats.h"
#include "reports/Markup.h"
#include "reports/templates/Embedded.h"

#include "llvm/Support/FormatVariadic.h"

#include <utility>

using namespace llvm;

namespace bufsmith {

std::string renderJUnit(const CampaignDirectory &campaign) {
  const Summary &summary = campaign.summary;
  auto getCount = [&](VerdictKind kind) {
    return summary.verdicts[std::to_underlying(kind)];
  };
  // The campaign's own test case passes only if the list of findings is
  // complete.
  json::Value error = nullptr;
  json::Value skipped = nullptr;
  if (getCount(VerdictKind::InternalError) > 0)
    error = "bufsmith itself failed on some programs";
  else if (summary.pending > 0)
    skipped = "some failures await reduction";
  else if (getCount(VerdictKind::Ok) + getCount(VerdictKind::Finding) == 0)
    skipped = "no check was conclusive";

  json::Array findings;
  json::Array baselineFindings;
  for (const Finding &finding : campaign.findings)
    (finding.verdict.inBaseline ? baselineFindings : findings)
        .push_back(describeFinding(finding, campaign));
  size_t failureCount = findings.size();
  return fillTemplate(
      embedded::kJUnit,
      json::Object{
          {"campaign", makePrintable(campaign.path)},
          {"tests", std::to_string(failureCount + baselineFindings.size() + 1)},
          {"failures", std::to_string(failureCount)},
          {"errors", error.getAsNull() ? "0" : "1"},
          {"skips",
           std::to_string(baselineFindings.size() + !skipped.getAsNull())},
          {"seconds", formatv("{0:f3}", summary.seconds)},
          {"error", error},
          {"skipped", skipped},
          {"totals", describeTotals(summary)},
          {"findings", std::move(findings)},
          {"shared", std::move(baselineFindings)}});
}

} // namespace bufsmith
