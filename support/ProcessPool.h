// Runs jobs in a fixed number of concurrent sandboxes.

#ifndef BUFSMITH_SUPPORT_PROCESSPOOL_H
#define BUFSMITH_SUPPORT_PROCESSPOOL_H

#include "support/RunIsolated.h"

#include "llvm/ADT/FunctionExtras.h"

namespace bufsmith {

/// Destroying the pool kills the jobs that are still running.
class ProcessPool {
public:
  explicit ProcessPool(size_t slotCount) : jobs(slotCount) {}

  bool isBusy(size_t slotIndex) const { return !!jobs[slotIndex].sandbox; }
  bool hasJobs() const;
  std::optional<size_t> findIdleSlot() const;

  /// Forks `work` in the idle slot `slotIndex`. `collectJob` later passes its
  /// result to `onExit`, in this process.
  template <typename Message>
  void
  startJob(size_t slotIndex, const ResourceLimits &limits,
           StreamingWork<Message> work,
           llvm::unique_function<llvm::Error(StreamResult<Message>)> onExit) {
    jobs[slotIndex] = {
        startSandbox<Message>(limits, work),
        [onExit = std::move(onExit)](ProcessResult result) mutable {
          return onExit(collectMessages<Message>(std::move(result)));
        }};
  }

  /// Kills the job in `slotIndex`. `collectJob` then reports it with the cause
  /// `ProcessResult::Killed`.
  void killJob(size_t slotIndex) const { jobs[slotIndex].sandbox->kill(); }

  /// Waits for one job to end, at most for `timeout`, and returns the result of
  /// its `onExit`.
  llvm::Error collectJob(Seconds timeout = Seconds(0.2));

private:
  struct Job {
    std::unique_ptr<Sandbox> sandbox;
    llvm::unique_function<llvm::Error(ProcessResult)> onExit;
  };

  std::vector<Job> jobs;
};

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_PROCESSPOOL_H
