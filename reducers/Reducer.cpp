#include "reducers/Reducer.h"

#include "generators/Generator.h"
#include "ir/Definedness.h"
#include "ir/TestCaseReader.h"
#include "reducers/Rewrite.h"
#include "targets/server/runtime/HeapShuffle.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace bufsmith {
inline namespace {

/// The rewrites, those that remove most first. A later group runs only when the
/// earlier groups make no progress.
const std::array<std::vector<const Rewrite *>, 2> kGroups{{
    {&kDropPasses, &kBecomeTwin, &kKeepOneInput, &kStartAtCallee, &kDropResults,
     &kEraseSymbols, &kEraseRange, &kEraseOp, &kInlineCall, &kInlineRegion,
     &kTakeBranch, &kEraseDeadBlocks, &kForwardOperand, &kReturnOperand,
     &kReplaceByConstant, &kDropArguments, &kDropCarriedValue,
     &kDropBlockArgument, &kDropOption},
    {&kMakeStatic, &kBypassView, &kMakeSimpleWrite, &kMakeSimpleUse,
     &kReplaceOperand, &kUnrollLoop, &kUnrollRecursion, &kDropLinalgOperand,
     &kGeneralize, &kCanonicalizeOp, &kDropAttribute, &kSimplifyElements,
     &kShrinkSize, &kApplyFirstPass},
}};

/// The position of the search, in memory shared with the sandbox.
struct Cursor {
  size_t group = 0;
  size_t rewrite = 0;
  size_t step = 0;
  /// In this pass over the group.
  bool improved = false;
};

/// What that sandbox sends: each candidate before it is tried, since the try
/// may not return, and again if it is kept.
struct CandidateEvent {
  std::string text;
  /// The rewrite that made the candidate if it is kept, or else empty.
  std::string keptRewrite;

  static void visitFields(auto &self, auto &visit) {
    visit("text", self.text);
    visit("kept_rewrite", self.keptRewrite);
  }
};

/// Stops a reduction in which every sandbox crashes without progress.
constexpr int kMaxCrashCost = 2000;
/// Exceeding a resource limit counts as this many crashes.
constexpr int kResourceLimitCost = 200;

class Reducer {
public:
  Reducer(CheckContext &checkContext, const TestCase &program,
          const Verdict &failure, const ReduceOptions &options)
      : checkContext(checkContext), failure(failure), options(options) {
    best = program.clone();
    setBest(printTestCase(program));
    int64_t work = 0;
    definedness = measureDefinedness(best, work);
    // A step that makes a loop endless must not cost much.
    if (definedness > Definedness::Unsupported)
      limits.work = 10'000 + (4 * work);
    if (!options.test && failure.kind != FailureKind::Hang)
      attempts = measureFlakiness();
  }

  TestCase run() {
    while (cursor->group < kGroups.size() && !hasPassed(options.deadline))
      runSandbox();
    return std::move(best);
  }

private:
  /// One application of a rewrite. `erasesDeadOps` also erases what it leaves
  /// unused.
  struct Step {
    Operation *op;
    int alternative;
    bool erasesDeadOps;
  };

  Definedness measureDefinedness(const TestCase &program, int64_t &work,
                                 FirstValueMap *trace = nullptr) const {
    RunOptions run{.limits = limits};
    if (trace)
      run.onValue = [&](Value value, function_ref<Data()> read) {
        if (!trace->contains(value))
          trace->try_emplace(value, read());
      };
    // Wrong code that harms only unspecified data makes no convincing report.
    Definedness maximum = Definedness::Defined;
    if (isWrongCode(failure.kind))
      run.observer = [&](Operation *, const Cell &cell, const ScalarFormat &) {
        if (!cell.isSpecified())
          maximum = Definedness::PartlyUnspecified;
      };
    Definedness found =
        computeDefinedness(checkContext.semantics, program, run, work);
    return std::min(found, maximum);
  }

  bool matchesFailure(const Verdict &verdict) const {
    return options.allowSameFailureClass ? verdict.hasSameFailureClass(failure)
                                         : verdict.hasSameFailure(failure);
  }

  /// How often a candidate must be tried before it is taken to pass.
  int measureFlakiness() {
    constexpr int kProbes = 3;
    for (int i = 0; i < kProbes; ++i) {
      server::shuffleHeap();
      if (!checkIsolated(checkContext, best, CheckMode::Thorough)
               .hasSameFailure(failure))
        return 6;
    }
    return 1;
  }

  /// A candidate is checked as text, as it will be stored. Parsing it also
  /// gives each op a location of its own again.
  std::optional<TestCase> parseCandidate(StringRef text) {
    std::optional<TestCase> program =
        parseTestCase(text, checkContext.context, checkContext.semantics);
    if (program)
      program->hasGeneratedInputs = definedness == Definedness::Undefined;
    return program;
  }

  void setBest(StringRef text) {
    if (std::optional<TestCase> program = parseCandidate(text)) {
      best = std::move(*program);
      bestCost = computeCost(best);
    }
  }

  /// Later ops first: removing them frees the earlier ones.
  std::vector<Step> listSteps(const Rewrite &rewrite) {
    std::vector<Step> steps;
    best.module->walk<WalkOrder::PreOrder, ReverseIterator>([&](Operation *op) {
      for (int alternative = 0, count = rewrite.countAlternatives(best, op);
           alternative < count; ++alternative)
        for (bool erasesDeadOps : {true, false})
          steps.push_back({op, alternative, erasesDeadOps});
    });
    return steps;
  }

  bool isInteresting(const TestCase &program, StringRef text) {
    if (options.test)
      return options.test(text);
    // Most candidates lose the failure. A quick check shows that, unless the
    // failure may be in the verifier or the printer.
    if ((isWrongCode(failure.kind) || failure.kind >= FailureKind::Refusal) &&
        !matchesFailure(checkTestCase(checkContext, program, CheckMode::Quick)))
      return false;
    Verdict verdict = checkTestCase(checkContext, program, CheckMode::Thorough);
    return matchesFailure(verdict) &&
           (!options.extraPredicate ||
            options.extraPredicate(program, verdict));
  }

  /// Makes `text` the best program. The earlier steps have failed, and most
  /// would fail again, so the search continues at the cursor.
  void acceptCandidate(StringRef text) {
    int64_t previousCost = bestCost;
    setBest(text);
    cursor->improved |= bestCost < previousCost;
    cursor->step =
        bestCost < previousCost ? cursor->step & ~size_t{1} : cursor->step + 1;
  }

  /// Applies `rewrite` at `step`, and accepts the candidate if it is new,
  /// simpler, as well defined and still fails. Otherwise advances the cursor,
  /// by two if the next step would give the same candidate.
  bool tryStep(const Rewrite &rewrite, const Step &step,
               const FirstValueMap &trace, SendMessage<CandidateEvent> send) {
    auto reject = [&](bool skipsNextStep) {
      cursor->step += skipsNextStep ? 2 : 1;
      return false;
    };
    Candidate candidate(checkContext, best, trace);
    if (!rewrite.apply(candidate, candidate.lookupClone(step.op),
                       step.alternative) ||
        failed(verify(candidate.getModule())))
      return reject(step.erasesDeadOps);
    int64_t costWithDeadOps = computeCost(candidate.program);
    if (step.erasesDeadOps)
      candidate.eraseDeadOps();
    int64_t cost = computeCost(candidate.program);
    bool isNextStepEqual = step.erasesDeadOps && cost == costWithDeadOps;
    if (cost >= bestCost ||
        (cost != costWithDeadOps && failed(verify(candidate.getModule()))))
      return reject(isNextStepEqual);
    std::string text = printTestCaseUnchecked(candidate.program);
    uint64_t hash = llvm::xxh3_64bits(text);
    if (!tried.insert(hash).second)
      return reject(isNextStepEqual);
    std::optional<TestCase> program = parseCandidate(text);
    int64_t work = 0;
    if (!program || computeCost(*program) >= bestCost ||
        measureDefinedness(*program, work) < definedness)
      return reject(isNextStepEqual);
    send({text});
    for (int attempt = 0; attempt < attempts; ++attempt) {
      if (attempt > 0)
        server::shuffleHeap();
      if (isInteresting(*program, text)) {
        send({text, rewrite.name.str()});
        acceptCandidate(text);
        return true;
      }
    }
    return reject(isNextStepEqual);
  }

  /// Tries the remaining steps of the group. Returns true at the first accepted
  /// candidate, and false at the end of the group or when `shouldPause` is
  /// true.
  bool searchGroup(SendMessage<CandidateEvent> send,
                   function_ref<bool()> shouldPause) {
    FirstValueMap trace;
    int64_t work = 0;
    Definedness current = measureDefinedness(best, work, &trace);
    if (isWrongCode(failure.kind))
      definedness = std::max(definedness, current);
    for (; cursor->rewrite < kGroups[cursor->group].size();
         ++cursor->rewrite, cursor->step = 0) {
      const Rewrite &rewrite = *kGroups[cursor->group][cursor->rewrite];
      if (rewrite.changesPipeline && options.test)
        continue;
      for (std::vector<Step> steps = listSteps(rewrite);
           cursor->step < steps.size();) {
        if (shouldPause())
          return false;
        if (tryStep(rewrite, steps[cursor->step], trace, send))
          return true;
      }
    }
    *cursor = {.group = cursor->improved ? 0 : cursor->group + 1};
    return false;
  }

  /// A fork costs more than most steps, so one sandbox runs until it crashes or
  /// has progress to report.
  void runSandbox() {
    constexpr std::chrono::milliseconds kProgressInterval{500};
    ResourceLimits resourceLimits =
        getResourceLimits(checkContext, countOps(*best.module));
    // Each step of a hang waits for the limit; triage checks the last in full.
    resourceLimits.time /= failure.kind == FailureKind::Hang ? 20 : 4;
    auto end = std::chrono::steady_clock::now() + kProgressInterval;
    auto [exit, events] = streamIsolated<CandidateEvent>(
        resourceLimits, [&](SendMessage<CandidateEvent> send) {
          FirstErrorHandler quiet(&checkContext.context);
          bool hasImproved = false;
          auto shouldPause = [&] {
            return hasPassed(options.deadline) ||
                   (hasImproved && (options.test || hasPassed(end)));
          };
          while (cursor->group < kGroups.size() && !shouldPause())
            hasImproved |= searchGroup(send, shouldPause);
        });

    StringRef kept;
    StringRef lastCandidate;
    for (const CandidateEvent &event : events) {
      if (event.keptRewrite.empty())
        tried.insert(llvm::xxh3_64bits(lastCandidate = event.text));
      else
        reportProgress(kept = event.text, event.keptRewrite);
    }
    if (!kept.empty())
      setBest(kept);
    if (exit.cause == ProcessResult::Finished)
      return;
    if (!exit.pass.empty() && !lastCandidate.empty() &&
        matchesFailure(diagnoseAbnormalExit(exit))) {
      reportProgress(lastCandidate,
                     kGroups[cursor->group][cursor->rewrite]->name);
      acceptCandidate(lastCandidate);
      return;
    }
    ++cursor->step;
    crashCost += exit.cause == ProcessResult::Crashed || exit.pass.empty()
                     ? 1
                     : kResourceLimitCost;
    if (crashCost > kMaxCrashCost)
      cursor->group = kGroups.size();
  }

  void reportProgress(StringRef text, StringRef rewrite) const {
    if (options.onProgress)
      options.onProgress(text, rewrite);
  }

  CheckContext &checkContext;
  const Verdict &failure;
  const ReduceOptions &options;
  TestCase best;
  int64_t bestCost = 0;
  Definedness definedness = Definedness::Defined;
  Limits limits;
  int attempts = 1;
  int crashCost = 0;
  std::shared_ptr<Cursor> cursor = makeShared<Cursor>();
  /// Hashes of the candidates that have been checked.
  llvm::DenseSet<uint64_t> tried;
};

} // namespace

TestCase reduceTestCase(CheckContext &checkContext, const TestCase &program,
                        const Verdict &failure, const ReduceOptions &options) {
  loadGeneratedDialects(checkContext.context);
  return Reducer(checkContext, program, failure, options).run();
}

} // namespace bufsmith
