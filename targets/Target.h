// The compiler under test: the linked MLIR, or another build.

#ifndef BUFSMITH_TARGETS_TARGET_H
#define BUFSMITH_TARGETS_TARGET_H

#include "ir/FirstErrorHandler.h"
#include "ir/PassProperties.h"
#include "support/Sandbox.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <memory>

namespace bufsmith {

struct Compilation {
  enum Status : uint8_t {
    Compiled,
    /// A pass failed with a diagnostic.
    Refused,
    /// The output fails the verifier.
    Invalid,
    /// The compiler ran in another process, which crashed or hung.
    Died,
    /// The target and the linked MLIR cannot read each other's text.
    Unreadable,
  };

  Compilation clone() const {
    return {status,   module ? module.get().clone() : nullptr,
            pass,     message,
            location, abnormalExit};
  }

  Status status = Compiled;
  /// The output; null unless `status` is `Compiled`.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The pass that refused; for invalid output, the last pass that ran.
  std::string pass;
  std::string message;
  std::optional<mlir::Location> location;
  ProcessResult abnormalExit;
};

/// A compilation that stops after some step of a `server::RewriteTracer`.
struct TracedCompilation {
  Compilation compilation;
  /// The tracer's rewrites, for the whole pass.
  std::vector<std::string> rewrites;
};

/// A crash or hang of the compiler may end the calling process, so call the
/// functions that take a module in a `Sandbox`.
class Target {
public:
  virtual ~Target() = default;

  /// Fails if the target rejects `passes`. Otherwise returns them with each
  /// named pipeline replaced by its passes.
  virtual llvm::Expected<Pipeline> resolvePipeline(Passes passes) = 0;

  /// Runs the resolved `passes` on `module`, and then the verifier.
  virtual Compilation compile(mlir::OwningOpRef<mlir::ModuleOp> module,
                              Passes passes) = 0;

  /// Like `compile`, but the output is the IR after the step `lastStep` of a
  /// `server::RewriteTracer`. Returns nothing if the target cannot trace.
  virtual std::optional<TracedCompilation>
  compileUpToRewrite(mlir::OwningOpRef<mlir::ModuleOp> /*module*/,
                     const PassCall & /*pass*/, int32_t /*lastStep*/) {
    return std::nullopt;
  }

  /// Prints `module`, which `pass` has produced, in custom form and parses that
  /// again. Returns the error, if there is one. The default uses the linked
  /// MLIR.
  virtual std::optional<std::string> findRoundTripError(mlir::ModuleOp module,
                                                        llvm::StringRef pass);

  /// Whether the target parses `module` with the meaning that it has here.
  virtual bool canRead(mlir::ModuleOp /*module*/) { return true; }

  /// `module` in the syntax of the target's own release.
  virtual std::string printInOwnSyntax(mlir::ModuleOp module);
};

/// The MLIR that is linked into this program.
std::unique_ptr<Target> makeLinkedTarget(mlir::MLIRContext &context);

/// The linked MLIR with one fork for each compilation, so that a crash is a
/// result that can be compared with a baseline's.
std::unique_ptr<Target> makeForkedTarget(mlir::MLIRContext &context);

struct ExternalTool {
  std::string program;
  std::vector<std::string> arguments;
  /// Its `lib/cmake/mlir`; if empty, the one beside it.
  std::string mlirDirectory;
};

/// Fails unless `tool` can be run and works like `mlir-opt`. Prints which
/// method it will be driven by.
llvm::Expected<std::unique_ptr<Target>>
makeExternalTarget(mlir::MLIRContext &context, const ExternalTool &tool);

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_TARGET_H
