#include "reports/Reproducer.h"

#include "generators/twins/Twins.h"
#include "oracles/native/Driver.h"
#include "reports/Descriptions.h"
#include "reports/Markup.h"
#include "reports/MinimalDriver.h"
#include "targets/Registry.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {
namespace {

constexpr llvm::StringLiteral kTwinFile = "twin.mlir";
/// The exit status of `timeout` when the time is up.
constexpr int kTimeoutStatus = 124;
/// Makes glibc fill new and freed memory, so that a read of either shows.
constexpr llvm::StringLiteral kPerturbHeap =
    "GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0 ";

/// Returns the prefix of `passes` whose output shows the failure in `verdict`.
Pipeline truncatePipeline(Pipeline passes, const Verdict &verdict) {
  auto isFailingPass = [&](const PassCall &pass) {
    return pass.name == verdict.pass;
  };
  if (exceedsBaseline(verdict))
    return passes;
  // Twins are compared before deallocation adds buffers of its own.
  if (verdict.kind == FailureKind::Allocations)
    passes.resize(countPassesBeforeDeallocation(passes));
  else if (findPass(passes, verdict.pass))
    passes.erase(llvm::find_if(llvm::reverse(passes), isFailingPass).base(),
                 passes.end());
  return passes;
}

/// Returns whether `pass` is told to bufferize all ops, functions included.
bool bufferizesAllOps(const PassCall &pass) {
  return pass.isSet(kBoundaries) &&
         llvm::none_of(pass.options, [](StringRef option) {
           return option.starts_with("dialect-filter=");
         });
}

/// Returns the passes that lower the output of `passes` to the LLVM dialect.
Pipeline getLoweringAfter(Passes passes) {
  Pipeline lowering;
  if (llvm::none_of(passes, isBufferizer)) {
    lowering = {getDefaultPipeline().front()};
  } else if (llvm::none_of(passes, bufferizesAllOps)) {
    // The analysis refuses One-Shot's own output, and copy-before-write, which
    // needs no analysis, cannot handle calls.
    lowering = {{"symbol-privatize", {"exclude=" + kDriverFunction.str()}},
                {"inline"},
                {"symbol-dce"},
                {kOneShot.str(), {"copy-before-write"}},
                {"canonicalize"}};
  }
  llvm::append_range(lowering, llvm::cantFail(parsePipeline(kStockLowering)));
  return lowering;
}

class ReproducerBuilder {
public:
  ReproducerBuilder(const Finding &finding, const Chunk &reduced,
                    CheckContext &checkContext, const StockTools &tools,
                    bool runsCommands)
      : verdict(finding.verdict), isFlaky(finding.isFlaky()),
        isNativelyConfirmed(finding.native == "confirmed"),
        source(reduced.program), checkContext(checkContext), tools(tools),
        runsCommands(runsCommands && tools.isInstalled),
        passes(truncatePipeline(
            llvm::expectedToOptional(parsePipeline(finding.pipeline))
                .value_or(Pipeline()),
            verdict)),
        result{.program = finding.reduced, .parseError = reduced.error} {}

