#include "oracles/checker/Diagnosis.h"

#include "ir/TestCase.h"
#include "oracles/localization/Symptom.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {

Verdict makeFinding(FailureKind kind, std::string symptom, std::string message,
                    std::optional<Location> location) {
  return {.verdictKind = VerdictKind::Finding,
          .kind = kind,
          .symptom = std::move(symptom),
          .message = std::move(message),
          .notes = {Note::fromLocation(location, "")}};
}

static Verdict describeFault(VerdictKind answer, const Fault &fault) {
  Verdict verdict{.verdictKind = answer,
                  .message =
                      formatv("'{0}': {1}", fault.op->getName().getStringRef(),
                              fault.message),
                  .notes = {Note::fromLocation(fault.op->getLoc(), "")}};
  auto note = [&](Operation *op, StringRef what) {
    if (op)
      verdict.notes.push_back(Note::fromLocation(
          op->getLoc(),
          formatv("{0} by '{1}' here", what, op->getName().getStringRef())));
  };
  note(fault.relatedOp, fault.kind == Fault::Race ? "the other access is made"
                                                  : "the view is made");
  note(fault.allocatedBy, "the buffer is allocated");
  note(fault.freedBy, "the buffer is freed");
  return verdict;
}

Verdict diagnoseSource(const Fault &fault) {
  Verdict verdict = describeFault(fault.isInconclusive() || fault.unknownCall
                                      ? VerdictKind::Unsupported
                                      : VerdictKind::Undefined,
                                  fault);
  if (fault.unknownCall && !fault.isInconclusive()) {
    verdict.message += ", after a call of a function without a body";
    verdict.notes.push_back(
        Note::fromLocation(fault.unknownCall->getLoc(), "the call is here"));
  }
  if (int line = verdict.notes.front().line)
    verdict.message += formatv(" (line {0})", line).str();
  return verdict;
}

Verdict diagnoseCompilation(const Compilation &compilation) {
  if (compilation.status == Compilation::Unreadable)
    return {.verdictKind = VerdictKind::Unsupported,
            .symptom = kUnreadable.str(),
            .message = compilation.message};
  Verdict verdict = makeFinding(
      FailureKind::InvalidIR, normalizeDiagnostic(compilation.message),
      "the output does not verify: " + compilation.message,
      compilation.location);
  verdict.pass = compilation.pass;
  if (compilation.status == Compilation::Refused) {
    verdict.verdictKind = VerdictKind::Refused;
    verdict.message = compilation.message;
  }
  return verdict;
}

static std::string printIndex(ArrayRef<int64_t> shape, size_t flat) {
  Dims index(shape);
  for (int64_t &entry : llvm::reverse(index)) {
    size_t size = std::exchange(entry, flat % entry);
    flat /= size;
  }
  return shape.empty() ? "" : " at " + printDims(index);
}

/// Returns the first line that differs between two `Trace::outline`s.
static Difference describeOutlineDifference(StringRef expected,
                                            StringRef actual) {
  size_t commonSize =
      std::ranges::mismatch(expected, actual).in1 - expected.begin();
  size_t lineStart = expected.take_front(commonSize).rfind('\n') + 1;
  auto quoteLine = [&](StringRef outline) -> std::string {
    if (lineStart == outline.size())
      return "absent";
    return formatv("'{0}'", outline.substr(lineStart).split('\n').first);
  };
  return {formatv("line {0} of the trace of prints and calls",
                  expected.take_front(lineStart).count('\n') + 1),
          quoteLine(expected), quoteLine(actual)};
}

std::optional<Difference> findDifference(const RunResult &expected,
                                         const RunResult &actual,
                                         ScalarEquality equal) {
  bool hasSameOutline = expected.trace.outline == actual.trace.outline;
  for (const Observation &observation : expected.observations) {
    const Observation *counterpart = actual.findObservation(observation);
    // A pass may remove a global that nothing reads.
    if (!counterpart ||
        (observation.kind == Observation::Traced && !hasSameOutline))
      continue;
    const Data &data = observation.data;
    if (data.shape != counterpart->data.shape)
      return Difference{
          "the shape of " + observation.describe(), printDims(data.shape),
          printDims(counterpart->data.shape), std::nullopt, &observation};
    for (const auto &[index, right, cell] :
         llvm::enumerate(data.cells, counterpart->data.cells)) {
      if (!right.isSpecified() ||
          (cell.isSpecified() &&
           (data.format.equal(right.bits, cell.bits) ||
            (equal && equal(data.format, right.bits, cell.bits)))))
        continue;
      return Difference{observation.describe() + printIndex(data.shape, index),
                        data.format.print(right.bits),
                        cell.isSpecified() ? data.format.print(cell.bits)
                                           : "uninitialised",
                        cell, &observation};
    }
  }
  if (!hasSameOutline)
    return describeOutlineDifference(expected.trace.outline,
                                     actual.trace.outline);
  return std::nullopt;
}

