// Any `*-opt` program as the compiler under test.

#include "ir/TestCase.h"
#include "targets/Target.h"
#include "targets/Translation.h"
#include "targets/server/OptServer.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using llvm::createStringError;
using llvm::Expected;
using llvm::formatv;

namespace bufsmith {
namespace {

struct ToolDiagnostic {
  std::string message;
  std::optional<Location> location;
};

/// The first error in the tool's log, or else its first line.
ToolDiagnostic readToolDiagnostic(StringRef log, MLIRContext &context) {
  static const llvm::Regex positionPattern("^(.*):([0-9]+):([0-9]+): $");
  for (StringRef line : llvm::split(log, '\n')) {
    auto [prefix, message] = line.split("error: ");
    if (message.empty())
      continue;
    ToolDiagnostic diagnostic{message.str()};
    SmallVector<StringRef, 4> parts;
    unsigned row = 0;
    unsigned column = 0;
    if (positionPattern.match(prefix, &parts) &&
        llvm::to_integer(parts[2], row) && llvm::to_integer(parts[3], column))
      diagnostic.location =
          FileLineColLoc::get(&context, parts[1], row, column);
    return diagnostic;
  }
  return {log.trim().split('\n').first.take_front(200).str()};
}

class ExternalTarget : public Target {
public:
  ExternalTarget(MLIRContext &context, std::string name,
                 std::vector<std::string> command,
                 std::unique_ptr<OptServer> server)
      : context(context), name(std::move(name)), files(command),
        tool(std::move(command)), server(std::move(server)),
        usesBytecode(this->server && this->server->supportsBytecode()) {}

  llvm::Error probeTool() {
    OptResult empty = runTool("", {});
    if (!empty.pipeline ||
        !StringRef(empty.output).contains("\"builtin.module\"")) {
      std::string cause = readToolDiagnostic(empty.log, context).message;
      return createStringError(
          formatv("'{0}' does not work like mlir-opt 19 or later: {1}", name,
                  cause.empty() ? "it prints no module" : cause));
    }
    translation = Translation::probeTool(
        context, [&](StringRef text) { return runTool(text, {}).output; });
    return llvm::Error::success();
  }

  Expected<Pipeline> resolvePipeline(Passes passes) override {
    Pipeline resolved;
    for (const PassCall &pass : passes) {
      if (isKnownToBeAccepted(pass)) {
        resolved.push_back(pass);
        continue;
      }
      auto [entry, isNew] = resolutions.try_emplace(pass.str());
      Resolution &resolution = entry->second;
      if (isNew)
        if (llvm::Error error = expandPass(pass).moveInto(resolution.passes))
          resolution.error = toString(std::move(error));
      if (!resolution.error.empty())
        return createStringError(formatv("'{0}' rejects '{1}': {2}", name,
                                         pass.str(), resolution.error));
      llvm::append_range(resolved, resolution.passes);
    }
    return resolved;
  }

  Compilation compile(OwningOpRef<ModuleOp> module, Passes passes) override {
    return compileRequest(std::move(module), {passes}).compilation;
  }

  std::optional<TracedCompilation>
  compileUpToRewrite(OwningOpRef<ModuleOp> module, const PassCall &pass,
                     int32_t lastStep) override {
    if (!hasCompileServer())
      return std::nullopt;
    return compileRequest(std::move(module),
                          {.passes = pass, .lastRewriteStep = lastStep});
  }

  std::optional<std::string> findRoundTripError(ModuleOp module,
                                                StringRef) override {
    std::optional<std::string> text = printForTool(module);
    if (!text)
      return std::nullopt;
    auto hasCrashed = [](const OptResult &result) {
      return result.abnormalExit &&
             result.abnormalExit->cause == ProcessResult::Crashed;
    };
    if (hasCompileServer()) {
      OptResult result = runTool(*text, {.checksRoundTrip = true});
      if (hasCrashed(result))
        return "the printer or parser crashes";
      if (result.failure &&
          result.failure->status == server::Status::RoundTripFailed)
        return result.failure->diagnostic;
      return std::nullopt;
    }
    OptResult printed = runTool(*text, {.printsCustomForm = true});
    if (printed.output.empty() && !(printed.pipeline && hasCrashed(printed)))
      return std::nullopt;
    OptResult parsed = runTool(printed.output, {});
    if (hasCrashed(printed) || hasCrashed(parsed))
      return "the printer or parser crashes";
    if (parsed.pipeline || parsed.abnormalExit)
      return std::nullopt;
    return readToolDiagnostic(parsed.log, context).message;
  }

