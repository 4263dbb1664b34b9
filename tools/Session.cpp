#include "tools/Session.h"

#include "ir/DefaultPipeline.h"
#include "ir/Schedule.h"
#include "targets/Registry.h"
#include "tools/BufsmithMain.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace bufsmith {

void Session::addSeedOption(CommandLine &line, const char *help) {
  line.addOption("seed", "N", seed, help);
}

void Session::addEntryOption(CommandLine &line) {
  line.addOption("entry", "NAME", entryPoint, "Run only this public function");
}

void Session::addSizeOption(CommandLine &line) {
  line.addOption("size", "OPS", size,
                 "About this many ops in a program (default 50)");
}

void Session::addPluginOptions(CommandLine &line) {
  line.addOption("load-pass-plugin", "FILE", passPlugins, "As in mlir-opt");
  line.addOption("load-dialect-plugin", "FILE", dialectPlugins,
                 "As in mlir-opt");
}

void Session::addOptOptions(CommandLine &line) {
  line.addOption("opt", "PROGRAM", opt,
                 "Use this *-opt instead of the linked MLIR");
  line.addOption("opt-arg", "ARG", optArguments,
                 "Pass it an argument, as in --opt-arg=--flag");
  line.addOption("opt-mlir-dir", "DIR", optMLIRDirectory,
                 "Its lib/cmake/mlir (default: the one beside it)");
}

void Session::addTargetOptions(CommandLine &line) {
  hasTarget = true;
  line.addOption("pipeline", "TEXT", pipelineText,
                 "The passes to test, as for mlir-opt --pass-pipeline");
  line.addOption("schedule", "FILE", schedulePath,
                 "A transform-dialect script to apply before the pipeline");
  addOptOptions(line);
  line.addOption("baseline-opt", "PROGRAM", baselineOpt,
                 "Report only what the target does worse than this *-opt");
  line.addOption("baseline-arg", "ARG", baselineArguments,
                 "Pass the baseline an argument");
  line.addOption("baseline-mlir-dir", "DIR", baselineMLIRDirectory,
                 "The baseline's lib/cmake/mlir (default: the one beside it)");
  addPluginOptions(line);
  line.addOption("deallocator", "PASS", deallocators,
                 "A pass of your own after which nothing may leak");
  line.addOption("timeout", "TIME", timeout,
                 "CPU time after which a pass on a small program is run again "
                 "with ten times as much, and then called a hang (default 2s)");
}

StringList Session::getCheckCommand() const {
  StringList command{sys::fs::getMainExecutable(nullptr, nullptr), "check"};
  for (auto [name, value] : {std::pair{"--opt=", &opt},
                             {"--opt-mlir-dir=", &optMLIRDirectory},
                             {"--baseline-opt=", &baselineOpt},
                             {"--baseline-mlir-dir=", &baselineMLIRDirectory}})
    if (*value)
      command.push_back(name + **value);
  for (auto [name, values] : {std::pair{"--load-pass-plugin=", &passPlugins},
                              {"--load-dialect-plugin=", &dialectPlugins},
                              {"--opt-arg=", &optArguments},
                              {"--baseline-arg=", &baselineArguments},
                              {"--deallocator=", &deallocators}})
    for (const std::string &value : *values)
      command.push_back(name + value);
  if (timeout)
    command.push_back(formatv("--timeout={0:f3}s", timeout->count()));
  return command;
}

Error Session::setUpTargets() {
  if (!opt && !optArguments.empty())
    return createStringError("--opt-arg needs --opt");
  if (!baselineOpt && !baselineArguments.empty())
    return createStringError("--baseline-arg needs --baseline-opt");
  if (!opt && optMLIRDirectory)
    return createStringError("--opt-mlir-dir needs --opt");
  if (!baselineOpt && baselineMLIRDirectory)
    return createStringError("--baseline-mlir-dir needs --baseline-opt");
  if (opt || baselineOpt)
    reference = makeLinkedTarget(*context);
  if (baselineOpt)
    if (Error error =
            makeExternalTarget(*context, {*baselineOpt, baselineArguments,
                                          baselineMLIRDirectory.value_or("")})
                .moveInto(baseline))
      return createStringError("--baseline-opt: " + toString(std::move(error)));
  if (!opt) {
    target = baseline ? makeForkedTarget(*context) : makeLinkedTarget(*context);
    return Error::success();
  }
  StringList arguments = optArguments;
  for (const std::string &plugin : passPlugins)
    arguments.push_back("--load-pass-plugin=" + plugin);
  for (const std::string &plugin : dialectPlugins)
    arguments.push_back("--load-dialect-plugin=" + plugin);
  if (Error error =
          makeExternalTarget(*context,
                             {*opt, arguments, optMLIRDirectory.value_or("")})
              .moveInto(target))
    return createStringError("--opt: " + toString(std::move(error)));
  return Error::success();
}