static std::pair<FailureKind, StringRef> classifyFault(Fault::Kind fault) {
  switch (fault) {
  case Fault::Uninitialized:
    return {FailureKind::Memory, kUninitialized};
  case Fault::OutOfBounds:
    return {FailureKind::Memory, "out of bounds"};
  case Fault::UseAfterFree:
    return {FailureKind::Memory, "use after free"};
  case Fault::DoubleFree:
    return {FailureKind::Memory, "double free"};
  case Fault::BadFree:
    return {FailureKind::Memory, "free of what is not owned"};
  case Fault::Leak:
    return {FailureKind::Memory, "leak"};
  case Fault::ReturnedUnowned:
    return {FailureKind::Memory, "returned buffer is not owned"};
  case Fault::ReadOnlyWrite:
    return {FailureKind::Memory, kReadOnlyWrite};
  case Fault::OverlappingCopy:
    return {FailureKind::Memory, "overlapping copy"};
  case Fault::WrongType:
    return {FailureKind::Memory, kContradictedType};
  case Fault::StackOverflow:
    return {FailureKind::Memory, "stack overflow"};
  case Fault::Race:
    return {FailureKind::Race, "race"};
  case Fault::TooManyIterations:
    return {FailureKind::WrongResult, "endless loop"};
  default:
    return {FailureKind::WrongResult, "undefined behaviour"};
  }
}

bool concernsData(const Verdict &verdict) {
  return verdict.kind == FailureKind::WrongResult ||
         llvm::any_of(std::array{Fault::Uninitialized, Fault::OutOfBounds,
                                 Fault::ReadOnlyWrite, Fault::OverlappingCopy,
                                 Fault::WrongType},
                      [&](Fault::Kind fault) {
                        return classifyFault(fault).second == verdict.symptom;
                      });
}

static size_t countResults(const RunResult &outcome) {
  return llvm::count_if(outcome.observations,
                        [](const Observation &counterpart) {
                          return counterpart.kind == Observation::Result;
                        });
}

std::optional<Verdict> compareRuns(const RunResult &expected,
                                   const RunResult &actual) {
  if (const std::optional<Fault> &fault = actual.fault) {
    if (fault->kind == Fault::Unsupported || fault->kind == Fault::Limit)
      return diagnoseSource(*fault);
    Verdict verdict = describeFault(VerdictKind::Finding, *fault);
    std::tie(verdict.kind, verdict.symptom) = classifyFault(fault->kind);
    // On tensors that went unobserved; on buffers it cannot.
    if (expected.wentOutOfBounds) {
      verdict.verdictKind = VerdictKind::Undefined;
      verdict.message =
          "a tensor op goes out of bounds, and then " + verdict.message;
    }
    return verdict;
  }
  if (countResults(expected) != countResults(actual))
    return Verdict{.verdictKind = VerdictKind::Unsupported,
                   .message = "the entry point's signature has changed"};
  std::optional<Difference> difference = findDifference(expected, actual);
  if (!difference)
    return std::nullopt;
  std::string message =
      formatv("{0} is {1}, expected {2}", difference->position,
              difference->actual, difference->expected);
  const Observation *observation = difference->observation;
  if (Operation *op = expected.trace.unorderedOp;
      op && (!observation || observation->kind == Observation::Traced))
    return diagnoseSource(
        {Fault::Unsupported,
         message + ", but the order of this op's effects is unspecified", op});
  if (!observation)
    return makeFinding(FailureKind::WrongResult, "wrong trace", message,
                       expected.returnOp->getLoc());
  auto [kind, symptom] = classifyFault(Fault::Uninitialized);
  if (!difference->cell || difference->cell->isSpecified()) {
    kind = FailureKind::WrongResult;
    symptom = difference->cell ? StringRef(kWrongValue) : "wrong shape";
  }
  Verdict verdict = makeFinding(
      kind, symptom.str(), message,
      (observation->op ? observation->op : expected.returnOp)->getLoc());
  for (const Observation &output : expected.observations)
    if (output.kind != Observation::Traced &&
        findDifference({.observations = {output}, .trace = actual.trace},
                       actual))
      verdict.wrongOutputs.push_back(output.describe());
  return verdict;
}

} // namespace bufsmith
