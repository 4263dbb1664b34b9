// The triage of a campaign's pending failure, in a sandbox of its own.

#ifndef BUFSMITH_FUZZ_PENDINGTRIAGE_H
#define BUFSMITH_FUZZ_PENDINGTRIAGE_H

#include "reports/store/CampaignDirectory.h"
#include "triage/CauseMatcher.h"
#include "triage/FreshProcessRunner.h"

namespace bufsmith {

/// How far the triage of a pending failure has come.
struct TriageResult {
  enum Status : uint8_t {
    /// The program could not be checked again, so it must stay pending.
    NotRerun,
    /// It was checked again, and did not fail.
    NotRepeated,
    /// It failed again. `finding` is the best form so far.
    Confirmed,
  };

  Status status = NotRerun;
  Finding finding;

  static void visitFields(auto &self, auto &visit) {
    visit("status", self.status);
    visit("finding", self.finding);
    visit("original", self.finding.original);
    visit("reduced", self.finding.reduced);
  }
};

/// Runs in a sandbox, and sends each intermediate result.
/// Reductions end at `deadline`.
void triagePending(CheckContext &checkContext,
                   const CampaignDirectory &directory,
                   const CauseMatcher &causes, const CheckCommand &check,
                   const std::string &key, Deadline deadline,
                   SendMessage<TriageResult> sendResult);

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_PENDINGTRIAGE_H