  bool canRead(ModuleOp module) override {
    std::optional<std::string> text = printForTool(module);
    return text && runTool(*text, {}).pipeline;
  }

  std::string printInOwnSyntax(ModuleOp module) override {
    std::optional<std::string> text = printForTool(module);
    if (!text)
      return printModule(module);
    // The generic form serves if the tool cannot read its own custom form.
    std::string custom = tool.run(*text, {.printsCustomForm = true}).output;
    return !custom.empty() && runTool(custom, {}).pipeline ? custom + "\n"
                                                           : *text + "\n";
  }

private:
  struct Resolution {
    Pipeline passes;
    std::string error;
  };

  bool hasCompileServer() const { return server && server->reportsFailures(); }

  OptResult runTool(StringRef input, const OptRequest &request) {
    if (server)
      return server->compile(input, request);
    OptResult result = tool.run(input, request);
    files.requireUnchanged();
    return result;
  }

  std::optional<std::string> printForTool(ModuleOp module) const {
    return llvm::expectedToOptional(translation.printProgram(module.clone()));
  }

  TracedCompilation compileRequest(OwningOpRef<ModuleOp> module,
                                   OptRequest request) {
    // Without a typed reply, only the verifier's absence tells its errors from
    // a pass's own.
    request.verifyEach = !hasCompileServer();
    if (usesBytecode)
      if (std::optional<TracedCompilation> result =
              compileBytecode(*module, request))
        return std::move(*result);
    Expected<std::string> text = translation.printProgram(std::move(module));
    if (!text)
      return {makeUnreadable("cannot take the program",
                             toString(text.takeError()))};
    OptResult result = runTool(*text, request);
    std::vector<std::string> rewrites = std::move(result.rewrites);
    return {convertResult(*text, request.passes, std::move(result)),
            std::move(rewrites)};
  }

  /// Returns nothing, and goes on with text, if a side cannot read the
  /// bytecode.
  std::optional<TracedCompilation> compileBytecode(ModuleOp module,
                                                   OptRequest request) {
    FirstErrorHandler ignoredError(&context);
    std::string bytecode;
    llvm::raw_string_ostream stream(bytecode);
    request.usesBytecode = true;
    if (succeeded(writeBytecodeToFile(module, stream))) {
      OptResult result = runTool(bytecode, request);
      std::vector<std::string> rewrites = std::move(result.rewrites);
      if (result.pipeline && result.output.empty())
        return {{convertFailure(std::move(result)), std::move(rewrites)}};
      if (result.pipeline)
        if (auto output = parseSourceString<ModuleOp>(result.output, &context))
          return {{{.module = std::move(output)}, std::move(rewrites)}};
    }
    usesBytecode = false;
    return std::nullopt;
  }

  /// `result` is what the tool made of `text` with `passes`.
  Compilation convertResult(StringRef text, Passes passes, OptResult result) {
    if (!result.pipeline)
      return makeUnreadable("cannot read the program",
                            readToolDiagnostic(result.log, context).message);
    if (result.output.empty())
      return hasCompileServer()
                 ? convertFailure(std::move(result))
                 : diagnoseFailure(text, passes, std::move(result));
    Compilation compilation;
    llvm::Error error = translation.parseProgram(result.output, context)
                            .moveInto(compilation.module);
    if (!error)
      return compilation;
    std::string cause = toString(std::move(error));
    OptResult echo = runTool(result.output, {});
    if (echo.pipeline || echo.abnormalExit)
      return makeUnreadable("prints what bufsmith cannot read", cause);
    return {.status = Compilation::Invalid,
            .pass = passes.back().name,
            .message = "the tool cannot read what it printed: " +
                       readToolDiagnostic(echo.log, context).message};
  }

  /// For a compile server's `result` that has no output.
  Compilation convertFailure(OptResult result) const {
    if (result.abnormalExit)
      return {.status = Compilation::Died,
              .pass = result.abnormalExit->pass,
              .abnormalExit = std::move(*result.abnormalExit)};
    const PassFailure &failure = *result.failure;
    return {.status = failure.status == server::Status::Refused
                          ? Compilation::Refused
                          : Compilation::Invalid,
            .pass = failure.pass,
            .message = failure.diagnostic,
            .location = parseLocation(failure.location, context)};
  }

  /// The pass alone, and with each one of its options.
  static std::vector<std::string> getSpellings(const PassCall &pass) {
    std::vector<std::string> all{PassCall{pass.name, {}, pass.nesting}.str()};
    for (const std::string &option : pass.options)
      all.push_back(PassCall{pass.name, {option}, pass.nesting}.str());
    return all;
  }

