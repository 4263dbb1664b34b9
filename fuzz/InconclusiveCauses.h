// Counts why checks end without a conclusion.

#ifndef BUFSMITH_FUZZ_INCONCLUSIVECAUSES_H
#define BUFSMITH_FUZZ_INCONCLUSIVECAUSES_H

#include "reports/store/Records.h"

#include "llvm/ADT/StringMap.h"

namespace bufsmith {

class InconclusiveCauses {
public:
  /// `counts` has each cause under the first message that showed it.
  explicit InconclusiveCauses(NamedCounts &counts);

  void addVerdict(const Verdict &verdict);

private:
  NamedCounts &counts;
  /// The key in `counts` of each cause.
  llvm::StringMap<std::string> examples;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_INCONCLUSIVECAUSES_H
