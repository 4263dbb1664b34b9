#include "fuzz/Campaign.h"
#include "reports/Terminal.h"
#include "reports/store/Merge.h"
#include "tools/CampaignInputs.h"
#include "tools/Commands.h"
#include "tools/Gate.h"
#include "tools/Session.h"

#include "llvm/Support/Threading.h"

#include <csignal>
#include <random>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

constexpr uint64_t kMaxJobs = 4096;

/// Ends the process with status 3 soon after `time`, unless `alarm(0)` is
/// called first. Probing a slow target cannot be cancelled in any other way.
static void limitStartUpTime(Seconds time) {
  constexpr Seconds kGraceTime{2};
  std::signal(SIGALRM, [](int) {
    static constexpr std::string_view kMessage =
        "bufsmith: error: --time ran out during start-up, before any check\n";
    std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
    _exit(kInconclusive);
  });
  alarm(static_cast<unsigned>(
      std::min<double>(std::ceil((time + kGraceTime).count()), INT32_MAX)));
}

static Error parseEngine(StringRef name, Engine &engine) {
  static const StringMap<Engine> engines{{"builtin", Engine::Builtin},
                                         {"libfuzzer", Engine::LibFuzzer},
                                         {"afl", Engine::AFL}};
  if (!engines.contains(name))
    return createStringError(
        "option '--engine' takes builtin, libfuzzer or afl, not '" + name +
        "'");
  engine = engines.at(name);
  return Error::success();
}

/// Parses `text` into `shard`. Job schedulers count from 0 or from 1, so `N/N`
/// means `0/N`.
static Error parseShard(StringRef text, Shard &shard) {
  constexpr uint64_t kMaxShards = 1 << 20;
  auto [index, count] = text.split('/');
  if (!to_integer(index, shard.index, 10) ||
      !to_integer(count, shard.count, 10) || shard.count == 0 ||
      shard.count > kMaxShards || shard.index > shard.count)
    return createStringError("option '--shard' takes I/N, such as 3/8, not '" +
                             text + "'");
  shard.index %= shard.count;
  return Error::success();
}

/// Sets the campaign's `seed` and `shard`. If either changes, the campaign
/// restarts at the first test case.
static void selectSeedAndShard(CampaignDirectory &directory,
                               std::optional<uint64_t> seed,
                               const std::string &shard) {
  Summary &summary = directory.summary;
  if (!seed)
    seed = summary.nextCase == 0 ? std::random_device()() : summary.seed;
  if (seed == summary.seed && shard == summary.shard)
    return;
  startNewPart(directory);
  summary.seed = *seed;
  summary.shard = shard;
  summary.nextCase = 0;
}

