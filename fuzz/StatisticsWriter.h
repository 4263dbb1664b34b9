// Updates a campaign's summary, and saves its directory periodically.

#ifndef BUFSMITH_FUZZ_STATISTICSWRITER_H
#define BUFSMITH_FUZZ_STATISTICSWRITER_H

#include "fuzz/Worker.h"
#include "reports/store/CampaignDirectory.h"

namespace bufsmith {

class StatisticsWriter {
public:
  StatisticsWriter(CampaignDirectory &directory, SharedCounters &counters,
                   const CoverageFeedback &feedback)
      : directory(directory), counters(counters), feedback(feedback) {}

  /// Returns the time since this run started.
  Seconds getElapsedTime() const { return Clock::now() - startTime; }

  void addWorker(const ProcessResult &exit);
  void addTriage(const ProcessResult &exit);
  /// Adds the CPU time of a process other than a worker or triage.
  void addCpuTime(Seconds time) {
    directory.summary.cpuSeconds += time.count();
  }

  /// Moves the workers' counts into the summary.
  void updateSummary();
  /// Saves the directory if `isLast`, or else only so often that the cost is
  /// negligible.
  llvm::Error saveIfDue(bool isLast);

private:
  using Clock = std::chrono::steady_clock;

  CampaignDirectory &directory;
  SharedCounters &counters;
  const CoverageFeedback &feedback;
  const Clock::time_point startTime = Clock::now();
  Seconds countedTime{0};
  Seconds countedCpu = getThreadCpuTime();
  Seconds nextSave{0};
  Seconds nextCoverageSave{10};
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_STATISTICSWRITER_H
