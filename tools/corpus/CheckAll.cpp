#include "tools/corpus/CheckAll.h"

#include "support/ProcessPool.h"

using namespace llvm;

namespace bufsmith {

/// Enough to amortize a fork, and few enough to balance the jobs.
constexpr size_t kMaxProgramsPerJob = 32;

std::vector<Verdict> checkAll(CheckContext &checkContext,
                              ArrayRef<TestCase> programs, size_t jobs) {
  std::vector<Verdict> verdicts(programs.size());
  std::vector<ArrayRef<TestCase>> waiting;
  size_t sliceSize =
      std::min(divideCeil(programs.size(), jobs), kMaxProgramsPerJob);
  for (ArrayRef rest = programs; !rest.empty();
       rest = rest.drop_front(waiting.back().size()))
    waiting.push_back(rest.take_front(sliceSize));

  // A sandbox that dies on one case leaves the later ones to another.
  auto recordVerdicts = [&](ArrayRef<TestCase> slice,
                            StreamResult<Verdict> result) {
    if (result.messages.size() < slice.size())
      result.messages.push_back(diagnoseAbnormalExit(result.exit));
    llvm::move(result.messages, &verdicts[slice.data() - programs.data()]);
    if (result.messages.size() < slice.size())
      waiting.push_back(slice.drop_front(result.messages.size()));
    return Error::success();
  };
  ProcessPool pool(std::min(jobs, programs.size()));
  while (!waiting.empty() || pool.hasJobs()) {
    std::optional<size_t> slotIndex = pool.findIdleSlot();
    if (!slotIndex || waiting.empty()) {
      cantFail(pool.collectJob());
      continue;
    }
    ArrayRef<TestCase> slice = waiting.back();
    waiting.pop_back();
    int opCount = 0;
    for (const TestCase &program : slice)
      opCount = std::max(opCount, countOps(*program.module));
    pool.startJob<Verdict>(
        *slotIndex, getResourceLimits(checkContext, opCount),
        [&](SendMessage<Verdict> send) {
          for (const TestCase &program : slice)
            send(checkTestCase(checkContext, program, CheckMode::Thorough));
        },
        std::bind_front(recordVerdicts, slice));
  }
  return verdicts;
}

} // namespace bufsmith
