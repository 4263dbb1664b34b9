#include "bench/Power.h"

#include "bench/planted/PlantedTarget.h"
#include "fuzz/Campaign.h"
#include "generators/Generator.h"
#include "ir/TestCaseReader.h"

#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace bufsmith {
namespace {

/// Returns the CPU time of this thread and of the children that this process
/// has waited for.
Seconds getTotalCpuTime() {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  return getThreadCpuTime() + getCpuTime(children);
}

constexpr int kMaxTriagedHits = 4;

/// One campaign, which ends at the first failure that its planted fault causes.
/// With known issues, it ends once `kMaxTriagedHits` have been triaged as new.
class FaultSearch {
public:
  FaultSearch(const BenchContext &bench, const PlantedFault &fault, Seconds cap,
              ArrayRef<KnownIssue> knownIssues)
      : bench(bench), fault(fault), cap(cap), knownIssues(knownIssues),
        target(bench.checkContext.context, fault),
        checkContext(bench.checkContext.withTarget(target)) {}

  Error run(StringRef path) {
    TestCaseGenerator generator(checkContext,
                                {bench.seed, bench.size, bench.pipeline});
    startCpuTime = getTotalCpuTime();
    Expected<CampaignDirectory> directory = CampaignDirectory::acquire(path);
    if (!directory)
      return directory.takeError();
    auto onHit = [&](const Verdict &verdict,
                     function_ref<std::string()> printProgram) {
      return shouldContinueAfter(verdict, printProgram);
    };
    // The deadline ends a campaign in which no test case fails.
    if (Error error =
            runCampaign(checkContext, generator, *directory,
                        {.time = ResourceLimits{.time = cap}.getWallTimeLimit(),
                         .onHit = onHit,
                         .knownIssues = knownIssues})
                .takeError())
      return error;
    programCount = directory->summary.programs;
    if (hit)
      return Error::success();
    cpuTime = getTotalCpuTime() - startCpuTime;
    if (cpuTime < cap)
      return createStringError("the search for '" + fault.name +
                               "' was stopped before its cap");
    return Error::success();
  }

  std::optional<Verdict> hit;
  Seconds cpuTime{0};
  int64_t programCount = 0;
  /// With known issues: the findings for the first `triagedHitCount` hits.
  std::vector<Finding> findings;
  int triagedHitCount = 0;
  int64_t getInjectionCount() const { return target.getInjectionCount(); }

private:
  bool shouldContinueAfter(const Verdict &verdict,
                           function_ref<std::string()> printProgram) {
    Seconds searchTime = getTotalCpuTime() - startCpuTime;
    if (searchTime > cap)
      return false;
    if (isExpectedFailureKind(verdict) && target.getInjectionCount() > 0 &&
        isDueToFault(printProgram()) &&
        (knownIssues.empty() || recordNewCause(printProgram())) && !hit) {
      hit = verdict;
      cpuTime = searchTime;
    }
    // Exclude the time taken to attribute the failure, which a real campaign
    // would not spend.
    startCpuTime = getTotalCpuTime() - searchTime;
    return !hit || (!knownIssues.empty() && triagedHitCount < kMaxTriagedHits);
  }

  /// Triages the failing test case in `text` as a campaign does. Returns false
  /// if it is taken for a known issue.
  bool recordNewCause(StringRef text) {
    CauseMatcher causes;
    for (const KnownIssue &issue : knownIssues)
      causes.addFinding(issue.finding);
    for (const Finding &finding : findings)
      causes.addFinding(finding);
    std::optional<Finding> finding =
        runIsolated(ResourceLimits(), [&] {
          TestCase program = *parseTestCase(text, checkContext.context,
                                            checkContext.semantics);
          return triageFailure(checkContext, program,
                               confirmFailure(checkContext, program), causes,
                               /*check=*/{}, /*skipsAttribution=*/false);
        }).value;
    if (!finding || any_of(knownIssues, [&](const KnownIssue &issue) {
          return issue.finding.cause == finding->cause;
        }))
      return false;
    ++triagedHitCount;
    if (!causes.findDuplicate(*finding))
      findings.push_back(std::move(*finding));
    return true;
  }

  /// Returns whether the fault can cause the kind of failure in `verdict`. A
  /// redundant copy may trigger one of MLIR's own bugs, which does not count as
  /// finding the fault. No fault hangs, and MLIR's own hangs are costly to
  /// repeat.
  bool isExpectedFailureKind(const Verdict &verdict) const {
    return fault.onlyAddsCopies()
               ? verdict.isFindingOf(FailureKind::Allocations)
               : verdict.isFinding() && verdict.kind != FailureKind::Hang;
  }

