#include "bench/Speed.h"

#include "bench/StockProcedure.h"
#include "fuzz/Campaign.h"
#include "ir/TestCaseReader.h"
#include "reducers/Reducer.h"
#include "support/Files.h"

using namespace llvm;

namespace bufsmith {

namespace {

constexpr int kStockPrograms = 12;

double computeRate(const Summary &summary) {
  return static_cast<double>(summary.checks) / summary.cpuSeconds;
}

double computeRateWithoutTriage(const Summary &summary) {
  return static_cast<double>(summary.checks) /
         (summary.cpuSeconds - summary.triageCpuSeconds);
}

class SpeedBenchmark {
public:
  SpeedBenchmark(const BenchContext &bench, const SpeedOptions &options,
                 StringRef temporaryDirectory)
      : bench(bench), checkContext(bench.checkContext), options(options),
        temporaryDirectory(temporaryDirectory) {}

  Error measureHeadlines() {
    Pipeline whole = getDefaultPipeline();
    Error error = compareWithStockProcedure("bufferize", checkContext,
                                            whole.front(), bench.size);
    if (!error)
      error =
          compareWithStockProcedure("dealloc", checkContext, whole, bench.size);
    Summary summary;
    if (!error)
      error = runDefault("default", Engine::Builtin).moveInto(summary);
    if (error)
      return error;
    NamedCounts parts = summary.otherCpuSeconds;
    parts.insert({{"pass", summary.passCpuSeconds},
                  {"triage", summary.triageCpuSeconds}});
    for (const auto &[name, seconds] : parts)
      figures[name + "_share"] = seconds / summary.cpuSeconds;
    return checkContext.reference ? compareWithLinkedTarget(summary)
                                  : Error::success();
  }

  Error measureSizes() {
    for (uint64_t size : {10, 500})
      if (Error error = compareWithStockProcedure(
              formatv("bufferize_{0}_ops", size), checkContext,
              getDefaultPipeline().front(), size))
        return error;
    // Without the analysis, which takes minutes on the larger ones.
    PassCall quick = getDefaultPipeline().front();
    quick.options.emplace_back("copy-before-write");
    for (uint64_t size : {50, 5000})
      measureOwnCost(size, quick);
    return Error::success();
  }

  Error measureEnginesAndExternalTool() {
    for (auto [name, engine] :
         {std::pair{"libfuzzer", Engine::LibFuzzer}, {"afl", Engine::AFL}})
      if (Error error = runDefault(name, engine).takeError())
        return error;
    Expected<std::unique_ptr<bufsmith::Target>> tool = makeExternalTarget(
        checkContext.context, {getStockToolPath("mlir-opt")});
    if (!tool)
      return tool.takeError();
    CheckContext external = checkContext.withTarget(**tool);
    external.reference =
        checkContext.reference ? checkContext.reference : &checkContext.target;
    return compareWithStockProcedure("external", external,
                                     getDefaultPipeline().front(), bench.size);
  }

  Error measureCommands() {
    for (auto [name, scale] : {std::pair{"small", 1}, {"large", 100}})
      if (Error error = measureCommands(name, scale))
        return error;
    return Error::success();
  }

  std::map<std::string, double> figures;

private:
  std::string getTemporaryPath(const Twine &name) const {
    return (temporaryDirectory + "/" + name).str();
  }

  TestCaseOptions makeTestCaseOptions(uint64_t size,
                                      std::optional<Pipeline> pipeline) const {
    return {bench.seed, size, std::move(pipeline)};
  }

  /// A whole campaign, triage included.
  Expected<Summary> runTimedCampaign(const std::string &name,
                                     CheckContext &context,
                                     TestCaseGenerator &generator,
                                     CampaignOptions campaign) {
    Expected<CampaignDirectory> directory =
        CampaignDirectory::acquire(getTemporaryPath(name));
    if (!directory)
      return directory.takeError();
    campaign.time = options.time;
    campaign.check = bench.checkCommand;
    if (Error error =
            runCampaign(context, generator, *directory, campaign).takeError())
      return error;
    return directory->summary;
  }

  Expected<Summary> runDefault(const std::string &name, Engine engine) {
    TestCaseGenerator generator(
        checkContext, makeTestCaseOptions(bench.size, bench.pipeline));
    Expected<Summary> summary =
        runTimedCampaign(name, checkContext, generator, {.engine = engine});
    if (summary)
      figures["checks_per_cpu_second_" + name] = computeRate(*summary);
    return summary;
  }

