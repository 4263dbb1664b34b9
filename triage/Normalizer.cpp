#include "triage/Normalizer.h"

#include "ir/TestCaseReader.h"
#include "oracles/checker/Diagnosis.h"

namespace bufsmith {

/// Replaces the failing pass by `common`, and drops the passes after it.
static bool useCommonPass(TestCase &program, Verdict &expected,
                          const PassCall &common) {
  const PassCall *failingPass = findPass(program.pipeline, expected.pass);
  if (!failingPass || failingPass->name == common.name)
    return false;
  program.pipeline.resize(failingPass - program.pipeline.data());
  program.pipeline.push_back(common);
  expected.pass = common.name;
  return true;
}

/// Many passes fold ops.
static bool useCanonicalizer(TestCase &program, Verdict &expected) {
  return getPassRole(expected.pass) != PassRole::Bufferizer &&
         useCommonPass(program, expected, {"canonicalize"});
}

/// Several passes call One-Shot Bufferize, or run its analysis.
static bool useOneShotBufferize(TestCase &program, Verdict &expected) {
  return (getPassRole(expected.pass) == PassRole::Bufferizer ||
          (expected.kind == FailureKind::Crash &&
           hasTrait(expected.pass, PassTrait::EliminatesEmptyTensors))) &&
         useCommonPass(program, expected, getDefaultPipeline().front());
}

/// Without function boundaries, each `to_buffer` of an argument is run as a
/// copy. That hides a missed conflict until some later pass merges them.
static bool enableFunctionBoundaries(TestCase &program, Verdict &expected) {
  PassCall whole = getDefaultPipeline().front();
  const PassCall *bufferizer = findPass(program.pipeline, PassTrait::OneShot);
  if (expected.symptom != kWrongValue || !bufferizer ||
      bufferizer == &program.pipeline.back() ||
      bufferizer->isSet(kBoundaries) || countOps(*program.module) > kReducedOps)
    return false;
  program.pipeline = {whole};
  expected.pass = whole.name;
  return true;
}

bool normalizeFailure(CheckContext &checkContext, TestCase &program,
                      Verdict &failure) {
  bool moved = false;
  for (auto *rewrite :
       {enableFunctionBoundaries, useCanonicalizer, useOneShotBufferize}) {
    TestCase changed = program.clone();
    Verdict expected = failure;
    if (!rewrite(changed, expected))
      continue;
    std::optional<TestCase> valid = parseTestCase(
        printTestCase(changed), checkContext.context, checkContext.semantics);
    if (!valid)
      continue;
    if (Verdict verdict =
            checkIsolated(checkContext, *valid, CheckMode::Thorough);
        verdict.hasSameFailure(expected)) {
      program = std::move(*valid);
      failure = std::move(verdict);
      moved = true;
    }
  }
  return moved;
}

} // namespace bufsmith
