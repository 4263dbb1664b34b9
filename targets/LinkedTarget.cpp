#include "ir/TestCase.h"
#include "support/Sandbox.h"
#include "targets/Target.h"
#include "targets/server/runtime/RewriteTracer.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using llvm::Error;

namespace bufsmith {

std::optional<std::string> Target::findRoundTripError(ModuleOp module,
                                                      StringRef pass) {
  CompilerScope scope(pass, /*isCharged=*/false);
  FirstErrorHandler error(module.getContext());
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, OpPrintingFlags().assumeVerified());
  if (parseSourceString<ModuleOp>(text, module.getContext()))
    return std::nullopt;
  return error.message;
}

std::string Target::printInOwnSyntax(ModuleOp module) {
  return printModule(module);
}

namespace {

/// Adds the pass or named pipeline, nested in the op that it needs.
Error addPass(OpPassManager &top, const PassCall &pass) {
  const PassRegistryEntry *entry = PassInfo::lookup(pass.name);
  if (!entry)
    entry = PassPipelineInfo::lookup(pass.name);
  if (!entry)
    return llvm::createStringError("'" + pass.name +
                                   "' is not a registered pass or pipeline");
  OpPassManager *manager = &top;
  for (const std::string &op : pass.nesting)
    manager = op == "any" ? &manager->nestAny() : &manager->nest(op);
  std::string cause;
  auto keepCause = [&](const Twine &message) {
    cause += message.str();
    return failure();
  };
  if (failed(entry->addToPipeline(*manager, llvm::join(pass.options, " "),
                                  keepCause)))
    return llvm::createStringError("cannot add '" + pass.str() +
                                   "': " + StringRef(cause).trim());
  return Error::success();
}

/// The passes that MLIR makes of `pass`, with every option spelled out.
llvm::Expected<Pipeline> expandPipeline(const PassCall &pass) {
  OpPassManager manager(ModuleOp::getOperationName(),
                        OpPassManager::Nesting::Implicit);
  if (Error error = addPass(manager, pass))
    return error;
  std::string text;
  llvm::raw_string_ostream os(text);
  manager.printAsTextualPipeline(os);
  return parsePipeline(text);
}

void dropDefaultOptions(PassCall &pass) {
  if (std::optional<Pipeline> plain =
          llvm::expectedToOptional(expandPipeline({pass.name})))
    pass.dropOptionsOf(plain->front());
}

class LinkedTarget : public Target {
public:
  explicit LinkedTarget(MLIRContext &context) : context(context) {}

  llvm::Expected<Pipeline> resolvePipeline(Passes passes) override {
    Pipeline resolved;
    for (const PassCall &pass : passes) {
      llvm::Expected<Pipeline> parts = expandPipeline(pass);
      if (!parts)
        return parts.takeError();
      for (PassCall &part : *parts) {
        if (part.name == pass.name)
          part.options = pass.options;
        else
          dropDefaultOptions(part);
        resolved.push_back(std::move(part));
      }
    }
    return resolved;
  }

  Compilation compile(OwningOpRef<ModuleOp> module, Passes passes) override {
    FirstErrorHandler error(&context);
    auto giveUp = [&](Compilation::Status status, const PassCall &pass) {
      // What a failed pass leaves may crash even when it is destroyed.
      module = nullptr;
      return Compilation{status, nullptr, pass.name, error.message,
                         error.location};
    };
    for (const PassCall &pass : passes) {
      PassManager &manager = getPassManager(pass);
      CompilerScope scope(pass.name);
      if (failed(manager.run(*module)))
        return giveUp(Compilation::Refused, pass);
      // An error that a pass reported and then passed over is not the
      // verifier's.
      error.location.reset();
      if (&pass == &passes.back() && failed(verify(*module)))
        return giveUp(Compilation::Invalid, pass);
    }
    return {.module = std::move(module)};
  }

  std::optional<TracedCompilation>
  compileUpToRewrite(OwningOpRef<ModuleOp> module, const PassCall &pass,
                     int32_t lastStep) override {
    server::RewriteTracer tracer(*module, lastStep);
    Compilation compilation = compile(std::move(module), pass);
    if (tracer.snapshot) {
      FirstErrorHandler error(&context);
      CompilerScope scope(pass.name);
      compilation = succeeded(verify(*tracer.snapshot))
                        ? Compilation{.module = std::move(tracer.snapshot)}
                        : Compilation{Compilation::Invalid, nullptr, pass.name,
                                      error.message, error.location};
    }
    return {{std::move(compilation), std::move(tracer.rewrites)}};
  }

private:
  /// Kept, because some passes take longer to set up than to run.
  PassManager &getPassManager(const PassCall &pass) {
    std::unique_ptr<PassManager> &manager = managers[pass.str()];
    if (!manager) {
      manager =
          std::make_unique<PassManager>(&context, ModuleOp::getOperationName(),
                                        OpPassManager::Nesting::Implicit);
      manager->enableVerifier(false);
      llvm::cantFail(addPass(*manager, pass));
    }
    return *manager;
  }

  MLIRContext &context;
  llvm::StringMap<std::unique_ptr<PassManager>> managers;
};

} // namespace

std::unique_ptr<Target> makeLinkedTarget(MLIRContext &context) {
  return std::make_unique<LinkedTarget>(context);
}

} // namespace bufsmith
