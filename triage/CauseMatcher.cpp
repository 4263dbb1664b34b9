#include "triage/CauseMatcher.h"

#include "triage/causes/CauseAnalysis.h"
#include "triage/causes/ForcedCopies.h"
#include "triage/causes/RewriteBisection.h"

using namespace llvm;

namespace bufsmith {

void CauseMatcher::addFinding(const Finding &finding) {
  if (finding.cause)
    findings.push_back(&finding);
}

const Finding *CauseMatcher::findByCause(const RootCause &cause) const {
  auto match = find_if(findings, [&](const Finding *finding) {
    return finding->cause == cause;
  });
  return match == findings.end() ? nullptr : *match;
}

const Finding *CauseMatcher::findDuplicate(const Finding &finding) const {
  const Finding *match = finding.cause ? findByCause(*finding.cause) : nullptr;
  return match || finding.verdict.kind != FailureKind::Crash
             ? match
             : findBySymptom(finding.verdict, nullptr);
}

/// Whether `pass` is `knownPass`, or calls it.
static bool runsPass(StringRef pass, StringRef knownPass) {
  return pass == knownPass ||
         (hasTrait(pass, PassTrait::MapsEncodingsToLayouts) &&
          hasTrait(knownPass, PassTrait::OneShot));
}

/// Whether `hit` has the symptom of `known`, in the same code.
static bool hasSameSymptom(const Verdict &hit, const Verdict &known) {
  // Functions identify a crash, whichever pass calls them.
  bool hasFrames = hit.kind == FailureKind::Crash && hit.symptom.contains("::");
  return (hasFrames || runsPass(hit.pass, known.pass)) &&
         hit.inBaseline == known.inBaseline &&
         getUnrepairedCause(hit, {}).detail ==
             getUnrepairedCause(known, {}).detail;
}

/// Whether `hit` may be another symptom of the heap-dependent `finding`.
static bool sharesHeapDependence(const Finding &finding, const Verdict &hit,
                                 const TestCase *testCase) {
  const auto *cause = std::get_if<HeapDependence>(&finding.cause->detail);
  if (!cause || hit.pass != finding.verdict.pass ||
      (hit.kind != FailureKind::Crash && hit.kind != FailureKind::Hang))
    return false;
  if (!cause->rewrite.empty())
    return hit.site == cause->rewrite;
  return !cause->options.empty() && testCase &&
         finding.trigger.isPresentIn(*testCase, hit.pass);
}

const Finding *CauseMatcher::findBySymptom(const Verdict &hit,
                                           const TestCase *testCase) const {
  // Of several, the finding that needs most is the least likely to match by
  // chance.
  const Finding *best = nullptr;
  for (const Finding *finding : findings) {
    if (sharesHeapDependence(*finding, hit, testCase))
      return finding;
    const auto &detail = finding->cause->detail;
    // Wrong code with a repair is matched only by that repair.
    if ((isWrongCode(hit.kind) &&
         !std::holds_alternative<UnrepairedFailure>(detail)) ||
        !hasSameSymptom(hit, finding->verdict))
      continue;
    // The ops of a reduced program are a part of only some root causes.
    bool isSymptomSpecific =
        hit.kind == FailureKind::Crash || !hit.site.empty() ||
        (hit.kind == FailureKind::InvalidIR &&
         std::holds_alternative<UnrepairedFailure>(detail));
    if ((isSymptomSpecific ||
         (testCase && finding->trigger.isPresentIn(*testCase, hit.pass))) &&
        (!best || finding->trigger.ops.size() > best->trigger.ops.size()))
      best = finding;
  }
  return best;
}

std::optional<Attribution> CauseMatcher::applyCopies(CheckContext &checkContext,
                                                     const TestCase &testCase,
                                                     const Verdict &hit) const {
  std::optional<TestCase> input = startAtPass(checkContext, testCase, hit.pass);
  if (!input)
    return std::nullopt;
  std::vector<CopySite> presentSites = listCopySites(*input->module);
  std::vector<const Finding *> candidates;
  std::vector<CopySite> sites;
  for (const Finding *finding : findings) {
    const auto *cause = std::get_if<MissingCopy>(&finding->cause->detail);
    if (!cause || !is_contained(presentSites, cause->site) ||
        finding->cause->inBaseline != hit.inBaseline)
      continue;
    // Ops such as constants are in every program, so their sites alone would
    // repair too much.
    if (cause->site.role >= CopySite::Operand &&
        !Trigger{finding->trigger.ops}.isPresentIn(testCase, hit.pass))
      continue;
    // A pass that calls another sets the options itself.
    StringRef pass = finding->cause->pass;
    if (runsPass(hit.pass, pass) &&
        (hit.pass != pass ||
         hasOptions(input->pipeline, pass, cause->options)) &&
        all_of(cause->earlierPasses, [&](StringRef name) {
          return findPass(testCase.pipeline, name) != nullptr;
        })) {
      candidates.push_back(finding);
      sites.push_back(cause->site);
    }
  }
  if (sites.empty())
    return std::nullopt;

  Attribution attribution;
  TestCase repaired = forceCopies(*input, sites);
  Verdict verdict = checkTestCase(checkContext, repaired, CheckMode::Quick);
  auto isRepairedBy = [&](size_t siteCount) {
    return isRepairedByCopies(checkContext, *input, *hit.invocation,
                              ArrayRef(sites).take_front(siteCount));
  };
  if (verdict.verdictKind == VerdictKind::Ok ||
      (!mayBeMissedConflict(verdict) && isRepairedBy(sites.size()))) {
    // The hit counts for the last repair that it needs.
    attribution.finding = *std::partition_point(
        candidates.begin(), candidates.end() - 1,
        [&](const Finding *const &candidate) {
          return !isRepairedBy(&candidate - candidates.data() + 1);
        });
  }
  // One repair may get through the bufferizer where all of them do not.
  if (!attribution.finding && !mayBeMissedConflict(verdict) && sites.size() > 1)
    for (auto [candidate, site] : zip(candidates, sites))
      if (isRepairedByCopies(checkContext, *input, *hit.invocation, site))
        return Attribution{candidate};
  // The copies themselves may trip the bufferizer, which leaves `hit` open.
  if (verdict.isNewFinding() && verdict.kind != FailureKind::Allocations &&
      (attribution.finding || mayBeMissedConflict(verdict))) {
    attribution.residual = std::move(repaired);
    attribution.residualFailure = std::move(verdict);
  }
  return attribution;
}

std::optional<const Finding *>
CauseMatcher::matchRewrite(CheckContext &checkContext, const TestCase &testCase,
                           const Verdict &hit) const {
  if (hit.kind > FailureKind::InvalidIR ||
      getPassRole(hit.pass) == PassRole::Bufferizer ||
      none_of(findings, [](const Finding *finding) {
        return std::holds_alternative<FaultyRewrite>(finding->cause->detail);
      }))
    return std::nullopt;
  std::vector<FaultyRewrite> rewrites =
      bisectRewrites(checkContext, testCase, hit, StepSearch::Binary);
  for (const FaultyRewrite &rewrite : rewrites)
    if (const Finding *finding = findByCause({"", rewrite, hit.inBaseline}))
      return finding;
  return rewrites.empty() ? std::nullopt
                          : std::optional<const Finding *>(nullptr);
}

Attribution CauseMatcher::attributeFailure(CheckContext &checkContext,
                                           const TestCase &testCase,
                                           const Verdict &hit) const {
  if (mayBeMissedConflict(hit)) {
    Attribution attribution =
        applyCopies(checkContext, testCase, hit).value_or(Attribution());
    if (!attribution.finding && !attribution.residual)
      attribution.finding = findBySymptom(hit, &testCase);
    return attribution;
  }
  // A verifier's message is specific enough to spare the bisection.
  const Finding *similar = findBySymptom(hit, &testCase);
  if (similar && !isWrongCode(hit.kind))
    return {similar};
  return {matchRewrite(checkContext, testCase, hit).value_or(similar)};
}

bool CauseMatcher::mayBeRepaired(CheckContext &checkContext,
                                 const TestCase &testCase,
                                 const Verdict &hit) const {
  if (!mayBeMissedConflict(hit))
    return matchRewrite(checkContext, testCase, hit).value_or(nullptr);
  std::optional<Attribution> attribution =
      applyCopies(checkContext, testCase, hit);
  return attribution && (attribution->finding || !attribution->residual);
}

} // namespace bufsmith