/// Fails unless `name` is one pass of the target, and of `pipeline` if that is
/// given. With any other name, leaks would go unchecked.
static Error verifyDeallocator(Target &target, const std::string &name,
                               const std::optional<Pipeline> &pipeline) {
  Expected<Pipeline> passes = target.resolvePipeline(PassCall{name});
  if (!passes)
    return passes.takeError();
  if (!findPass(*passes, name))
    return createStringError("'" + name +
                             "' is not the name of one pass; name one of " +
                             printPipeline(*passes));
  if (pipeline && !findPass(*pipeline, name))
    return createStringError("'" + name + "' is not in --pipeline");
  return Error::success();
}

Error Session::setUpPipeline() {
  if (!pipelineText)
    return Error::success();
  Error error = parsePipeline(*pipelineText).moveInto(spelledPipeline);
  if (!error && schedule && !spelledPipeline.empty())
    addScheduleInterpreter(spelledPipeline);
  if (!error)
    error =
        resolvePipeline(getCheckContext(), spelledPipeline).moveInto(pipeline);
  if (error)
    return createStringError("--pipeline: " + toString(std::move(error)));
  if (pipeline->empty())
    return createStringError("--pipeline: it names no pass");
  return Error::success();
}

Error Session::readSchedule() {
  if (!schedulePath)
    return Error::success();
  SourceFile file =
      readSourceFile(*schedulePath, *context, semantics.types,
                     /*parsesInSandboxFirst=*/true, {.needsPipeline = false});
  Expected<TestCase> script = takeOnlyProgram(file);
  if (!script)
    return script.takeError();
  mlir::Operation *entryPoint = findSequence(*script->module);
  if (!entryPoint)
    return createStringError(*schedulePath +
                             ": there is no transform.named_sequence @" +
                             kScheduleEntryPoint);
  auto module = entryPoint->getParentOfType<mlir::ModuleOp>();
  schedule = module.clone();
  // The file may also hold a program, as MLIR's tests do.
  for (mlir::Operation &op : make_early_inc_range(*schedule->getBody()))
    if (op.getDialect() != entryPoint->getDialect())
      op.erase();
  return Error::success();
}

Error Session::setUp() {
  if (size == 0 || size > kMaxSize)
    return createStringError("option '--size' takes 1 to " + Twine(kMaxSize));
  // We read an external tool's dialects, but never run its passes.
  if (Error error = makeContext(opt ? StringList() : passPlugins,
                                dialectPlugins, &extension->dialects)
                        .moveInto(context))
    return error;
  for (const auto &[op, meaning] : extension->meanings)
    semantics.define(op, meaning);
  if (Error error = setUpTargets())
    return error;
  checkContext = std::make_unique<CheckContext>(
      CheckContext{*context, semantics, *target, deallocators});
  checkContext->baseline = baseline.get();
  checkContext->reference = reference.get();
  if (timeout)
    checkContext->timeout = *timeout;
  if (Error error = readSchedule())
    return createStringError("--schedule: " + toString(std::move(error)));
  if (Error error = setUpPipeline())
    return error;
  for (const std::string &name : deallocators)
    if (Error error = verifyDeallocator(*target, name, pipeline))
      return createStringError("--deallocator: " + toString(std::move(error)));
  return Error::success();
}

TestedConfiguration Session::describeConfiguration(StringList options) const {
  TestedConfiguration configuration = makeConfiguration(std::move(options));
  StringList arguments = optArguments;
  for (const std::string &name : deallocators)
    arguments.push_back("--deallocator=" + name);
  configuration.target = identifyCompiler(opt, arguments);
  for (const std::string &plugin :
       concat<const std::string>(passPlugins, dialectPlugins))
    configuration.target.plugins.push_back(toValidUTF8(plugin));
  if (baselineOpt)
    configuration.baseline = identifyCompiler(baselineOpt, baselineArguments);
  return configuration;
}

std::optional<ExitStatus> Session::parseAndSetUp(CommandLine &line,
                                                 const StringList &arguments) {
  if (std::optional<ExitStatus> status = line.parse(arguments))
    return status;
  if (Error error = setUp())
    return reportError(std::move(error));
  return std::nullopt;
}

/// `index` counts the chunk's pipelines, of which the program's own is 0.
static std::string describePipelineError(StringRef path, const Chunk &chunk,
                                         size_t index, Error error) {
  std::string location = path.str();
  if (index < chunk.runLineNumbers.size())
    location += ":" + std::to_string(chunk.runLineNumbers[index]);
  std::string cause = toString(std::move(error));
  StringRef advice =
      cause.contains("'test-")
          ? "--opt can name a tool that has MLIR's test passes, or "
          : "";
  return formatv("{0}: the file's pipeline: {1}; {2}--pipeline overrides it",
                 location, cause, advice);
}

static void rejectPipeline(StringRef path, Chunk &chunk, Error error,
                           size_t index = 0) {
  chunk.error = describePipelineError(path, chunk, index, std::move(error));
  chunk.program.reset();
}