  /// Repeats the campaign of `summary`, which tested another build, on the
  /// linked MLIR, and reduces the same failures on both.
  Error compareWithLinkedTarget(const Summary &summary) {
    CheckContext linked = checkContext.withTarget(*checkContext.reference);
    TestCaseGenerator generator(
        linked, makeTestCaseOptions(bench.size, bench.pipeline));
    Expected<Summary> linkedSummary =
        runTimedCampaign("linked", linked, generator, {});
    if (!linkedSummary)
      return linkedSummary.takeError();
    figures["checks_against_linked"] =
        computeRate(summary) / computeRate(*linkedSummary);
    figures["checks_against_linked_without_triage"] =
        computeRateWithoutTriage(summary) /
        computeRateWithoutTriage(*linkedSummary);

    constexpr size_t kReductionCount = 9;
    constexpr uint64_t kMaxPrograms = 1000;
    std::vector<double> ratios;
    for (uint64_t number = 0; !checkContext.baseline && number < kMaxPrograms &&
                              ratios.size() < kReductionCount;
         ++number) {
      TestCase program = generator.generateTestCase(number);
      Verdict failure = checkIsolated(linked, program, CheckMode::Thorough);
      if (!failure.isFinding() || failure.kind == FailureKind::Hang ||
          !checkIsolated(checkContext, program, CheckMode::Thorough)
               .hasSameFailure(failure))
        continue;
      auto timeReduction = [&](CheckContext &context) {
        return runIsolated(
                   ResourceLimits(),
                   [&] { reduceTestCase(context, program, failure, {}); })
            .cpuTime;
      };
      ratios.push_back(timeReduction(checkContext) / timeReduction(linked));
    }
    llvm::sort(ratios);
    if (!ratios.empty())
      figures["reduction_time_against_linked"] = ratios[ratios.size() / 2];
    return Error::success();
  }

  /// Without feedback, so that all three get the same programs.
  Error compareWithStockProcedure(const std::string &name,
                                  CheckContext &context, Passes passes,
                                  uint64_t size) {
    TestCaseOptions cases = makeTestCaseOptions(size, std::nullopt);
    if (Error error = resolvePipeline(context, passes).moveInto(cases.pipeline))
      return error;
    TestCaseGenerator generator(context, cases);
    Seconds stock{0};
    if (Error error =
            timeStockCheck(generator, kStockPrograms, temporaryDirectory)
                .moveInto(stock))
      return error;
    Expected<Summary> summary =
        runTimedCampaign(name, context, generator, {.usesFeedback = false});
    if (!summary)
      return summary.takeError();
    figures["stock_checks_per_cpu_second_" + name] = 1 / stock.count();
    figures["floor_checks_per_cpu_second_" + name] =
        static_cast<double>(summary->checks) / summary->passCpuSeconds;
    figures["checks_per_cpu_second_" + name] = computeRate(*summary);
    figures["speedup_" + name] = computeRate(*summary) * stock.count();
    return Error::success();
  }

  /// Generating, and running before and after the pass.
  void measureOwnCost(uint64_t size, const PassCall &pass) {
    constexpr uint64_t kOps = 100'000;
    TestCaseGenerator generator(checkContext,
                                makeTestCaseOptions(size, Pipeline{pass}));
    Seconds own{0};
    int64_t ops = 0;
    for (uint64_t first = 0; first < kOps / size;) {
      // A program that crashes the pass is left out.
      auto totals = makeShared<std::pair<Seconds, int64_t>>();
      ProcessResult exit = runIsolated(ResourceLimits(), [&] {
        for (uint64_t number : seq(first, kOps / size)) {
          Sandbox::markItem(number);
          Seconds start = getThreadCpuTime() - Sandbox::getCompilerTime();
          TestCase program = generator.generateTestCase(number);
          checkTestCase(checkContext, program, CheckMode::Quick);
          totals->first +=
              getThreadCpuTime() - Sandbox::getCompilerTime() - start;
          totals->second += countOps(*program.module);
        }
      });
      own += totals->first;
      ops += totals->second;
      first = exit.item.value_or(first) + 1;
    }
    figures[formatv("own_microseconds_per_op_{0}_ops", size)] =
        1e6 * own.count() / static_cast<double>(ops);
  }

  Error timeCommand(const Twine &figure,
                    const std::vector<std::string> &arguments,
                    int repeats = 1) {
    Seconds spent{0};
    for (int i = 0; i < repeats; ++i)
      if (!runTimed(arguments, spent, Seconds(600)))
        return createStringError("this command failed: " +
                                 join(arguments, " "));
    figures[figure.str()] = spent.count() / repeats;
    return Error::success();
  }

