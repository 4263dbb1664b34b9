// Renders a finding as a draft for llvm-project's issue tracker.

#ifndef BUFSMITH_REPORTS_ISSUE_H
#define BUFSMITH_REPORTS_ISSUE_H

#include "oracles/Check.h"
#include "reports/StockTools.h"
#include "reports/store/Records.h"

namespace bufsmith {

/// A known issue whose cause is the same as a finding's, or similar.
struct RelatedIssue {
  /// The path of its corpus case, or the ID of its finding.
  std::string name;
  std::vector<std::string> upstreamLinks;
  bool hasSameCause = false;
};

/// Returns `finding`, of the campaign with `summary`, as Markdown.
/// `checkContext` must have no plugins, so that it accepts the same dialects
/// and passes as `tools`.
std::string renderIssue(const Finding &finding, const Summary &summary,
                        llvm::ArrayRef<RelatedIssue> relatedIssues,
                        CheckContext &checkContext, const StockTools &tools);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_ISSUE_H
