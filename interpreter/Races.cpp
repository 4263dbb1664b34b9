#include "interpreter/Races.h"

using mlir::Operation;

namespace bufsmith {

RaceDetector::AccessHistory &
RaceDetector::Loop::getHistory(uint64_t addressKey) {
  std::unique_ptr<Page> &page = pages[addressKey / kKeysPerPage];
  if (!page)
    page = std::make_unique<Page>();
  return (*page)[addressKey % kKeysPerPage];
}

llvm::SmallVector<uint64_t> RaceDetector::leaveLoop() {
  llvm::SmallVector<uint64_t> conflictingKeys;
  for (const auto &[pageIndex, page] : loops.back().pages)
    for (auto [offset, history] : llvm::enumerate(*page))
      if (history.hasConflictingWrites)
        conflictingKeys.push_back((pageIndex * kKeysPerPage) + offset);
  loops.pop_back();
  return conflictingKeys;
}

llvm::MutableArrayRef<RaceDetector::Loop>
RaceDetector::selectLoops(std::optional<size_t> onlyLoop) {
  llvm::MutableArrayRef<Loop> allLoops = loops;
  return onlyLoop ? allLoops.take_front(*onlyLoop + 1)
                        .drop_front(std::min(*onlyLoop, allLoops.size()))
                  : allLoops;
}

Operation *RaceDetector::recordRead(uint64_t addressKey, Operation *op,
                                    std::optional<size_t> onlyLoop) {
  for (Loop &loop : selectLoops(onlyLoop)) {
    AccessHistory &history = loop.getHistory(addressKey);
    if (history.hasConflictingWrites ||
        (history.changed && history.lastWriterIteration != loop.iteration))
      return history.writeOp;
    if (history.readerIteration == kNoIteration) {
      history.readerIteration = loop.iteration;
      history.readOp = op;
    } else if (history.readerIteration != loop.iteration) {
      history.readerIteration = kMultipleIterations;
    }
  }
  return nullptr;
}

Operation *RaceDetector::recordWrite(uint64_t addressKey, Operation *op,
                                     bool changesValue,
                                     std::optional<size_t> onlyLoop) {
  for (Loop &loop : selectLoops(onlyLoop)) {
    AccessHistory &history = loop.getHistory(addressKey);
    history.hasMultipleWriters |= history.lastWriterIteration != kNoIteration &&
                                  history.lastWriterIteration != loop.iteration;
    // Storing the current value is harmless, unless a read returned another
    // value.
    history.changedAfterRead |=
        changesValue && history.readerIteration != kNoIteration;
    if (history.changedAfterRead && history.readerIteration != loop.iteration)
      return history.readOp;
    history.changed |= changesValue;
    history.hasConflictingWrites |= changesValue && history.hasMultipleWriters;
    history.lastWriterIteration = loop.iteration;
    history.writeOp = op;
  }
  return nullptr;
}

} // namespace bufsmith