  /// The first case of this size whose verdict is `verdictKind`, as a file.
  Expected<std::string> writeTestCase(uint64_t size, VerdictKind verdictKind) {
    TestCaseGenerator generator(
        checkContext,
        makeTestCaseOptions(size, Pipeline{getDefaultPipeline().front()}));
    std::string path =
        getTemporaryPath(formatv("{0}-{1}.mlir", getName(verdictKind), size));
    for (uint64_t number : seq<uint64_t>(1000))
      if (TestCase program = generator.generateTestCase(number);
          checkIsolated(checkContext, program, CheckMode::Quick).verdictKind ==
          verdictKind) {
        if (Error error = writeFile(path, printTestCase(program)))
          return error;
        return path;
      }
    return createStringError("no generated program has the verdict " +
                             getName(verdictKind));
  }

  /// A campaign that holds `count` findings, all alike but for their names.
  Error writeCampaign(const std::string &path, const Finding &finding,
                      int count) {
    Expected<CampaignDirectory> directory = CampaignDirectory::acquire(path);
    if (!directory)
      return directory.takeError();
    for (int i = 0; i < count; ++i) {
      Finding copy = finding;
      copy.id += std::to_string(i);
      if (Error error = directory->addFinding(std::move(copy)).takeError())
        return error;
    }
    return Error::success();
  }

  /// Programs of 5 ops, and 10 cases or findings, each times `scale`.
  Error measureCommands(StringRef name, int scale) {
    constexpr int kRepeats = 5;
    std::string passing;
    std::string failing;
    std::string corpus = getTemporaryPath("corpus-" + name);
    std::string campaign = getTemporaryPath("campaign-" + name);
    Error error = writeTestCase(5 * scale, VerdictKind::Ok).moveInto(passing);
    if (!error)
      error = writeTestCase(5 * scale, VerdictKind::Finding).moveInto(failing);
    if (!error)
      error = createDirectory(corpus);
    std::string text;
    if (!error)
      error = readFile(getTemporaryPath("ok-5.mlir")).moveInto(text);
    for (int i = 0; !error && i < 10 * scale; ++i)
      error = writeFile(formatv("{0}/{1}.mlir", corpus, i), text);
    if (!error)
      error = readFile(getTemporaryPath("finding-5.mlir")).moveInto(text);
    if (error)
      return error;
    TestCase program =
        parseTestCase(text, checkContext.context, checkContext.semantics)
            .value();
    if (Error writeError = writeCampaign(
            campaign,
            identifyFinding(checkContext, program,
                            confirmFailure(checkContext, program)),
            10 * scale))
      return writeError;

    std::string self = bench.checkCommand.front();
    for (const auto &[command, arguments] :
         std::map<std::string, std::vector<std::string>>{
             {"check", {self, "check", passing}},
             {"mlir_opt",
              {getStockToolPath("mlir-opt"), passing, "--pass-pipeline",
               printPipeline(getDefaultPipeline().front())}},
             {"reduce", {self, "reduce", failing}},
             {"corpus_run", {self, "corpus", "run", corpus}},
             {"merge",
              {self, "merge", campaign, "--out",
               getTemporaryPath("merged-" + name)}},
             {"report", {self, "report", campaign}}})
      if (Error failure =
              timeCommand("seconds_" + command + "_" + name, arguments,
                          is_contained(arguments, passing) ? kRepeats : 1))
        return failure;
    figures[("check_against_mlir_opt_" + name).str()] =
        figures[("seconds_check_" + name).str()] /
        figures[("seconds_mlir_opt_" + name).str()];
    return Error::success();
  }

  const BenchContext &bench;
  CheckContext &checkContext;
  const SpeedOptions &options;
  StringRef temporaryDirectory;
};

} // namespace

Expected<std::map<std::string, double>>
measureSpeed(const BenchContext &bench, const SpeedOptions &options,
             StringRef temporaryDirectory) {
  SpeedBenchmark speed(bench, options, temporaryDirectory);
  Error error = speed.measureHeadlines();
  for (Error (SpeedBenchmark::*more)() :
       std::initializer_list<Error (SpeedBenchmark::*)()>{
           &SpeedBenchmark::measureSizes,
           &SpeedBenchmark::measureEnginesAndExternalTool,
           &SpeedBenchmark::measureCommands})
    if (!error && options.isFull)
      error = (speed.*more)();
  if (error)
    return error;
  return std::move(speed.figures);
}

} // namespace bufsmith
