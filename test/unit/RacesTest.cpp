#include "interpreter/Races.h"
#include "support/Random.h"

#include "mlir/IR/BuiltinOps.h"
#include "gtest/gtest.h"

#include <algorithm>
#include <set>

using namespace bufsmith;

namespace {

/// A write of the value, or else a read. All access one element, initially 0.
using Access = std::optional<int>;
using Loop = std::vector<std::vector<Access>>;

Loop makeRandomLoop(Random &random, llvm::function_ref<int()> value) {
  Loop loop(random.range(1, 3));
  for (std::vector<Access> &iteration : loop)
    for (size_t count = random.below(4); count > 0; --count)
      iteration.push_back(random.chance(50) ? Access(value()) : std::nullopt);
  return loop;
}

bool detectsRace(const Loop &loop) {
  static mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::OwningOpRef op =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
  RaceDetector detector;
  detector.enterLoop();
  int memory = 0;
  for (auto [index, iteration] : llvm::enumerate(loop)) {
    detector.setIteration(index);
    for (Access access : iteration)
      if (access ? detector.recordWrite(
                       7, *op, std::exchange(memory, *access) != *access)
                 : detector.recordRead(7, *op))
        return true;
  }
  return !detector.leaveLoop().empty();
}

/// Whether some interleaving changes a read or the final value.
bool dependsOnOrder(const Loop &loop) {
  std::vector<size_t> schedule;
  for (auto [index, iteration] : llvm::enumerate(loop))
    schedule.insert(schedule.end(), iteration.size(), index);
  std::set<std::pair<Loop, int>> outcomes;
  do {
    Loop observed(loop.size());
    int memory = 0;
    for (size_t iteration : schedule) {
      memory = loop[iteration][observed[iteration].size()].value_or(memory);
      observed[iteration].emplace_back(memory);
    }
    outcomes.emplace(observed, memory);
  } while (outcomes.size() == 1 &&
           std::next_permutation(schedule.begin(), schedule.end()));
  return outcomes.size() > 1;
}

TEST(Races, WithDistinctValuesEveryRaceIsFoundAndNoOther) {
  Random random(1);
  int last = 0;
  for (int iteration = 0; iteration < 3000; ++iteration) {
    Loop loop = makeRandomLoop(random, [&] { return ++last; });
    ASSERT_EQ(detectsRace(loop), dependsOnOrder(loop))
        << testing::PrintToString(loop);
  }
}

TEST(Races, WritingOneValueIsARaceOnlyIfAReadCanMissIt) {
  Random random(2);
  for (int iteration = 0; iteration < 3000; ++iteration) {
    Loop loop = makeRandomLoop(random, [&] { return iteration % 2; });
    ASSERT_EQ(detectsRace(loop), dependsOnOrder(loop))
        << testing::PrintToString(loop);
  }
}

TEST(Races, AnEqualWriteDoesNotHideALaterChange) {
  EXPECT_TRUE(detectsRace({{5}, {5, 7}}));
}

} // namespace
