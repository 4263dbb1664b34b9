// Merges campaigns. Merging is commutative and idempotent.

#ifndef BUFSMITH_REPORTS_STORE_MERGE_H
#define BUFSMITH_REPORTS_STORE_MERGE_H

#include "reports/store/CampaignDirectory.h"

namespace bufsmith {

/// The maximum number of programs in the seed pool for each reason to keep one.
constexpr size_t kMaxSeedsPerReason = 2048;

/// Adds the findings, counts, pending failures, seed pool and coverage of
/// `from` to `into`.
llvm::Error mergeCampaign(CampaignDirectory &into, CampaignDirectory &from);

/// Records the current counts of `directory` as a finished part, and assigns it
/// a new ID. Copies of one directory that then do different work can still be
/// merged.
void startNewPart(CampaignDirectory &directory);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_STORE_MERGE_H
