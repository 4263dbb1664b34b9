// The compile server: a pass that, instead of changing its input, compiles
// bufsmith's programs with the dialects and passes of the tool that runs it.
// It uses only API that is the same from MLIR 19 on.

#include "HeapShuffle.h"
#include "RewriteTracer.h"
#include "Supervisor.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

#include <malloc.h>

using namespace mlir;

namespace bufsmith::server {
namespace {

struct Reply {
  ReplyHeader header;
  std::string output;
  /// The first error, and its location as an attribute.
  std::string diagnostic;
  std::string location;
  std::vector<std::string> rewrites;
};

std::string printModule(ModuleOp module, const OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, flags);
  return text;
}

std::string printGenericForm(ModuleOp module) {
  OpPrintingFlags flags;
  flags.printGenericOpForm().enableDebugInfo();
  // A local scope is faster, but leaves out resources.
  std::string text =
      printModule(module, OpPrintingFlags(flags).useLocalScope());
  return StringRef(text).contains("dense_resource<")
             ? printModule(module, flags)
             : text;
}

class Compiler {
public:
  /// `toolContext` is running a pass, so it must not load dialects.
  explicit Compiler(MLIRContext &toolContext)
      : context(toolContext.getDialectRegistry(),
                MLIRContext::Threading::DISABLED) {
    context.allowUnregisteredDialects(toolContext.allowsUnregisteredDialects());
    context.printOpOnDiagnostic(false);
    context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
          !reply.location.empty())
        return;
      reply.diagnostic = diagnostic.str();
      llvm::raw_string_ostream(reply.location) << diagnostic.getLocation();
    });
  }

  /// Does once what every worker would otherwise repeat.
  void warmUp() {
    for (StringRef dialect : kPreloadedDialects)
      context.getOrLoadDialect(dialect);
    OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
    if (PassManager *manager = getPassManager("canonicalize"))
      (void)manager->run(*module);
  }

  /// Returns the encoded reply.
  std::string handleRequest(const Fields &request) {
    reply = {};
    shuffleHeap();
    RequestHeader options = *readValue<RequestHeader>(request[kRequestHeader]);
    workerState->phase = Phase::Parsing;
    reply.header.status = compileInput(
        request[kInput], ArrayRef(request).drop_front(kFirstPass), options);
    workerState->phase = Phase::Idle;
    Fields fields{getBytes(reply.header), reply.output, reply.diagnostic,
                  reply.location};
    fields.insert(fields.end(), reply.rewrites.begin(), reply.rewrites.end());
    return encodeMessage(fields);
  }

