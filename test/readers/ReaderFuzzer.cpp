// A libFuzzer harness for the readers of users' text. BUFSMITH_READER picks
// one. What a reader accepts must also survive being written and read again.

#include "fuzz/sources/Mutator.h"
#include "ir/RunLine.h"
#include "ir/TestCaseReader.h"
#include "targets/Registry.h"
#include "targets/Target.h"
#include "tools/corpus/Expectation.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/Process.h"

using namespace bufsmith;
using namespace llvm;

static void require(bool condition, const char *message) {
  if (!condition)
    report_fatal_error(message);
}

/// Whether MLIR alone gets through parsing, verifying and printing.
static bool parsesWithoutCrash(StringRef text, mlir::MLIRContext &context) {
  FirstErrorHandler errorHandler(&context);
  CrashRecoveryContext::Enable();
  bool survives = CrashRecoveryContext().RunSafely([&] {
    if (auto module = mlir::parseSourceString<mlir::ModuleOp>(text, &context))
      printModule(*module);
  });
  CrashRecoveryContext::Disable();
  return survives;
}

namespace {
/// What reading programs needs.
struct ReaderContext {
  std::unique_ptr<mlir::MLIRContext> context = cantFail(makeContext());
  Semantics semantics;
  std::unique_ptr<Target> target = makeLinkedTarget(*context);
  CheckContext checkContext{*context, semantics, *target};
  TestCaseGenerator generator{
      checkContext, {.pipeline = Pipeline{getDefaultPipeline().front()}}};
};
} // namespace

/// Null if MLIR itself may not survive `text`.
static ReaderContext *getReaderContext(StringRef text) {
  // What MLIR would see of these is not what it is tried on below.
  if (mlir::isBytecode({text, ""}) || text.contains("// -----") ||
      text.starts_with("\xEF") || text.starts_with("\xFE") ||
      text.starts_with("\xFF"))
    return nullptr;
  // A context never frees a type, and after a crash it cannot be destroyed.
  constexpr int kRunsPerContext = 5000;
  static std::unique_ptr<ReaderContext> readerContext;
  static int runs = 0;
  if (!readerContext || ++runs % kRunsPerContext == 0)
    readerContext = std::make_unique<ReaderContext>();
  if (!parsesWithoutCrash(text.str(), *readerContext->context))
    std::ignore = readerContext.release();
  return readerContext.get();
}

static void fuzzCase(StringRef text) {
  ReaderContext *readerContext = getReaderContext(text);
  if (!readerContext)
    return;
  Semantics &semantics = readerContext->semantics;
  SourceFile file =
      readSource("case.mlir", text, *readerContext->context, semantics.types);
  const std::optional<TestCase> &program = file.chunks.front().program;
  if (!program)
    return;
  Program decoded(semantics, *program->module);
  for (const Invocation &invocation : program->invocations) {
    runProgram(decoded, invocation, {.limits = {.work = 10'000, .depth = 50}});
    for (const Data &argument : invocation.arguments)
      require(toJSON(*fromAttribute(toAttribute(argument), semantics.types)) ==
                  toJSON(argument),
              "an input changes when it is recorded again");
  }
}

/// An engine may pass any bytes to be read and mutated.
static void fuzzEngineInput(StringRef text) {
  ReaderContext *readerContext = getReaderContext(text);
  if (!readerContext)
    return;
  Mutator mutator(readerContext->checkContext, readerContext->generator);
  for (size_t index : seq(Mutator::getMutationNames().size()))
    if (std::optional<TestCase> mutant =
            mutator.applyMutation(text, text, index, text.size()))
      require(mutator.parseSeed(printTestCase(*mutant)).has_value(),
              "a mutant cannot be read again");
}

static void fuzzHeader(StringRef text) {
  readDescription(text);
  auto header = expectedToOptional(readExpectation("case.mlir", text));
  if (!header)
    return;
  std::string written = writeExpectations(text, *header);
  require(cantFail(readExpectation("case.mlir", written)) == *header,
          "a header changes when it is written again");
}

static void fuzzPipeline(StringRef text) {
  if (auto pipeline = expectedToOptional(parsePipeline(text)))
    require(expectedToOptional(parsePipeline(printPipeline(*pipeline))) ==
                pipeline,
            "a pipeline changes when it is written again");
}

static void fuzzRunLine(StringRef text) {
  for (const auto &[lineNumber, pipeline] :
       expectedToOptional(readRunLines("input.mlir", text))
           .value_or(std::vector<RunLine>()))
    require(expectedToOptional(parsePipeline(printPipeline(pipeline))) ==
                pipeline,
            "a RUN line's pipeline changes when it is recorded");
}

// Each crash of MLIR's parser leaks what it held.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __lsan_is_turned_off() { return 1; }

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static void (*const reader)(StringRef) =
      StringMap<void (*)(StringRef)>{{"case", fuzzCase},
                                     {"engine", fuzzEngineInput},
                                     {"header", fuzzHeader},
                                     {"pipeline", fuzzPipeline},
                                     {"run-line", fuzzRunLine}}
          .lookup(sys::Process::GetEnv("BUFSMITH_READER").value_or(""));
  require(reader,
          "set BUFSMITH_READER to case, engine, header, pipeline or run-line");
  reader({reinterpret_cast<const char *>(data), size});
  return 0;
}
