// Prints a campaign's progress, findings and summary for a terminal.

#ifndef BUFSMITH_REPORTS_TERMINAL_H
#define BUFSMITH_REPORTS_TERMINAL_H

#include "reports/store/CampaignDirectory.h"

namespace bufsmith {

/// The progress of a campaign. On a terminal it is one line that is redrawn; on
/// another stream a new line is printed periodically.
class StatusLine {
public:
  explicit StatusLine(llvm::raw_ostream &os) : os(os) {}
  StatusLine(const StatusLine &) = delete;
  StatusLine &operator=(const StatusLine &) = delete;
  ~StatusLine();

  void update(const CampaignDirectory &directory);

private:
  llvm::raw_ostream &os;
  std::optional<double> lastUpdateSeconds;
};

/// Prints a table of the findings in `directory`, most severe first.
void printFindings(llvm::raw_ostream &os, const CampaignDirectory &directory);

/// Prints the counts and times in `summary`.
void printSummary(llvm::raw_ostream &os, const Summary &summary);

/// Prints how the outputs related to the baseline's, if the campaign has one.
void printBaselineComparison(llvm::raw_ostream &os,
                             const CampaignDirectory &directory);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_TERMINAL_H