void Session::completePipelines(Chunk &chunk) {
  TestCase &program = *chunk.program;
  if (schedule)
    attachSchedule(*program.module, *schedule);
  if (pipeline)
    attachDefaultSchedule(*program.module, *pipeline);
  if (!hasTarget || pipeline)
    return;
  if (program.pipeline.empty())
    selectDefaultPipeline(program, static_cast<bool>(schedule));
  if (!schedule)
    return;
  addScheduleInterpreter(program.pipeline);
  for_each(chunk.otherPipelines, addScheduleInterpreter);
}

SourceFile Session::readPrograms(StringRef path, bool parsesInSandboxFirst) {
  auto addInputs = [&](TestCase &program) {
    generateInputs(program, semantics, seed.value_or(0),
                   entryPoint.value_or(""));
  };
  bool needsPipeline = hasTarget && !pipeline;
  SourceFile file =
      readSourceFile(path, *context, semantics.types, parsesInSandboxFirst,
                     {needsPipeline, addInputs, verifyTwinMarks});
  for (Chunk &chunk : file.chunks) {
    if (chunk.program && entryPoint && chunk.program->invocations.empty()) {
      chunk.program.reset();
      chunk.error = formatv(
          "{0}:{1}: --entry: there is no public function @{2} with a body",
          file.name, chunk.line, *entryPoint);
    }
    if (!chunk.program)
      continue;
    completePipelines(chunk);
    if (Error error = verifyNoSideEffects(chunk.program->pipeline)) {
      chunk.program->pipeline.clear();
      if (needsPipeline)
        rejectPipeline(path, chunk, std::move(error));
      else
        consumeError(std::move(error));
    }
    for (auto [index, other] : enumerate(chunk.otherPipelines))
      if (Error error = verifyNoSideEffects(other))
        rejectPipeline(path, chunk, std::move(error), index + 1);
  }
  return file;
}

Pipeline Session::getUnresolvedPipeline(Passes own) const {
  if (pipeline)
    return spelledPipeline;
  return own.empty() ? getDefaultPipeline() : own.vec();
}

Error Session::choosePipeline(Pipeline &own) {
  if (!pipeline)
    return resolveStoredPipeline(getCheckContext(), own);
  own = *pipeline;
  return Error::success();
}

/// Gives the program the RUN line with the worst exit status, and leaves the
/// others that resolve in `otherPipelines`.
static void selectWorstPipeline(CheckContext &checkContext, StringRef path,
                                Chunk &chunk, StringSet<> &reportedErrors) {
  TestCase &program = *chunk.program;
  std::vector<Pipeline> pipelines = std::exchange(chunk.otherPipelines, {});
  pipelines.insert(pipelines.begin(), program.pipeline);
  StringList errors;
  std::vector<Pipeline> resolved;
  for (auto [index, pipeline] : enumerate(pipelines)) {
    if (Error error = resolveStoredPipeline(checkContext, pipeline))
      errors.push_back(
          describePipelineError(path, chunk, index, std::move(error)));
    else
      resolved.push_back(std::move(pipeline));
  }
  ExitStatus worstStatus = kDone;
  size_t worstIndex = 0;
  for (size_t index = 0; index < resolved.size() && worstStatus != kFinding;
       ++index) {
    program.pipeline = resolved[index];
    ExitStatus status = combineExitStatuses(
        worstStatus, getExitStatus(checkIsolated(checkContext, program,
                                                 CheckMode::Thorough)));
    if (std::exchange(worstStatus, status) != status)
      worstIndex = index;
  }
  // A finding takes precedence over bad input, as it does among files.
  if (!errors.empty() && worstStatus != kFinding) {
    chunk.error = errors.back();
    errors.pop_back();
    chunk.program.reset();
  } else {
    program.pipeline = resolved[worstIndex];
    resolved.erase(resolved.begin() + static_cast<ptrdiff_t>(worstIndex));
    chunk.otherPipelines = std::move(resolved);
  }
  chunk.runLineNumbers.clear();
  for (const std::string &error : errors)
    if (reportedErrors.insert(error).second)
      reportError(error);
}

SourceFile Session::readTestCases(StringRef path) {
  SourceFile file = readPrograms(path);
  StringSet<> reportedErrors;
  for (Chunk &chunk : file.chunks) {
    if (!chunk.program)
      continue;
    if (!chunk.otherPipelines.empty())
      selectWorstPipeline(getCheckContext(), path, chunk, reportedErrors);
    else if (Error error = choosePipeline(chunk.program->pipeline))
      rejectPipeline(path, chunk, std::move(error));
  }
  return file;
}

Expected<TestCase> Session::readOneTestCase(StringRef path) {
  SourceFile file = readTestCases(path);
  return takeOnlyProgram(file);
}

Expected<TestCase> takeOnlyProgram(SourceFile &file) {
  if (file.chunks.size() > 1)
    return createStringError(
        formatv("{0}:{1}: a second program, where one is needed", file.name,
                file.chunks[1].line));
  Chunk &chunk = file.chunks.front();
  if (!chunk.program)
    return createStringError(chunk.error);
  return std::move(*chunk.program);
}

} // namespace bufsmith
