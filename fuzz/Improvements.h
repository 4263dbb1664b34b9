// Keeps one reduced example of each way in which the target is better than the
// baseline.

#ifndef BUFSMITH_FUZZ_IMPROVEMENTS_H
#define BUFSMITH_FUZZ_IMPROVEMENTS_H

#include "oracles/Check.h"
#include "reports/store/CampaignDirectory.h"

#include <set>

namespace bufsmith {

class Improvements {
public:
  struct Example {
    BaselineRelation relation;
    std::string text;
  };

  explicit Improvements(const CampaignDirectory &directory)
      : directory(directory) {}

  /// Queues `example` for reduction, unless its relation has one already.
  void addExample(Example example);
  /// Returns an example to reduce. Its relation takes no other until
  /// `finishExample` is called.
  std::optional<Example> takeExample();
  /// Stores the last of `reductions`. If there is none, the improvement did not
  /// repeat, and a later example replaces it.
  llvm::Error finishExample(BaselineRelation relation,
                            llvm::ArrayRef<std::string> reductions);

private:
  std::string getPath(BaselineRelation relation) const;

  const CampaignDirectory &directory;
  std::vector<Example> queue;
  /// The relations with an example that is queued or being reduced.
  std::set<BaselineRelation> activeRelations;
};

/// Reduces the test case in `text` while the baseline does worse on it than the
/// target, and sends each result. Call it in a sandbox.
void reduceImprovement(CheckContext &checkContext, llvm::StringRef text,
                       Deadline deadline, SendMessage<std::string> sendText);

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_IMPROVEMENTS_H
