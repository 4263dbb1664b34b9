#include "reports/store/CoverageRecord.h"

#include "reports/store/Records.h"

using namespace llvm;

namespace bufsmith {

void CoverageRecord::add(const CoverageRecord &other) {
  for (const auto &[name, otherBlocks] : other.functions) {
    std::string &blocks = functions[name];
    if (blocks.size() < otherBlocks.size())
      blocks = otherBlocks;
    else if (blocks.size() == otherBlocks.size())
      for (auto [block, otherBlock] : zip(blocks, otherBlocks))
        block = std::max(block, otherBlock);
  }
  append_range(features, other.features);
  llvm::sort(features);
  features.erase(unique(features), features.end());
}

BlockCount countBlocks(const CoverageRecord &record) {
  BlockCount count;
  for (StringRef function : make_second_range(record.functions))
    count.add(function);
  return count;
}

json::Value toJSON(const CoverageRecord &record) {
  return json::Object{{"format", kFormatVersion},
                      {"functions", encodeField(record.functions)},
                      {"features", record.features}};
}

bool fromJSON(const json::Value &value, CoverageRecord &record,
              json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("functions", record.functions) &&
         object.map("features", record.features);
}

} // namespace bufsmith