  /// Options are parsed one by one, so a new mix of them needs no new process.
  bool isKnownToBeAccepted(const PassCall &pass) const {
    return llvm::all_of(getSpellings(pass), [&](const std::string &spelling) {
      return accepted.contains(spelling);
    });
  }

  /// The passes that the tool makes of these, with every option spelled out.
  Expected<Pipeline> expandWithTool(Passes passes) {
    OptResult result = runTool("", {passes});
    if (!result.pipeline)
      return createStringError(readToolDiagnostic(result.log, context).message);
    return parsePipeline(*result.pipeline);
  }

  Expected<Pipeline> expandPass(PassCall pass) {
    Expected<Pipeline> parts = expandWithTool(pass);
    if (!parts) {
      // A pass that is given as a flag nests by itself; in a pipeline it won't.
      std::string cause = toString(parts.takeError());
      StringRef op =
          StringRef(cause).split("restricted to '").second.split('\'').first;
      if (op.empty() || !pass.nesting.empty())
        return createStringError(cause);
      pass.nesting = {op.str()};
      return expandPass(std::move(pass));
    }
    if (findPass(*parts, pass.name))
      *parts = {pass};
    else
      dropDefaultOptions(*parts);
    for (const PassCall &part : *parts)
      accepted.insert_range(getSpellings(part));
    return parts;
  }

  /// Defaults differ between releases, and another may get these passes too.
  void dropDefaultOptions(Pipeline &passes) {
    Pipeline plain = passes;
    for (PassCall &pass : plain)
      pass.options.clear();
    plain =
        llvm::expectedToOptional(expandWithTool(plain)).value_or(Pipeline());
    for (PassCall &pass : passes)
      if (const PassCall *defaults = findPass(plain, pass.name))
        pass.dropOptionsOf(*defaults);
  }

  Compilation makeUnreadable(StringRef what, StringRef cause) const {
    return {.status = Compilation::Unreadable,
            .message = formatv("'{0}' {1}: {2}", name, what, cause)};
  }

  /// Bisects `passes`, since the tool says neither which pass failed nor how.
  Compilation diagnoseFailure(StringRef text, Passes passes,
                              OptResult failure) {
    for (size_t passing = 0; passing + 1 < passes.size();) {
      Passes half = passes.take_front((passing + passes.size()) / 2);
      OptResult result = runTool(text, {half});
      if (result.output.empty()) {
        passes = half;
        failure = std::move(result);
      } else {
        passing = half.size();
      }
    }
    Compilation compilation{.pass = passes.back().name};
    if (failure.abnormalExit) {
      compilation.status = Compilation::Died;
      compilation.abnormalExit = std::move(*failure.abnormalExit);
      compilation.abnormalExit.pass = compilation.pass;
      return compilation;
    }
    // Without the verifier, only a refusal fails again.
    OptResult unverified = runTool(text, {passes, /*verifyEach=*/false});
    compilation.status = unverified.output.empty() && !unverified.abnormalExit
                             ? Compilation::Refused
                             : Compilation::Invalid;
    auto [message, location] = readToolDiagnostic(failure.log, context);
    compilation.message = message;
    compilation.location = location;
    return compilation;
  }

  MLIRContext &context;
  std::string name;
  ToolFiles files;
  OptTool tool;
  /// Null for one process for each compilation.
  std::unique_ptr<OptServer> server;
  bool usesBytecode;
  Translation translation;
  llvm::StringMap<Resolution> resolutions;
  llvm::StringSet<> accepted;
};

} // namespace

Expected<std::unique_ptr<Target>> makeExternalTarget(MLIRContext &context,
                                                     const ExternalTool &tool) {
  const auto &[program, arguments, mlirDirectory] = tool;
  llvm::ErrorOr<std::string> path =
      program.empty() ? std::make_error_code(std::errc::invalid_argument)
                      : llvm::sys::findProgramByName(program);
  if (!path || !llvm::sys::fs::can_execute(*path))
    return createStringError("there is no program '" + program + "' to run");
  std::vector<std::string> command{*path};
  llvm::append_range(command, arguments);
  Expected<MethodSelection> method = selectMethod(command, mlirDirectory);
  if (!method)
    return method.takeError();
  auto target = std::make_unique<ExternalTarget>(
      context, program, std::move(command), std::move(method->server));
  if (llvm::Error error = target->probeTool())
    return error;
  llvm::WithColor::note(llvm::errs(), "bufsmith")
      << "testing '" << program << "' through " << method->description << '\n';
  return target;
}

} // namespace bufsmith