  Reproducer buildCommands() {
    result.needsDownstreamPass = findPass(passes, kDownstreamPass) != nullptr;
    if (result.needsDownstreamPass) {
      result.commands = "bufsmith check " + kReproducerFile.str();
      return result;
    }
    for (const PassCall &pass : passes)
      if (llvm::errorToBool(
              checkContext.target.resolvePipeline(pass).takeError()))
        result.unknownPass = pass.str();
    if (source)
      result.program = checkContext.target.printInOwnSyntax(
          *cloneWithoutBufsmithAttributes(*source->module));

    if (!source || !result.unknownPass.empty() ||
        llvm::errorToBool(verifyNoSideEffects(passes)))
      runsCommands = false;

    result.commands = formatCompileCommand(kReproducerFile);
    if (isWrongCode(verdict.kind)) {
      if (verdict.invocation)
        result.whyNotRun = llvm::toString(addRunCommands(*verdict.invocation));
      return result;
    }
    if (verdict.kind == FailureKind::InvalidIR)
      addReparseCommand();
    else if (verdict.kind == FailureKind::Hang)
      result.commands.insert(0, "timeout 10 ");
    else if (verdict.kind == FailureKind::Allocations)
      addCountCommands();
    runCommands();
    return result;
  }

private:
  /// Returns whether `output`, of `result.commands`, shows the failure.
  bool showsFailure(const CommandOutput &output) const {
    if (verdict.kind == FailureKind::Hang)
      return output.exceededLimits || output.status == kTimeoutStatus;
    if (output.getSignal() != 0 || output.exceededLimits)
      return verdict.kind != FailureKind::Allocations;
    if (isWrongCode(verdict.kind))
      return output.status == 0 &&
             output.standardOutput != result.expectedOutput;
    if (verdict.kind != FailureKind::Allocations)
      return output.status != 0;
    auto [count, twinCount] =
        StringRef(output.standardOutput).rtrim().split('\n');
    if (!result.twin.empty())
      return count != twinCount;
    size_t opCount = 0;
    return llvm::to_integer(count, opCount) && opCount > countExpectedOps();
  }

  /// Runs `result.commands`, several times if the failure may depend on the
  /// heap, and records their output.
  void runCommands() {
    int attemptsLeft = isFlaky                              ? 10
                       : verdict.kind == FailureKind::Crash ? 3
                                                            : 1;
    result.showsFailure = false;
    while (runsCommands && !result.showsFailure && attemptsLeft-- > 0) {
      result.actualOutput = tools.runCommands(
          result.commands, {{kReproducerFile.str(), result.program},
                            {kTwinFile.str(), result.twin}});
      result.showsFailure = showsFailure(*result.actualOutput);
    }
  }

  std::string formatToolCommand() const {
    std::string text = tools.optCommand;
    if (!result.parseError.empty())
      text += R"( --load-dialect-plugin="$DIALECT_PLUGIN")";
    if (!result.unknownPass.empty())
      text += R"( --load-pass-plugin="$PASS_PLUGIN")";
    return text;
  }

  std::string formatCompileCommand(StringRef file) const {
    return formatv("{0} {1} --pass-pipeline={2}", formatToolCommand(), file,
                   quoteShellWord(printPipeline(passes)));
  }

  void addReparseCommand() {
    if (verdict.symptom.starts_with("does not parse"))
      result.commands += " |\n  " + formatToolCommand();
  }

  StringRef getCountedText() const {
    return verdict.symptom.starts_with("more copies") ? "memref.copy "
                                                      : "memref.alloc(";
  }

  /// Returns the number of counted ops in the baseline's output, or 0 if the
  /// finding has no baseline.
  size_t countExpectedOps() const {
    return exceedsBaseline(verdict)
               ? StringRef(verdict.before.text).count(getCountedText())
               : 0;
  }

  void addCountCommands() {
    std::string countCommand =
        formatv(" |\n  grep -cF '{0}'", getCountedText());
    if (exceedsBaseline(verdict))
      result.expectedOutput = std::to_string(countExpectedOps()) + "\n";
    result.commands += countCommand;
    if (!source || !differsFromTwin(verdict))
      return;
    if (Twin twin = makeTwin(*source->module); twin.module) {
      result.twin = checkContext.target.printInOwnSyntax(
          *cloneWithoutBufsmithAttributes(*twin.module));
      result.commands += "\n" + formatCompileCommand(kTwinFile) + countCommand;
    }
  }

