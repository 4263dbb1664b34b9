#include "generators/mutations/ProgramProfile.h"

using namespace mlir;

namespace bufsmith {

void ProgramProfile::recordValue(Value value, const Data &data) {
  ValueProfile &profile = profiles[value];
  if (profile.executionCount++ == 0)
    profile.shape = data.shape;
  profile.hasOneShape &= data.format.type && profile.shape == data.shape;
  profile.isSpecified &=
      llvm::all_of(data.cells, std::mem_fn(&Cell::isSpecified));
  if (value.getType().isIndex()) {
    auto number = static_cast<int64_t>(data.cells.front().bits);
    profile.low = std::min(profile.low, number);
    profile.high = std::max(profile.high, number);
  }
}

ProgramProfile ProgramProfile::remapValues(const IRMapping &mapping) const {
  ProgramProfile copy;
  copy.profiles.reserve(profiles.size());
  for (const auto &[value, profile] : profiles)
    copy.profiles.try_emplace(mapping.lookup(value), profile);
  return copy;
}

void ProgramProfile::eraseOp(Operation *op) {
  op->walk([&](Operation *inner) {
    for (Value result : inner->getResults())
      profiles.erase(result);
  });
  op->walk([&](Block *block) {
    for (Value argument : block->getArguments())
      profiles.erase(argument);
  });
}

const ValueProfile *ProgramProfile::lookupValue(Value value) const {
  auto found = profiles.find(value);
  return found == profiles.end() ? nullptr : &found->second;
}

std::optional<Dims> ProgramProfile::getShape(Value value) const {
  const ValueProfile *profile = lookupValue(value);
  if (!profile || !profile->hasOneShape ||
      !isa<RankedTensorType, MemRefType>(value.getType()))
    return std::nullopt;
  return Dims(ArrayRef(profile->shape)
                  .take_front(cast<ShapedType>(value.getType()).getRank()));
}

int64_t ProgramProfile::getExecutionCount(Block &block) const {
  for (Value argument : block.getArguments())
    if (const ValueProfile *profile = lookupValue(argument))
      return profile->executionCount;
  for (Operation &op : block)
    if (const ValueProfile *profile =
            op.getNumResults() ? lookupValue(op.getResult(0)) : nullptr)
      return profile->executionCount;
  return 0;
}

} // namespace bufsmith