ExitStatus runFuzzCommand(const StringList &arguments) {
  auto startTime = std::chrono::steady_clock::now();
  CommandLine commandLine(
      "fuzz [OPTIONS]",
      "Runs a campaign, or resumes the one in the output directory.",
      "fuzz --time 10m --out campaign");
  CampaignOptions options{.jobs =
                              hardware_concurrency().compute_thread_count()};
  std::string outputDirectory = kDefaultCampaign;
  std::string engine = "builtin";
  std::optional<std::string> shard;
  StringList seedPaths;
  StringList knownPaths;
  bool disablesFeedback = false;
  bool withStatistics = false;
  Session session;
  commandLine.addOption(
      "time", "TIME", options.time,
      "Stop after this long, such as 90s, 10m or 8h (default: at Ctrl-C)");
  commandLine.addOption(
      "runs", "N", options.runs,
      "Stop after this many programs; 0 only finishes pending triage");
  commandLine.addOption("jobs", "N", options.jobs,
                        "Processes (default: one for each core)");
  commandLine.addOption("out", "DIR", outputDirectory,
                        "The campaign directory (default bufsmith-out)");
  session.addSeedOption(
      commandLine, "Picks the programs (default: the directory's, or random)");
  session.addSizeOption(commandLine);
  commandLine.addOption("engine", "NAME", engine,
                        "builtin (default), libfuzzer or afl");
  commandLine.addOption("shard", "I/N", shard,
                        "Do part I of N of the seed's work");
  commandLine.addOption("seeds", "DIR", seedPaths,
                        "Programs of your own to mutate");
  commandLine.addFlag(
      "no-feedback", disablesFeedback,
      "Check exactly the programs that `generate` writes for the seed");
  addKnownOption(commandLine, knownPaths);
  commandLine.addFlag(
      "fail-on-new", options.isGate,
      "Exit with 1 if the campaign holds a new failure, and with 3 if "
      "that is undecided");
  commandLine.addOption(
      "triage-time", "TIME", options.triageTime,
      "End the reduction of one failure after this long (default: a "
      "quarter of --time, within 10s to 60s)");
  commandLine.addFlag("stats", withStatistics,
                      "Show how far each op got; this is slower");
  session.addTargetOptions(commandLine);
  if (std::optional<ExitStatus> status = commandLine.parse(arguments))
    return *status;
  if (options.time)
    limitStartUpTime(*options.time);
  if (Error error = session.setUp())
    return reportError(std::move(error));
  if (options.jobs == 0 || options.jobs > kMaxJobs)
    return reportError("option '--jobs' takes 1 to " + Twine(kMaxJobs));

  if (Error error = parseEngine(engine, options.engine))
    return reportError(std::move(error));
  if (Error error =
          shard ? parseShard(*shard, options.shard) : Error::success())
    return reportError(std::move(error));
  if (disablesFeedback &&
      (options.engine != Engine::Builtin || !seedPaths.empty()))
    return reportError(
        "option '--no-feedback' rules out '--engine' and '--seeds'");
  options.usesFeedback = !disablesFeedback;
  if (Error error =
          readKnownTestCases(session, knownPaths).moveInto(options.known))
    return reportError("--known: " + toString(std::move(error)));

  if (options.runs == 0 && !sys::fs::exists(outputDirectory + "/summary.json"))
    return reportError(outputDirectory +
                       ": --runs 0 finishes an existing campaign, and "
                       "there is none in this directory");
  Expected<CampaignDirectory> directory =
      CampaignDirectory::acquire(outputDirectory);
  if (!directory)
    return reportError(directory.takeError());
  if (Error error = directory->recordConfiguration(
          session.describeConfiguration(arguments)))
    return reportError(std::move(error));
  Summary &summary = directory->summary;
  if (!shard && !summary.shard.empty())
    if (Error error = parseShard(summary.shard, options.shard))
      return reportError(std::move(error));
  selectSeedAndShard(
      *directory, session.seed,
      options.shard.count == 1
          ? ""
          : formatv("{0}/{1}", options.shard.index, options.shard.count).str());
  errs() << "Fuzzing with seed " << summary.seed << " on " << options.jobs
         << (options.jobs == 1 ? " core\n" : " cores\n");

  TestCaseGenerator generator(session.getCheckContext(),
                              session.getTestCaseOptions(summary.seed));
  if (!generator.getMissingOps().empty())
    errs() << "Ops that cannot be tested on this target: "
           << join(generator.getMissingOps(), ", ") << '\n';
  if (Error error =
          readSeeds(session, generator, seedPaths).moveInto(options.seeds))
    return reportError(std::move(error));
  std::optional<OpStatistics> statistics;
  if (withStatistics)
    options.statistics = &statistics.emplace(session.getCheckContext().context);
  options.check = session.getCheckCommand();
  VerdictCounts earlierVerdicts = summary.verdicts;
  alarm(0);
  if (options.time)
    *options.time -= std::chrono::steady_clock::now() - startTime;
  GateState gate;
  {
    StatusLine statusLine(errs());
    options.onProgress = [&] { statusLine.update(*directory); };
    if (Error error = runCampaign(session.getCheckContext(), generator,
                                  *directory, options)
                          .moveInto(gate))
      return reportError(std::move(error));
  }
  if (statistics) {
    statistics->printTable(outs());
    outs() << '\n';
  }
  printFindings(outs(), *directory);
  printSummary(outs(), summary);
  printBaselineComparison(outs(), *directory);
  bool isInconclusive = reportMostlyInconclusive(summary, earlierVerdicts);
  bool hasNoChecks = summary.checks == 0 ||
                     (summary.verdicts == earlierVerdicts && options.runs != 0);
  return options.isGate
             ? decideGate(*directory, gate, isInconclusive || hasNoChecks)
             : kDone;
}

} // namespace bufsmith
