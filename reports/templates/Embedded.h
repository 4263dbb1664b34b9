// The report templates and Chart.js, embedded at build time.

#ifndef BUFSMITH_REPORTS_TEMPLATES_EMBEDDED_H
#define BUFSMITH_REPORTS_TEMPLATES_EMBEDDED_H

namespace bufsmith::embedded {

extern const char *const kIssue;
extern const char *const kJUnit;
extern const char *const kPage;
extern const char *const kPageScript;
extern const char *const kPageStyle;
/// Empty if the build did not find Chart.js.
extern const char *const kChartLibrary;

} // namespace bufsmith::embedded

#endif // BUFSMITH_REPORTS_TEMPLATES_EMBEDDED_H
