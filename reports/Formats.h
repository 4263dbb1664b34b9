// The formats of `bufsmith report`. Findings appear in the campaign's order.

#ifndef BUFSMITH_REPORTS_FORMATS_H
#define BUFSMITH_REPORTS_FORMATS_H

#include "reports/store/CampaignDirectory.h"

namespace bufsmith {

/// Returns a self-contained HTML page for `campaign`.
std::string renderHTML(const CampaignDirectory &campaign);

/// Returns JUnit XML with one test case for `campaign` and a failed one for
/// each finding.
std::string renderJUnit(const CampaignDirectory &campaign);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_FORMATS_H
