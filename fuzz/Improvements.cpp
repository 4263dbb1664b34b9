#include "fuzz/Improvements.h"

#include "ir/TestCaseReader.h"
#include "reducers/Reducer.h"
#include "support/Files.h"
#include "triage/Triage.h"

using namespace llvm;

namespace bufsmith {

std::string Improvements::getPath(BaselineRelation relation) const {
  return formatv("{0}/{1}.mlir", directory.getImprovementsPath(),
                 getName(relation));
}

void Improvements::addExample(Example example) {
  if (!sys::fs::exists(getPath(example.relation)) &&
      activeRelations.insert(example.relation).second)
    queue.push_back(std::move(example));
}

std::optional<Improvements::Example> Improvements::takeExample() {
  if (queue.empty())
    return std::nullopt;
  Example example = std::move(queue.back());
  queue.pop_back();
  return example;
}

Error Improvements::finishExample(BaselineRelation relation,
                                  ArrayRef<std::string> reductions) {
  activeRelations.erase(relation);
  if (reductions.empty())
    return Error::success();
  if (Error error = createDirectory(directory.getImprovementsPath()))
    return error;
  return writeFile(getPath(relation), reductions.back());
}

void reduceImprovement(CheckContext &checkContext, StringRef text,
                       Deadline deadline, SendMessage<std::string> sendText) {
  std::optional<TestCase> program =
      parseTestCase(text, checkContext.context, checkContext.semantics);
  if (!program)
    return;
  // With the two builds exchanged, an improvement is a regression.
  CheckContext exchanged = checkContext.withTarget(*checkContext.baseline);
  exchanged.baseline = &checkContext.target;
  Verdict regression = confirmFailure(exchanged, *program);
  if (!regression.isNewFinding())
    return;
  sendText(text.str());
  reduceTestCase(
      exchanged, *program, regression,
      {.deadline = deadline, .onProgress = [&](StringRef reduced, StringRef) {
         sendText(reduced.str());
       }});
}

} // namespace bufsmith
