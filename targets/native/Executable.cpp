#include "targets/native/Executable.h"

#include "support/Sandbox.h"
#include "targets/Target.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <bit>
#include <cstring>
#include <sys/mman.h>

using namespace mlir;
using llvm::Error;

namespace bufsmith {
namespace {

constexpr int kFillPattern = 0xA5;

/// The state of the runtime library. It is global because compiled code passes
/// no context to the library.
struct Runtime {
  std::vector<uint64_t> printed;
  llvm::DenseMap<void *, size_t> heap;
};
Runtime *runtime = nullptr;

template <typename Number, typename Bits = Number>
void recordNumber(Number number) {
  runtime->printed.push_back(std::bit_cast<Bits>(number));
}

void printNothing() {}

/// Each block has its own pages, so that a use after free crashes.
void *allocateBlock(size_t bytes) {
  bytes = std::max<size_t>(bytes, 1);
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    llvm::report_fatal_error("allocates too much");
  runtime->heap[memory] = bytes;
  return std::memset(memory, kFillPattern, bytes);
}

void releaseBlock(void *memory) {
  size_t bytes = runtime->heap.lookup(memory);
  if (!runtime->heap.erase(memory))
    llvm::report_fatal_error("frees what is not allocated");
  // Releases the pages, but keeps the address range reserved so that it is not
  // reused.
  std::ignore = mmap(memory, bytes, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

llvm::orc::SymbolMap defineRuntimeSymbols(llvm::orc::MangleAndInterner mangle) {
  llvm::orc::SymbolMap symbols;
  auto defineSymbol = [&](StringRef name, auto *function) {
    symbols[mangle(name)] = llvm::orc::ExecutorSymbolDef::fromPtr(function);
  };
  defineSymbol("malloc", allocateBlock);
  defineSymbol("free", releaseBlock);
  defineSymbol("printI64", recordNumber<uint64_t>);
  defineSymbol("printU64", recordNumber<uint64_t>);
  defineSymbol("printF16", recordNumber<uint16_t>);
  defineSymbol("printBF16", recordNumber<uint16_t>);
  defineSymbol("printF32", recordNumber<float, uint32_t>);
  defineSymbol("printF64", recordNumber<double, uint64_t>);
  defineSymbol("printString", +[](const char *) {});
  for (StringRef name :
       {"printComma", "printOpen", "printClose", "printNewline"})
    defineSymbol(name, printNothing);
  return symbols;
}

/// The engine adds a wrapper of each function for `invoke`. The wrappers are
/// unused and only add compile time.
Error dropWrappers(llvm::Module *module) {
  for (llvm::Function &function : llvm::make_early_inc_range(*module))
    if (function.getName().starts_with("_mlir_") && function.use_empty())
      function.eraseFromParent();
  return Error::success();
}

} // namespace

Executable::Executable() = default;
Executable::~Executable() = default;

Error Executable::compile(ModuleOp module, ArrayRef<std::string> entries) {
  CompilerScope scope("code generation");
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());

  auto host = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  auto machine = host->setCodeGenOptLevel(llvm::CodeGenOptLevel::None)
                     .createTargetMachine();
  if (!machine)
    return machine.takeError();

  // MLIR's runner library provides strided copies and bf16 conversions.
  StringRef library = BUFSMITH_RUNNER_LIBRARY;
  ExecutionEngineOptions options;
  options.transformer = dropWrappers;
  options.sharedLibPaths = library;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  FirstErrorHandler diagnostic(module.getContext());
  if (Error error =
          ExecutionEngine::create(module, options, std::move(*machine))
              .moveInto(engine))
    return llvm::createStringError(toString(std::move(error)) + ": " +
                                   diagnostic.message);
  engine->registerSymbols(defineRuntimeSymbols);
  for (const std::string &entryName : entries) {
    llvm::Expected<void *> address = engine->lookup(entryName);
    if (!address)
      return address.takeError();
    functions.push_back(reinterpret_cast<void (*)()>(*address));
  }
  return Error::success();
}

std::vector<uint64_t> Executable::run(size_t entryIndex) const {
  CompilerScope scope("native code");
  Runtime state;
  llvm::SaveAndRestore runtimeGuard(runtime, &state);
  functions[entryIndex]();
  return std::move(state.printed);
}

} // namespace bufsmith
