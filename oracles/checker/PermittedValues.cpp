#include "oracles/checker/PermittedValues.h"

#include "interpreter/FloatRanges.h"
#include "oracles/checker/Diagnosis.h"
#include "oracles/checker/ReorderedReductions.h"

using namespace mlir;

namespace bufsmith {

static const Data *findData(const RunResult &outcome, const Observation &key) {
  const Observation *observation = outcome.findObservation(key);
  return observation && observation->data.shape == key.data.shape &&
                 !outcome.fault
             ? &observation->data
             : nullptr;
}

std::optional<Verdict>
replacePermittedValues(Semantics &semantics, const Invocation &invocation,
                       Passes passes, const RepeatableRun &source,
                       const RepeatableRun *output, RunResult &actual) {
  DenseSet<Operation *> reordered = findReorderedOps(source.module, passes);
  bool hasFreedom = !reordered.empty();
  source.module->walk(
      [&](Operation *op) { hasFreedom |= permitsSeveralResults(op); });
  if (!hasFreedom)
    return std::nullopt;

  auto repeatRun = [&](const RepeatableRun &original, FloatRanges &ranges) {
    Program program(semantics, original.module);
    RunResult outcome;
    ranges.track(
        [&] { outcome = runProgram(program, invocation, original.options); });
    return outcome;
  };
  // Where rounding is free, both ranges contain the value without rounding, in
  // whichever order the output computes it and whichever flags it keeps.
  FloatRanges sourceRanges(
      [&](Operation *op) { return reordered.contains(op); },
      /*freesZeroSigns=*/true);
  FloatRanges outputRanges([](Operation *) { return true; },
                           /*freesZeroSigns=*/false);
  RunResult sourceBounds = repeatRun(source, sourceRanges);
  RunResult outputBounds =
      output ? repeatRun(*output, outputRanges) : RunResult();

  std::optional<Verdict> undecided;
  // A branch on an undecided comparison may select other effects.
  if (sourceBounds.fault &&
      actual.trace.outline != source.outcome.trace.outline) {
    undecided =
        Verdict{.verdictKind = VerdictKind::Unsupported,
                .message = "the prints and calls differ, but the effect "
                           "of free rounding on them cannot be bounded"};
    actual.trace.outline = source.outcome.trace.outline;
    actual.observations.resize(actual.observations.size() -
                               actual.getTracedValues().size());
  }
  for (Observation &observation : actual.observations) {
    const Data *expected = findData(source.outcome, observation);
    if (!expected)
      continue;
    const Data *sourceData = findData(sourceBounds, observation);
    const Data *outputData = findData(outputBounds, observation);
    const ScalarFormat &format = expected->format;
    for (auto [index, cell] : llvm::enumerate(observation.data.cells)) {
      const Cell &expectedCell = expected->cells[index];
      if (!cell.isSpecified() || !expectedCell.isSpecified() ||
          format.equal(expectedCell.bits, cell.bits))
        continue;
      std::optional<ScalarRange> permitted;
      if (sourceData)
        permitted = sourceRanges.getRange(sourceData->cells[index], format);
      ScalarRange computed = ScalarRange::fromBits(cell.bits, format);
      if (permitted && permitted->hasFreeRounding && outputData)
        computed.addRange(
            outputRanges.getRange(outputData->cells[index], format)
                .value_or(computed));
      if (!permitted && !undecided)
        undecided = Verdict{
            .verdictKind = VerdictKind::Unsupported,
            .message = observation.describe() +
                       " differs, but the effect of free rounding or a free "
                       "sign on it cannot be bounded"};
      if (!permitted || permitted->overlaps(computed))
        cell = expectedCell;
    }
  }
  return undecided;
}

std::optional<Verdict> compareWithPermittedValues(Semantics &semantics,
                                                  const Invocation &invocation,
                                                  Passes passes,
                                                  const RepeatableRun &source,
                                                  const RepeatableRun &output) {
  std::optional<Verdict> verdict = compareRuns(source.outcome, output.outcome);
  if (!verdict || !verdict->isFindingOf(FailureKind::WrongResult) ||
      output.outcome.fault)
    return verdict;
  RunResult actual = output.outcome;
  std::optional<Verdict> undecided = replacePermittedValues(
      semantics, invocation, passes, source, &output, actual);
  verdict = compareRuns(source.outcome, actual);
  return verdict ? verdict : undecided;
}

} // namespace bufsmith