  /// Makes `result` a reproducer that prints `scalars`, and runs it.
  /// `environment` precedes `mlir-runner` in the commands.
  void runDriver(const MinimalDriver &driver, ArrayRef<PrintedScalar> scalars,
                 StringRef environment) {
    result.program =
        checkContext.target.printInOwnSyntax(*driver.buildModule(scalars));
    result.printedScalars.clear();
    std::string &expectedOutput = result.expectedOutput.emplace();
    for (const PrintedScalar &scalar : scalars) {
      result.printedScalars.push_back(scalar.describe());
      expectedOutput += scalar.formatExpectedLine() + "\n";
    }
    result.commands = formatv(
        "lib=$(dirname \"$(realpath \"$(command -v mlir-runner)\")\")/../lib\n"
        "{0} |\n"
        "  mlir-opt --pass-pipeline={1} |\n"
        "  {2}mlir-runner -e {3} --entry-point-result=void \\\n"
        "    --shared-libs=\"$lib/libmlir_c_runner_utils.so,"
        "$lib/libmlir_runner_utils.so\"",
        formatCompileCommand(kReproducerFile),
        quoteShellWord(printPipeline(getLoweringAfter(passes))), environment,
        kDriverFunction);
    runCommands();
  }

  /// Makes `result` print only the first wrong one of `scalars`, or else the
  /// scalars up to it, if that still shows the failure.
  void reduceDriver(const MinimalDriver &driver,
                    ArrayRef<PrintedScalar> scalars, StringRef environment) {
    if (scalars.size() < 2 || !result.actualOutput)
      return;
    Reproducer unreduced = result;
    StringRef output = result.actualOutput->standardOutput;
    size_t index = 0;
    while (index + 1 < scalars.size() &&
           output.consume_front(scalars[index].formatExpectedLine() + "\n"))
      ++index;
    // An earlier print may be what overwrites a dead stack buffer.
    for (ArrayRef<PrintedScalar> subset :
         {scalars.slice(index, 1), scalars.take_front(index + 1)}) {
      runDriver(driver, subset, environment);
      if (result.showsFailure)
        return;
    }
    result = std::move(unreduced);
  }

  /// Adds the commands that run the output natively, or returns the reason why
  /// there are none.
  llvm::Error addRunCommands(size_t invocationIndex) {
    if (verdict.kind != FailureKind::WrongResult && !isNativelyConfirmed)
      return llvm::createStringError("a native run need not show such a fault");
    if (!source || invocationIndex >= source->invocations.size())
      return llvm::createStringError("the program's inputs cannot be read");
    llvm::Expected<MinimalDriver> driver =
        MinimalDriver::create(*source, invocationIndex, checkContext.semantics);
    if (!driver)
      return llvm::createStringError(
          "no caller can be built: " +
          formatCodeSpan(toString(driver.takeError())));
    std::vector<PrintedScalar> scalars = driver->selectScalars(verdict.message);
    Reproducer compileOnly = result;
    for (StringRef environment : {StringRef(), StringRef(kPerturbHeap)}) {
      runDriver(*driver, scalars, environment);
      if (!result.actualOutput || result.showsFailure) {
        reduceDriver(*driver, scalars, environment);
        return llvm::Error::success();
      }
      if (result.actualOutput->status != 0) {
        result = std::move(compileOnly);
        return llvm::createStringError("the stock passes cannot lower it");
      }
    }
    result = std::move(compileOnly);
    return llvm::createStringError("the fault did not show with `mlir-runner`");
  }

  const Verdict &verdict;
  const bool isFlaky;
  const bool isNativelyConfirmed;
  const std::optional<TestCase> &source;
  CheckContext &checkContext;
  const StockTools &tools;
  bool runsCommands;
  Pipeline passes;
  Reproducer result;
};

} // namespace

Reproducer makeReproducer(const Finding &finding, const Chunk &reduced,
                          CheckContext &checkContext, const StockTools &tools,
                          bool runsCommands) {
  return ReproducerBuilder(finding, reduced, checkContext, tools, runsCommands)
      .buildCommands();
}

} // namespace bufsmith
