#include "fuzz/StatisticsWriter.h"

using namespace llvm;

namespace bufsmith {

constexpr Seconds kSaveInterval{2};
constexpr Seconds kCoverageSaveInterval{30};
constexpr double kMaxSavingShare = 0.005;
constexpr double kSampleSpacing = 0.02;

void StatisticsWriter::addWorker(const ProcessResult &exit) {
  addCpuTime(exit.cpuTime);
  directory.summary.passCpuSeconds += exit.compilerTime.count();
  // The time of passes in another process is not part of the worker's own time.
  directory.summary.otherCpuSeconds["interpreting"] -=
      (exit.compilerTime - exit.delegatedTime).count();
}

void StatisticsWriter::addTriage(const ProcessResult &exit) {
  addCpuTime(exit.cpuTime);
  directory.summary.triageCpuSeconds += exit.cpuTime.count();
}

void StatisticsWriter::updateSummary() {
  Summary &summary = directory.summary;
  for (auto [count, added] : zip(summary.verdicts, counters.verdicts))
    count += added.exchange(0);
  summary.checks = summary.programs = sum_of(summary.verdicts);
  summary.nextCase = std::min(counters.nextCase.load(), counters.endCase);
  summary.ops += counters.ops.exchange(0);
  Seconds now = getElapsedTime();
  summary.seconds += (now - std::exchange(countedTime, now)).count();
  Seconds cpuTime = getThreadCpuTime();
  addCpuTime(cpuTime - std::exchange(countedCpu, cpuTime));

  for (auto [source, added] : zip(getSourceTable(), counters.sources))
    for (auto [name, count] : {std::pair{"checks", &added.checks},
                               {"discarded", &added.discarded},
                               {"cpu_seconds", &added.cpuSeconds},
                               {"new_blocks", &added.newBlocks},
                               {"differences", &added.differences},
                               {"new_features", &added.newFeatures}})
      if (*count > 0)
        summary.sources[source.name][name] += count->exchange(0);
  if (summary.hasBaseline) {
    summary.baseline["differed"] += counters.differenceCount.exchange(0);
    summary.baseline["better"] += counters.improvementCount.exchange(0);
    summary.baseline["shared"] += counters.sharedFailureCount.exchange(0);
    summary.baseline.try_emplace("worse");
  }
  NamedCounts &otherSeconds = summary.otherCpuSeconds;
  otherSeconds["generating"] += counters.generationSeconds.exchange(0);
  otherSeconds["interpreting"] += counters.checkSeconds.exchange(0);
  otherSeconds["feedback"] += counters.feedbackSeconds.exchange(0);
  otherSeconds["restarts"] = 0;
  otherSeconds["restarts"] =
      std::max(0.0, summary.cpuSeconds - summary.passCpuSeconds -
                        summary.triageCpuSeconds -
                        sum_of(make_second_range(otherSeconds), 0.0));
  summary.features = feedback.getFeatureCount();
}

Error StatisticsWriter::saveIfDue(bool isLast) {
  if (!isLast && getElapsedTime() < nextSave)
    return Error::success();
  Seconds start = getThreadCpuTime();
  Summary &summary = directory.summary;
  BlockCount blocks = feedback.getBlockCount();
  summary.blocksHit = blocks.hit;
  summary.blocksTotal = blocks.total;
  // The sample interval grows with time, which bounds the number of samples.
  std::vector<TimelineSample> &timeline = summary.timeline;
  if (timeline.size() > 2 &&
      timeline.back().seconds - timeline.end()[-2].seconds <
          timeline.back().seconds * kSampleSpacing)
    timeline.pop_back();
  timeline.push_back({summary.seconds, summary.checks,
                      std::ssize(directory.findings), summary.features,
                      blocks.hit, summary.cpuSeconds});
  if (Error error = directory.save())
    return error;
  nextSave =
      getElapsedTime() +
      std::max(kSaveInterval, (getThreadCpuTime() - start) / kMaxSavingShare);
  if (!isLast && getElapsedTime() < nextCoverageSave)
    return Error::success();
  nextCoverageSave = getElapsedTime() + kCoverageSaveInterval;
  return directory.writeCoverage(feedback.makeRecord());
}

} // namespace bufsmith