  /// Returns whether the test case in `text` fails with the fault and passes
  /// without it. The check is repeated, because some of MLIR's own crashes are
  /// flaky.
  bool isDueToFault(StringRef text) {
    constexpr int kRepeats = 3;
    for (int i = 0; i < kRepeats; ++i) {
      int64_t previousCount = target.getInjectionCount();
      if (!checkFails(text, /*withFault=*/true) ||
          target.getInjectionCount() == previousCount ||
          checkFails(text, /*withFault=*/false))
        return false;
    }
    return true;
  }

  bool checkFails(StringRef text, bool withFault) {
    SaveAndRestore enabledScope(target.isEnabled, withFault);
    return runIsolated({.time = Seconds(0.25)},
                       [&] {
                         std::optional<TestCase> program =
                             parseTestCase(text, checkContext.context,
                                           checkContext.semantics);
                         return program && checkTestCase(checkContext, *program,
                                                         CheckMode::Quick)
                                               .isFinding();
                       })
        .value.value_or(true);
  }

  const BenchContext &bench;
  const PlantedFault &fault;
  Seconds cap;
  ArrayRef<KnownIssue> knownIssues;
  PlantedTarget target;
  CheckContext checkContext;
  Seconds startCpuTime{0};
};

Expected<std::vector<const PlantedFault *>>
selectFaults(std::vector<std::string> patterns) {
  if (patterns.empty())
    patterns = {"*"};
  SetVector<const PlantedFault *, std::vector<const PlantedFault *>> selected;
  for (const std::string &text : patterns) {
    Expected<GlobPattern> pattern = GlobPattern::create(text);
    if (!pattern)
      return createStringError("--fault: " + toString(pattern.takeError()));
    auto matches = make_pointer_range(
        make_filter_range(getPlantedFaults(), [&](const PlantedFault &fault) {
          return pattern->match(fault.name);
        }));
    if (matches.empty())
      return createStringError("--fault: no fault matches '" + text +
                               "'; --list-faults names them");
    selected.insert_range(matches);
  }
  return selected.takeVector();
}

json::Value describeSearch(const PlantedFault &fault,
                           const FaultSearch &search) {
  json::Object object{{"name", fault.name},
                      {"found", search.hit.has_value()},
                      {"cpu_seconds", search.cpuTime.count()},
                      {"programs", search.programCount},
                      {"applied", search.getInjectionCount() > 0}};
  if (search.hit) {
    object["kind"] = getName(search.hit->kind);
    object["pass"] = search.hit->pass;
  }
  if (!search.findings.empty()) {
    object["triaged_hits"] = search.triagedHitCount;
    object["findings"] =
        json::Array(map_range(search.findings, std::mem_fn(&Finding::title)));
  }
  return object;
}

void printRow(const PlantedFault &fault, const FaultSearch &search) {
  StringRef outcome = search.hit                   ? getName(search.hit->kind)
                      : search.getInjectionCount() ? "missed"
                                                   : "missed, never applied";
  outs() << formatv("{0,-36}{1,7:f1} s{2,9} programs  {3}\n", fault.name,
                    search.cpuTime.count(), search.programCount, outcome);
  for (const Finding &finding : search.findings)
    outs() << "    " << finding.title << '\n';
  outs().flush();
}

} // namespace

Error measurePower(const BenchContext &bench, const PowerOptions &options,
                   StringRef temporaryDirectory) {
  if (bench.checkContext.reference)
    return createStringError(
        "--power plants faults in the linked MLIR, so it takes neither --opt "
        "nor --baseline-opt");
  std::vector<const PlantedFault *> faults;
  if (Error error = selectFaults(options.faults).moveInto(faults))
    return error;
  loadGeneratedDialects(bench.checkContext.context);

  Expected<std::vector<KnownIssue>> knownIssues = replayKnownIssues(
      bench.checkContext, options.known, /*jobs=*/1, [] { return false; });
  if (!knownIssues)
    return knownIssues.takeError();

  json::Array rows;
  int foundCount = 0;
  Seconds total{0};
  for (const PlantedFault *fault : faults) {
    FaultSearch search(bench, *fault, options.cap, *knownIssues);
    if (Error error =
            search.run((temporaryDirectory + "/" + fault->name).str()))
      return error;
    foundCount += search.hit.has_value();
    total += search.cpuTime;
    rows.push_back(describeSearch(*fault, search));
    if (!options.asJSON)
      printRow(*fault, search);
  }
  if (options.asJSON)
    outs() << json::Value(json::Object{{"cap_seconds", options.cap.count()},
                                       {"cpu_seconds", total.count()},
                                       {"found", foundCount},
                                       {"planted", faults.size()},
                                       {"faults", std::move(rows)}})
           << '\n';
  else
    outs() << formatv("Found {0} of {1} in {2:f1} CPU-seconds\n", foundCount,
                      faults.size(), total.count());
  return Error::success();
}

} // namespace bufsmith