private:
  /// Cached, because some passes take longer to initialize than to run.
  PassManager *getPassManager(StringRef pass) {
    std::unique_ptr<PassManager> &manager = managers[pass];
    if (!manager) {
      manager =
          std::make_unique<PassManager>(&context, ModuleOp::getOperationName());
      manager->enableVerifier(false);
      llvm::raw_string_ostream errors(reply.diagnostic);
      if (failed(parsePassPipeline(pass, *manager, errors)))
        manager = nullptr;
    }
    return manager.get();
  }

  /// If `lastStep` is not negative, replaces `module` by its state after that
  /// step of a `RewriteTracer`.
  LogicalResult runPass(PassManager &manager, OwningOpRef<ModuleOp> &module,
                        int32_t lastStep) {
    if (lastStep < 0)
      return manager.run(*module);
    RewriteTracer tracer(*module, lastStep);
    LogicalResult result = manager.run(*module);
    reply.rewrites = std::move(tracer.rewrites);
    if (!tracer.snapshot)
      return result;
    module = std::move(tracer.snapshot);
    return success();
  }

  Status printPipeline(ArrayRef<std::string_view> passes) {
    OpPassManager manager(ModuleOp::getOperationName());
    llvm::raw_string_ostream errors(reply.diagnostic);
    for (StringRef pass : passes)
      if (failed(parsePassPipeline(pass, manager, errors)))
        return Status::InvalidPipeline;
    llvm::raw_string_ostream output(reply.output);
    manager.printAsTextualPipeline(output);
    return Status::Compiled;
  }

  Status verifyOutput(ModuleOp module, const RequestHeader &options) {
    // An error that a pass reported and then ignored is not the verifier's.
    reply.location.clear();
    if (failed(verify(module)))
      return Status::InvalidOutput;
    if (options.checksRoundTrip &&
        !parseSourceString<ModuleOp>(
            printModule(module, OpPrintingFlags().assumeVerified()), &context))
      return Status::RoundTripFailed;
    return Status::Compiled;
  }

  Status compileInput(StringRef input, ArrayRef<std::string_view> passes,
                      const RequestHeader &options) {
    if (options.printsPipeline)
      return printPipeline(passes);
    Status status = runPasses(input, passes, options);
    if (!options.emitsBytecode || status == Status::Compiled)
      return status;
    // Bytecode is from the same release, so it is verified only if that
    // matters: a patched verifier may reject it.
    ScopedDiagnosticHandler ignoredErrors(
        &context, [](Diagnostic &) { return success(); });
    return parseSourceString<ModuleOp>(input.str(), &context)
               ? status
               : Status::InvalidInput;
  }

  Status runPasses(StringRef input, ArrayRef<std::string_view> passes,
                   const RequestHeader &options) {
    // The lexer needs a terminator.
    OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
        input.str(),
        ParserConfig(&context, /*verifyAfterParse=*/!options.emitsBytecode));
    if (!module)
      return Status::InvalidInput;
    for (uint32_t index = 0; index < passes.size(); ++index) {
      PassManager *manager = getPassManager(passes[index]);
      if (!manager)
        return Status::InvalidPipeline;
      workerState->passIndex = reply.header.passIndex = index;
      workerState->phase = Phase::Compiling;
      reply.location.clear();
      if (failed(runPass(*manager, module, options.lastRewriteStep)))
        return Status::Refused;
      if (options.verifiesEachPass || index + 1 == passes.size())
        if (Status status = verifyOutput(*module, options);
            status != Status::Compiled)
          return status;
    }
    if (passes.empty() && options.checksRoundTrip)
      return verifyOutput(*module, options);
    if (!options.emitsBytecode) {
      reply.output = printGenericForm(*module);
      return Status::Compiled;
    }
    // A failure of the writer is no fault of the pass.
    workerState->phase = Phase::Parsing;
    llvm::raw_string_ostream output(reply.output);
    return succeeded(writeBytecodeToFile(*module, output))
               ? Status::Compiled
               : Status::InvalidInput;
  }

  MLIRContext context;
  llvm::StringMap<std::unique_ptr<PassManager>> managers;
  Reply reply;
};

[[noreturn]] void serveRequests(Compiler &compiler, int socket) {
  // A short-lived process gains nothing by giving memory back.
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  llvm::raw_fd_ostream replies(socket, /*shouldClose=*/false,
                               /*unbuffered=*/true);
  static std::array<char, 1 << 16> buffer;
  while (true) {
    std::string request;
    while (isIncompleteMessage(request)) {
      ssize_t size = read(socket, buffer.data(), buffer.size());
      if (size <= 0)
        _exit(EXIT_SUCCESS);
      request.append(buffer.data(), size);
    }
    std::string reply = compiler.handleRequest(decodeMessage(request));
    reportCpuTime(*workerState, getCpuNanoseconds());
    replies << reply;
  }
}

struct CompileServerPass : PassWrapper<CompileServerPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CompileServerPass)

  StringRef getArgument() const override { return kPassName; }
  StringRef getDescription() const override {
    return "Compile programs for bufsmith, which runs this pass itself";
  }

  void runOnOperation() override {
    int controlSocket = takeControlSocket();
    if (controlSocket < 0) {
      getOperation()->emitError() << "only bufsmith can run " << kPassName;
      return signalPassFailure();
    }
    Compiler compiler(getContext());
    compiler.warmUp();
    serveRequests(
        compiler,
        Supervisor(controlSocket).serveConnections(LLVM_VERSION_STRING));
  }
};

/// Runs when the tool starts, or when it loads the plugin.
const PassRegistration<CompileServerPass> kRegistration;

} // namespace
} // namespace bufsmith::server

#ifdef BUFSMITH_SERVER_PLUGIN
extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, bufsmith::server::kPassName, "1", [] {}};
}
#endif
