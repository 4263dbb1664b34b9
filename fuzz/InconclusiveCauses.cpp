#include "fuzz/InconclusiveCauses.h"

#include "oracles/localization/Symptom.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace bufsmith {

constexpr size_t kMaxCauses = 200;
constexpr size_t kMaxMessageLength = 300;

/// `message` without types and numbers, but with the op or tool that it starts
/// with.
static std::string computeCauseKey(StringRef message) {
  return message.split(' ').first.str() + normalizeDiagnostic(message);
}

InconclusiveCauses::InconclusiveCauses(NamedCounts &counts) : counts(counts) {
  for (const std::string &example : make_first_range(counts))
    examples[computeCauseKey(example)] = example;
}

void InconclusiveCauses::addVerdict(const Verdict &verdict) {
  StringRef message = StringRef(verdict.message).split('\n').first;
  std::string example =
      toValidUTF8(formatv("{0} ({1})", message.take_front(kMaxMessageLength),
                          getName(verdict.verdictKind))
                      .str());
  std::string key = computeCauseKey(example);
  if (examples.size() >= kMaxCauses && !examples.contains(key))
    ++counts["other causes"];
  else
    ++counts[examples.try_emplace(key, example).first->second];
}

} // namespace bufsmith
