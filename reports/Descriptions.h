// Descriptions of a campaign and its findings that the report formats share.

#ifndef BUFSMITH_REPORTS_DESCRIPTIONS_H
#define BUFSMITH_REPORTS_DESCRIPTIONS_H

#include "reports/store/CampaignDirectory.h"

namespace bufsmith {

/// Returns whether `verdict` reports more allocations or copies than the
/// baseline has. Its listings are then the outputs of the baseline and the
/// target.
bool exceedsBaseline(const Verdict &verdict);

/// Returns whether `verdict` reports that a program and its twin have different
/// allocation counts. Its listings are then the two programs.
bool differsFromTwin(const Verdict &verdict);

/// Returns the diagnostics of `finding`, quoting `program` as the file `name`.
std::string explainFinding(const Finding &finding, llvm::StringRef name,
                           llvm::StringRef program);

/// Returns the repeat rate of `finding`, such as "40%", or null if the finding
/// is not flaky.
llvm::json::Value describeFlakiness(const Finding &finding);

/// Returns the fields of `finding` for a template, as printable text.
llvm::json::Object describeFinding(const Finding &finding,
                                   const CampaignDirectory &campaign);

/// Formats `verdicts`, such as "90 ok, 10 failing".
std::string describeVerdicts(const VerdictCounts &verdicts);

/// Returns a sentence or two on the verdicts and pending failures of `summary`.
std::string describeTotals(const Summary &summary);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_DESCRIPTIONS_H
