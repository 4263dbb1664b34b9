#include "support/ProcessPool.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace bufsmith {

bool ProcessPool::hasJobs() const {
  return any_of(jobs, [](const Job &job) { return job.sandbox != nullptr; });
}

std::optional<size_t> ProcessPool::findIdleSlot() const {
  for (size_t index = 0; index < jobs.size(); ++index)
    if (!isBusy(index))
      return index;
  return std::nullopt;
}

Error ProcessPool::collectJob(Seconds timeout) {
  SmallVector<Job *> runningJobs;
  for (Job &job : jobs)
    if (job.sandbox)
      runningJobs.push_back(&job);
  std::optional<size_t> index = Sandbox::waitForAny(
      map_to_vector(runningJobs, [](Job *job) { return job->sandbox.get(); }),
      timeout);
  if (!index)
    return Error::success();
  Job job = std::exchange(*runningJobs[*index], {});
  ProcessResult result = job.sandbox->wait();
  job.sandbox.reset();
  return job.onExit(std::move(result));
}

} // namespace bufsmith
