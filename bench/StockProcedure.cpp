#include "bench/StockProcedure.h"

#include "oracles/native/Driver.h"
#include "support/Files.h"
#include "support/Subprocess.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace bufsmith {

std::string getStockToolPath(StringRef name) {
  return (BUFSMITH_LLVM_TOOLS "/" + name).str();
}

bool runTimed(ArrayRef<std::string> arguments, Seconds &time, Seconds timeout) {
  std::optional<ProcessResult> exit = expectedToOptional(
      Subprocess{.arguments = arguments, .limits = {.time = timeout}}.run());
  if (exit)
    time += exit->cpuTime;
  return exit && exit->status == 0;
}

static bool compileAndRun(StringRef input, Pipeline pipeline, Seconds &time) {
  append_range(pipeline, cantFail(parsePipeline(kStockLowering)));
  std::string lowered = input.str() + ".lowered";

  std::string libraries = formatv(
      "--shared-libs={0}/libmlir_c_runner_utils.so,{0}/libmlir_runner_utils.so",
      BUFSMITH_LLVM_LIBRARIES);
  return runTimed({getStockToolPath("mlir-opt"), input.str(), "-o", lowered,
                   "--pass-pipeline", printPipeline(pipeline)},
                  time) &&
         runTimed({getStockToolPath("mlir-runner"), lowered, "-e",
                   kDriverFunction.str(), "--entry-point-result=void",
                   libraries},
                  time);
}

Expected<Seconds> timeStockCheck(TestCaseGenerator &generator, int count,
                                 StringRef directory) {
  std::string input = (directory + "/stock.mlir").str();
  Seconds total{0};
  int timedCount = 0;
  for (int index = 0; timedCount < count && index < 20 * count; ++index) {
    TestCase program = generator.generateTestCase(index);
    std::optional<mlir::OwningOpRef<mlir::ModuleOp>> driver =
        expectedToOptional(buildDriver(program, 0));
    if (!driver)
      continue;
    if (Error error = writeFile(input, printModule(**driver)))
      return error;
    Pipeline reference = program.pipeline;
    reference.front().options.emplace_back("copy-before-write");
    // MLIR 22 mostly crashes on calls with that option, so if the reference
    // cannot run, assume that it costs as much as the program itself.
    Seconds programTime{0};
    Seconds referenceTime{0};
    if (!compileAndRun(input, program.pipeline, programTime))
      continue;
    total += programTime + (compileAndRun(input, reference, referenceTime)
                                ? referenceTime
                                : programTime);
    ++timedCount;
  }
  if (timedCount == 0)
    return createStringError("mlir-opt and mlir-runner in " BUFSMITH_LLVM_TOOLS
                             " ran none of the programs");
  return total / timedCount;
}

} // namespace bufsmith
